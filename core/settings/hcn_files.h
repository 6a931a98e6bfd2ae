#pragma once

#include "core/hcn/config.h"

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

} // namespace contactscope
