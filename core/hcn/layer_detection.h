#pragma once

#include "core/graph/igraph_calls.h"
#include "core/hcn/weights.h"

namespace contactscope {

/// The paper's peeling: detect, credit the result to the closest remaining attribute, subtract that
/// layer, and repeat. It reads the true attributes, so it ranks them but proves no recovery.
/// Entry k is the partition credited to attribute k.
[[nodiscard]] std::vector<Partition> peelByAttributes(const LayeredGraph& network,
                                                      const HcnWeights& weights,
                                                      const Detection& detection,
                                                      const Progress& progress = {});

/// Its model has a term for every subset of the layers.
inline constexpr std::size_t mostBlindLayers = 8;

/// Finds `count` overlaid partitions from the weighted edges alone: detects, weakens what was
/// found and detects again, keeps the best of 20 starts, and then moves single people by
/// likelihood.
[[nodiscard]] std::vector<Partition>
detectLayersBlind(const Graph& graph, const std::vector<double>& weights, std::size_t count,
                  const Detection& detection, const Progress& progress = {});

/// The partitions in the order that best matches the attributes, one to one, by ARI.
[[nodiscard]] std::vector<Partition> matchToAttributes(const std::vector<Partition>& found,
                                                       const LayeredGraph& network,
                                                       const Progress& progress = {});

} // namespace contactscope
