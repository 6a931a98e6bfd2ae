#pragma once

#include "core/hcn/layered_graph.h"

namespace contactscope {

/// From a table with two people in each row, and a roster. The layers are not set.
[[nodiscard]] LayeredGraph readAttributedGraph(const std::string& edgePath,
                                               const std::string& rosterPath,
                                               std::vector<std::string>& warnings);

} // namespace contactscope
