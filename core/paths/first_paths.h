#pragma once

#include "core/paths/hand_ons.h"
#include "core/paths/path_counts.h"

#include <vector>

namespace contactscope {

/// Counts the `first` paths of every length: one starts at each arc that nothing hands on to
/// within δ, and follows the hand-ons until it cannot go on. Cost: one pass over the arcs.
[[nodiscard]] PathCounts firstPaths(const ContactNetwork& network, Duration delta,
                                    FirstRule rule = {}, const Progress& progress = {});

/// The same counts, up to `maxLength`, for all of the ascending `deltas` at once.
/// Cost: O((arcs + deltas) × maxLength).
[[nodiscard]] std::vector<PathCounts> firstPathSweep(const ContactNetwork& network,
                                                     const std::vector<Duration>& deltas,
                                                     std::size_t maxLength, FirstRule rule = {},
                                                     const Progress& progress = {});

} // namespace contactscope
