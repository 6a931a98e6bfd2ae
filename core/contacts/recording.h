#pragma once

#include "core/time/clock.h"

namespace contactscope {

/// How the rows of a recording are spaced.
enum class Sampling {
    /// Scans a step apart, at the same moments for everyone.
    OnGrid,
    /// Scans a step apart, by devices that each keep their own time.
    FreeRunning,
    /// No regular step, as with messages.
    Irregular
};

/// What is found once, when a file is read. No selection or shuffle changes it.
struct Recording {
    /// σ: how long one contact stands for. If irregular, the least gap between timestamps, or 0 if
    /// there is only one.
    Duration step{0};
    Sampling sampling = Sampling::Irregular;
    std::optional<Clock> clock{};

    /// Two contacts of a pair that are at most this far apart belong to one encounter.
    [[nodiscard]] Duration longestPause() const
    {
        return step + std::min(step / 2, unlimited - step);
    }
};

} // namespace contactscope
