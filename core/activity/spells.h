#pragma once

#include "core/contacts/contact_network.h"

#include <utility>
#include <vector>

namespace contactscope {

/// How often each duration occurs, in ascending order.
using DurationCounts = std::vector<std::pair<Duration, std::uint64_t>>;

/// A spell of k contacts lasts k × δ_min.
struct SpellStatistics {
    DurationCounts durations;
    /// From the end of a spell to the start of the same pair's next one.
    DurationCounts gaps;
};

/// Cost: O(contacts), and a sort of the distinct values.
[[nodiscard]] SpellStatistics spellStatistics(const ContactNetwork& network,
                                              const Progress& progress = {});

} // namespace contactscope
