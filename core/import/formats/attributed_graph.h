#pragma once

#include "core/hcn/layered_graph.h"
#include "core/import/roster.h"

namespace contactscope {

/// From a table with two people in each row, and a roster. The layers are not set.
[[nodiscard]] LayeredGraph attributedGraphFrom(SmallTable edgeList, const SmallTable& roster,
                                               std::vector<std::string>& warnings);

} // namespace contactscope
