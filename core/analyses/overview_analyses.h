#pragma once

#include "core/analyses/common.h"

namespace contactscope {

struct ActivitySettings {
    std::optional<Duration> bin{};
    std::optional<TimeScale> timeScale{};

    static const Fields<ActivitySettings>& fields();
};

[[nodiscard]] const Analysis& summaryAnalysis();
[[nodiscard]] const Analysis& activityAnalysis();
[[nodiscard]] const Analysis& durationsAnalysis();

} // namespace contactscope
