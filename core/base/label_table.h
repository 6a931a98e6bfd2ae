#pragma once

#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <vector>

namespace contactscope {

/// Numbers labels in the order they first appear. It is asked twice for every row, so a label of
/// up to eight bytes is its own key and needs no string comparison.
class LabelTable {
public:
    std::uint32_t idOf(std::string_view label)
    {
        const std::uint64_t key = keyOf(label);
        for (std::size_t at = slotOf(key);; at = (at + 1) & (m_slots.size() - 1)) {
            const Slot slot = m_slots[at];
            if (slot.length == 0) {
                return insert(at, key, label);
            }
            if (slot.key == key && slot.length == label.size()
                && (label.size() <= sizeof key || m_labels[slot.id] == label)) {
                return slot.id;
            }
        }
    }

    [[nodiscard]] const std::vector<std::string>& labels() const { return m_labels; }

private:
    struct Slot {
        std::uint64_t key = 0;
        std::uint32_t id = 0;
        /// Zero marks a free slot; no label is empty.
        std::uint32_t length = 0;
    };

    static std::uint64_t keyOf(std::string_view label)
    {
        if (label.size() > sizeof(std::uint64_t)) {
            return std::hash<std::string_view>{}(label);
        }
        if (label.size() >= sizeof(std::uint32_t)) {
            // Two loads that overlap cover every byte without reading past the end.
            std::uint32_t front = 0;
            std::uint32_t back = 0;
            std::memcpy(&front, label.data(), sizeof front);
            std::memcpy(&back, label.data() + label.size() - sizeof back, sizeof back);
            return (std::uint64_t{front} << 32U) | back;
        }
        const auto byte = [&](std::size_t at) -> std::uint64_t {
            return static_cast<unsigned char>(label[at]);
        };
        return (byte(0) << 16U) | (byte(label.size() / 2) << 8U) | byte(label.size() - 1);
    }

    [[nodiscard]] std::size_t slotOf(std::uint64_t key) const
    {
        key *= 0x9e3779b97f4a7c15U;
        return ((key ^ (key >> 32U)) * 0xbf58476d1ce4e5b9U) >> m_shift;
    }

    std::uint32_t insert(std::size_t at, std::uint64_t key, std::string_view label)
    {
        const auto id = static_cast<std::uint32_t>(m_labels.size());
        m_labels.emplace_back(label);
        m_slots[at] = {key, id, static_cast<std::uint32_t>(label.size())};
        if (3 * m_labels.size() > m_slots.size()) {
            const std::vector<Slot> old =
                std::exchange(m_slots, std::vector<Slot>(2 * m_slots.size()));
            --m_shift;
            for (const Slot& slot : old) {
                std::size_t free = slotOf(slot.key);
                while (slot.length != 0 && m_slots[free].length != 0) {
                    free = (free + 1) & (m_slots.size() - 1);
                }
                m_slots[free] = slot.length != 0 ? slot : m_slots[free];
            }
        }
        return id;
    }

    std::vector<Slot> m_slots = std::vector<Slot>(1U << 10U);
    unsigned m_shift = 64 - 10;
    std::vector<std::string> m_labels;
};

} // namespace contactscope
