#pragma once

#include "core/analyses/hcn/hcn_settings.h"
#include "core/analysis/analysis.h"

namespace contactscope {

/// The first is the page's headline and has the command. The others are its parts.
[[nodiscard]] const Analysis& hcnAnalysis();
[[nodiscard]] const Analysis& hcnDrawingAnalysis();
[[nodiscard]] const Analysis& hcnStatisticsAnalysis();
[[nodiscard]] const Analysis& hcnCommunitiesAnalysis();
[[nodiscard]] const Analysis& hcnSeedsAnalysis();
[[nodiscard]] const Analysis& hcnListsAnalysis();

} // namespace contactscope
