#pragma once

#include "core/analysis/analysis.h"

namespace contactscope {

struct TransitionSettings {
    Delta delta = NamedGap::Mean;
    std::size_t order = 2;
    std::size_t maxLinks = 1'000'000;

    static const Fields<TransitionSettings>& fields();
};

[[nodiscard]] const Analysis& transitionsAnalysis();

} // namespace contactscope
