#pragma once

#include "core/contacts/timeline.h"

namespace contactscope {

using ArcId = std::uint32_t;

/// A network's contacts seen as arcs, in time order. Nothing is copied: the mutual contact c is
/// the arcs 2c and 2c + 1.
class Arcs {
public:
    /// `contacts` must be tidy, with the lower id first if they are mutual.
    Arcs(const Timeline& contacts, bool mutual)
        : m_times(contacts.times), m_offsets(contacts.pairs.offsets.data()),
          m_pairs(contacts.pairs.items.data()), m_perContact(mutual ? 2 : 1)
    {
    }

    [[nodiscard]] std::span<const Duration> times() const { return m_times; }
    [[nodiscard]] std::size_t snapshots() const { return m_times.size(); }
    [[nodiscard]] std::size_t size() const { return begin(snapshots()); }
    [[nodiscard]] ArcId begin(std::size_t snapshot) const
    {
        return m_offsets[snapshot] * m_perContact;
    }
    [[nodiscard]] ArcId end(std::size_t snapshot) const { return begin(snapshot + 1); }
    [[nodiscard]] std::size_t sizeAt(std::size_t snapshot) const
    {
        return end(snapshot) - begin(snapshot);
    }

    /// Calls `visit(id, pair)` for each arc of the snapshot.
    template <typename Visit>
    void forEachAt(std::size_t snapshot, const Visit& visit) const
    {
        const std::uint32_t last = m_offsets[snapshot + 1];
        const ArcId perContact = m_perContact;
        for (std::uint32_t contact = m_offsets[snapshot]; contact < last; ++contact) {
            const Pair pair = m_pairs[contact];
            visit(contact * perContact, pair);
            if (perContact == 2) {
                visit(2 * contact + 1, pair.reversed());
            }
        }
    }

private:
    std::span<const Duration> m_times;
    const std::uint32_t* m_offsets;
    const Pair* m_pairs;
    ArcId m_perContact;
};

} // namespace contactscope
