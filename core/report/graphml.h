#pragma once

#include "core/hcn/weights.h"

#include <string>

namespace contactscope {

[[nodiscard]] std::string toGraphMl(const LayeredGraph& network, const HcnWeights& weights);

} // namespace contactscope
