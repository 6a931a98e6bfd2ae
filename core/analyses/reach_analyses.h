#pragma once

#include "core/analyses/common.h"
#include "core/analyses/null_bands.h"

namespace contactscope {

struct ReachSettings {
    Delta delta = noLimit;
    std::optional<TimeScale> timeScale{};
    BandSettings bands{};
    bool exact = false;

    static const Fields<ReachSettings>& fields();
};

struct FidelitySettings {
    BandSettings bands{};
    bool exact = false;

    static const Fields<FidelitySettings>& fields();
};

[[nodiscard]] const Analysis& reachAnalysis();
[[nodiscard]] const Analysis& fidelityAnalysis();

} // namespace contactscope
