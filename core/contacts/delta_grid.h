#pragma once

#include "core/contacts/contact_network.h"

#include <vector>

namespace contactscope {

/// Where the slider and the default sweep end: δ_max, or further if the gaps are all alike.
[[nodiscard]] Duration sweepEnd(const ContactNetwork& network);

/// What a control for δ needs to know of a network.
struct DeltaScale {
    explicit DeltaScale(const ContactNetwork& network)
        : gaps(network.gaps()), end(sweepEnd(network))
    {
    }

    TimeGaps gaps;
    Duration end;
};

/// Up to `points` values of δ from δ_min to `end`, evenly spread on a log scale. Each is a
/// multiple of the resolution, since nothing changes in between. Beyond those, it has the last such
/// multiple up to δ_avg and up to the default δ. One timestamp gives just {0}.
[[nodiscard]] std::vector<Duration> logGrid(const ContactNetwork& network, Duration end,
                                            std::size_t points);

/// δ_min + i × step, up to δ_max. Throws InputError past `maxSweepPoints` values.
[[nodiscard]] std::vector<Duration> linearGrid(const ContactNetwork& network, Duration step);

inline constexpr std::int64_t maxSweepPoints = 200'000;

/// The least multiple of the resolution in (low, high] at which `holds` is true, by bisection.
/// It must be false at `low` and true at `high`.
[[nodiscard]] Duration firstDeltaWhere(const ContactNetwork& network, Duration low, Duration high,
                                       const std::function<bool(Duration)>& holds);

} // namespace contactscope
