#pragma once

#include "core/analysis/analysis.h"

namespace contactscope {

struct PeopleSettings {
    Delta delta = noLimit;

    static const Fields<PeopleSettings>& fields();
};

[[nodiscard]] const Analysis& peopleAnalysis();
[[nodiscard]] const Analysis& mixingAnalysis();

} // namespace contactscope
