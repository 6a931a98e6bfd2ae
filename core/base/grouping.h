#pragma once

#include "core/base/progress.h"

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

namespace contactscope {

/// Lists laid end to end: list k is items[offsets[k]] up to items[offsets[k + 1]].
template <typename Item>
struct Groups {
    std::vector<std::uint32_t> offsets{0};
    std::vector<Item> items;

    [[nodiscard]] std::size_t size() const { return offsets.size() - 1; }
    [[nodiscard]] std::span<const Item> operator[](std::size_t group) const
    {
        return {items.data() + offsets[group], items.data() + offsets[group + 1]};
    }

    /// The first group that starts at this item or later.
    [[nodiscard]] std::uint32_t firstFrom(std::size_t item) const
    {
        return static_cast<std::uint32_t>(std::ranges::lower_bound(offsets, item)
                                          - offsets.begin());
    }
};

/// Tells which group each item is in, without a search. No group may be empty, and the items must
/// be asked for in order, from the start of group `first` on and with none left out.
class GroupCursor {
public:
    template <typename Item>
    explicit GroupCursor(const Groups<Item>& groups, std::size_t first = 0)
        : m_offsets(groups.offsets.data()), m_group(static_cast<std::uint32_t>(first))
    {
    }

    [[nodiscard]] std::uint32_t groupOf(std::size_t item)
    {
        m_group += item == m_offsets[m_group + 1] ? 1 : 0;
        return m_group;
    }

private:
    const std::uint32_t* m_offsets;
    std::uint32_t m_group;
};

/// Resizes in small steps, because filling fresh memory is slow and Cancel must not wait for it.
template <typename Item>
void growTo(std::vector<Item>& items, std::size_t size, const Progress& progress)
{
    constexpr std::size_t piece = 1U << 20U;
    items.reserve(size > piece ? size : 0);
    while (items.size() < size) {
        items.resize(std::min(size, items.size() + piece));
        progress.checkpoint();
    }
}

/// Sorts `itemOf(i)`, for i below `count`, into the groups `groupOf(i)`. Stable, in linear time.
/// `itemOf` is called once for each i, in order.
template <typename GroupOf, typename ItemOf>
[[nodiscard]] auto groupBy(std::size_t count, std::size_t groupCount, const GroupOf& groupOf,
                           const ItemOf& itemOf, const Progress& progress = {})
{
    Groups<decltype(itemOf(count))> groups;
    groups.offsets.assign(groupCount + 1, 0);
    for (std::size_t i = 0; i < count; ++i) {
        ++groups.offsets[groupOf(i) + 1];
    }
    std::partial_sum(groups.offsets.begin(), groups.offsets.end(), groups.offsets.begin());
    groups.items.resize(count);
    std::vector<std::uint32_t> next = groups.offsets;
    Pacer pacer(progress, count);
    for (std::size_t i = 0; i < count; ++i) {
        groups.items[next[groupOf(i)]++] = itemOf(i);
        pacer.advance();
    }
    return groups;
}

/// For each group, the positions at which `groupOf` names it, in ascending order.
[[nodiscard]] inline Groups<std::uint32_t> membersByGroup(std::span<const std::uint32_t> groupOf,
                                                          std::size_t groupCount)
{
    return groupBy(
        groupOf.size(), groupCount, [&](std::size_t i) { return groupOf[i]; },
        [](std::size_t i) { return static_cast<std::uint32_t>(i); });
}

/// 0 … count − 1.
[[nodiscard]] inline std::vector<std::uint32_t> indices(std::size_t count)
{
    std::vector<std::uint32_t> all(count);
    std::ranges::iota(all, 0U);
    return all;
}

/// The items at these positions.
template <typename Item>
[[nodiscard]] std::vector<Item> picked(const std::vector<Item>& items,
                                       std::span<const std::uint32_t> positions)
{
    std::vector<Item> chosen;
    chosen.reserve(positions.size());
    for (const std::uint32_t position : positions) {
        chosen.push_back(items[position]);
    }
    return chosen;
}

/// The entry at this position, which is made if the list was too short.
template <typename Item>
[[nodiscard]] Item& entryAt(std::vector<Item>& items, std::size_t position)
{
    if (position >= items.size()) [[unlikely]] {
        items.resize(position + 1);
    }
    return items[position];
}

/// Entry by entry, through any depth of lists.
template <typename Item>
void addTo(Item& total, const Item& part)
{
    if constexpr (std::is_arithmetic_v<Item>) {
        total += part;
    } else if constexpr (requires { total.add(part); }) {
        total.add(part);
    } else {
        for (std::size_t i = part.size(); i-- > 0;) {
            addTo(entryAt(total, i), part[i]);
        }
    }
}

} // namespace contactscope
