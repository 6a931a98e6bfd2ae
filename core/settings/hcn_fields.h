#pragma once

#include "core/hcn/config.h"
#include "core/settings/params.h"

namespace contactscope {

/// A configuration's fields as flat settings, for flags and forms.
[[nodiscard]] const ParamSpecs& hcnConfigParams();
[[nodiscard]] ParamValues valuesOf(const HcnConfig& config);
/// Changes only the fields that are among `values`.
void applyValues(const ParamValues& values, HcnConfig& config);

[[nodiscard]] const ParamSpecs& hcnAttributeParams();
[[nodiscard]] ParamValues valuesOf(const HcnAttribute& attribute);
void applyValues(const ParamValues& values, HcnAttribute& attribute);

} // namespace contactscope
