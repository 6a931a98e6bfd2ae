#pragma once

#include "core/hcn/config.h"
#include "core/settings/value_text.h"

#include <string>
#include <vector>

namespace contactscope {

/// Checks the fields' names, types and choices. Bounds are left to validate(), because a project
/// may be saved while its configuration is half edited.
[[nodiscard]] HcnConfig parseHcnConfig(const std::string& json);
[[nodiscard]] std::string hcnConfigJson(const HcnConfig& config);
/// Parses and validates the text of the file at `path`.
[[nodiscard]] HcnConfig hcnConfigFrom(const std::string& path, const std::string& text);
[[nodiscard]] HcnConfig loadHcnConfig(const std::string& path);

[[nodiscard]] const std::vector<std::string>& hcnPresetNames();
[[nodiscard]] HcnConfig hcnPreset(const std::string& name);
/// The first preset.
[[nodiscard]] const HcnConfig& defaultHcnConfig();

template <>
struct ValueText<HcnConfig> : TextDefaults {
    static constexpr FieldKind kind = FieldKind::Document;
    static std::optional<HcnConfig> parse(std::string_view text)
    {
        return parseHcnConfig(std::string(text));
    }
    static std::string print(const HcnConfig& config) { return hcnConfigJson(config); }
};

} // namespace contactscope
