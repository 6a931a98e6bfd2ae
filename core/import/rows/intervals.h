#pragma once

#include "core/import/rows/spells.h"

namespace contactscope {

struct ExpandedIntervals {
    /// Still in need of Timeline::tidy().
    Timeline contacts;
    Duration step;
    /// The rows whose start or end was rounded.
    std::uint64_t moved = 0;
};

/// Turns rows with a start and an end into a contact every step, on one grid from time 0. Repeated
/// and mirrored rows go into `rows`.
[[nodiscard]] ExpandedIntervals expandIntervals(const std::string& name,
                                                std::vector<Interval> intervals,
                                                std::optional<Resolution> resolution,
                                                RowAccount& rows, const Progress& progress);

} // namespace contactscope
