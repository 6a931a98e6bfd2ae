#pragma once

#include "core/analysis/page.h"

namespace contactscope {

[[nodiscard]] const std::vector<const Analysis*>& analyses();
/// Throws UsageError if there is none.
[[nodiscard]] const Analysis& analysisNamed(const std::string& id);

[[nodiscard]] const std::vector<PageSpec>& pageSpecs();
/// Throws UsageError if there is none.
[[nodiscard]] const PageSpec& pageNamed(const std::string& id);

} // namespace contactscope
