#pragma once

#include "core/contacts/contact_network.h"
#include "core/paths/path_counts.h"
#include "core/reach/spread_kernels.h"

#include "core/reach/source_sample.h"
#include <optional>
#include <vector>

namespace contactscope {

/// How the set 𝒫_n of causally connected ordered pairs grows. It includes each person with
/// themselves. With a sample, it has only the pairs that start from those people.
struct Accessibility {
    /// The size of 𝒫 after each snapshot of the timeline.
    std::vector<std::uint64_t> pairsBySnapshot;

    [[nodiscard]] std::uint64_t pairs() const { return pairsBySnapshot.back(); }
};

/// Makes the listener for one block's search. Blocks run at the same time.
using ListenerFactory = std::function<ArrivalListener(const Spread&)>;

/// Paths may start at any time, and wait at most δ at each person. The network must have a
/// contact. Cost: O(contacts × people / 512) vector operations, on all cores.
[[nodiscard]] Accessibility accessibility(const ContactNetwork& network, Duration delta = unlimited,
                                          const Progress& progress = {}, SourceSample sample = {},
                                          const ListenerFactory& listenerFor = {});

/// The time from the first contact until at least `percent` of all N² pairs are connected.
[[nodiscard]] std::optional<Duration> timeToConnect(const ContactNetwork& network,
                                                    const Accessibility& growth, unsigned percent,
                                                    SourceSample sample = {});

/// The final number of connected pairs at each of the ascending `deltas`.
[[nodiscard]] std::vector<std::uint64_t> pairsByDelta(const ContactNetwork& network,
                                                      const std::vector<Duration>& deltas,
                                                      const Progress& progress = {},
                                                      SourceSample sample = {});

/// For each ordered pair of different people, the fewest arcs on any causal path. It is the same
/// search with distances in place of bits, so its cost does not depend on the lengths.
[[nodiscard]] PathCounts shortestPaths(const ContactNetwork& network, Duration delta,
                                       const Progress& progress = {}, SourceSample sample = {});

/// For each person, 1 / arcs of those paths, summed over everyone whom they reach.
[[nodiscard]] std::vector<double> closeness(const ContactNetwork& network, Duration delta,
                                            const Progress& progress = {});

/// The same from the paths that end at a sample of people.
[[nodiscard]] std::vector<Estimate> estimateCloseness(const ContactNetwork& network, Duration delta,
                                                      SourceSample targets,
                                                      const Progress& progress = {});

/// The steps of one search that takes `width` sources at a time: arcs × blocks, over the
/// components.
[[nodiscard]] double searchCost(const ContactNetwork& network, std::uint32_t width,
                                const Progress& progress = {});

/// The same for shortest paths or closeness, which also take a step for each pair.
[[nodiscard]] double distanceCost(const ContactNetwork& network, const Progress& progress = {});

} // namespace contactscope
