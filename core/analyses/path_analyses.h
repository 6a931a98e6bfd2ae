#pragma once

#include "core/analyses/null_bands.h"
#include "core/analyses/path_counter.h"

namespace contactscope {

struct PathSettings {
    Delta delta = UsualDelta{};
    PathChoice paths{};
    BandSettings bands{};

    static const Fields<PathSettings>& fields();
};

struct SweepSettings {
    PathChoice paths{};
    std::optional<Duration> step{};
    BandSettings bands{};

    static const Fields<SweepSettings>& fields();
};

[[nodiscard]] const Analysis& pathsAnalysis();
[[nodiscard]] const Analysis& sweepAnalysis();

} // namespace contactscope
