#pragma once

#include "core/analyses/null_bands.h"
#include "core/paths/ties.h"

namespace contactscope {

enum class PathRule { First, All, Shortest };

template <>
inline constexpr auto enumNames<PathRule> = spelled<PathRule>(
    {{PathRule::First, "first"}, {PathRule::All, "all"}, {PathRule::Shortest, "shortest"}});

/// Which paths are counted.
struct PathChoice {
    PathRule rule = PathRule::First;
    std::optional<std::size_t> maxLength{};
    Ties ties = Ties::Drawn;
    bool noReturns = false;
    bool exact = false;

    static const Fields<PathChoice>& fields();
};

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
