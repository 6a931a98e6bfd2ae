#pragma once

#include "core/hcn/weights.h"

#include <string>
#include <vector>

namespace contactscope {

/// Checks the fields' names and types. HcnConfig::validate() checks their values.
[[nodiscard]] HcnConfig parseHcnConfig(const std::string& json);
[[nodiscard]] std::string hcnConfigJson(const HcnConfig& config);
/// Parses and validates a file.
[[nodiscard]] HcnConfig loadHcnConfig(const std::string& path);

[[nodiscard]] const std::vector<std::string>& hcnPresetNames();
[[nodiscard]] HcnConfig hcnPreset(const std::string& name);

/// From a table with two people in each row, and a roster. The layers are not set.
[[nodiscard]] LayeredGraph readAttributedGraph(const std::string& edgePath,
                                               const std::string& rosterPath,
                                               std::vector<std::string>& warnings);

[[nodiscard]] std::string toGraphMl(const LayeredGraph& network, const HcnWeights& weights);

} // namespace contactscope
