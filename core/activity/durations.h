#pragma once

#include "core/contacts/contact_network.h"

#include <utility>
#include <vector>

namespace contactscope {

/// How often each duration occurs, in ascending order.
using DurationCounts = std::vector<std::pair<Duration, std::uint64_t>>;

struct EncounterDurations {
    DurationCounts durations;
    /// From the end of an encounter to the start of the same pair's next one.
    DurationCounts gaps;
};

/// The middle value, or the mean of the middle two. Empty if there are none.
[[nodiscard]] std::optional<Duration> medianOf(const DurationCounts& counts);

/// Cost: O(contacts), and a sort of the distinct values.
[[nodiscard]] EncounterDurations encounterDurations(const ContactNetwork& network,
                                                    const Progress& progress = {});

} // namespace contactscope
