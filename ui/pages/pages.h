#pragma once

#include "ui/pages/analysis_page.h"

namespace contactscope {

/// The general page, or the special one that a spec needs.
[[nodiscard]] AnalysisPage* makePage(Workspace& workspace, const PageSpec& spec);

} // namespace contactscope
