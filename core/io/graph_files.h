#pragma once

#include "core/hcn/weights.h"

namespace contactscope {

/// From a table with two people in each row, and a roster. The layers are not set.
[[nodiscard]] LayeredGraph readAttributedGraph(const std::string& edgePath,
                                               const std::string& rosterPath,
                                               std::vector<std::string>& warnings);

[[nodiscard]] std::string toGraphMl(const LayeredGraph& network, const HcnWeights& weights);

} // namespace contactscope
