#pragma once

#include "core/contacts/timeline.h"

namespace contactscope {

/// One pair's contacts, a step apart.
struct Run {
    Duration start;
    Pair pair;
    std::uint32_t contacts;
};

/// The contacts of runs that come in order of their starts, all on one grid. The result is not
/// tidy.
[[nodiscard]] Timeline timelineOfRuns(std::span<const Run> runs, Duration step,
                                      const Progress& progress);

} // namespace contactscope
