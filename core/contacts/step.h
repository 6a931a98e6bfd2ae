#pragma once

#include "core/contacts/timeline.h"

namespace contactscope {

/// How many contacts have one of the same pair exactly `gap` before, in the snapshot before theirs.
/// It may stop counting at `enough`. Cost: O(contacts), with no memory.
[[nodiscard]] std::size_t countContinuations(const Timeline& contacts, Duration gap,
                                             std::size_t enough = SIZE_MAX,
                                             const Progress& progress = {});

/// The times `phase` + k × step, and how far from one of them a time is still clock noise.
struct Grid {
    Duration step;
    Duration phase{0};
    Duration reach = unlimited;

    /// The nearest time of the grid, or `time` itself if that is out of reach.
    [[nodiscard]] Duration snap(Duration time) const;
};

struct FoundStep {
    Duration step;
    /// Set if the times scatter around one grid, or lie on it but for a few.
    std::optional<Grid> grid{};
};

/// The usual gap between one pair's consecutive contacts, as docs/definitions.md defines it. Empty
/// if there is no regular one. `origin` is time 0 as the file counts, so that a grid can be put on
/// round times. Cost: O(contacts) if all lie on the grid, and otherwise a sort.
[[nodiscard]] std::optional<FoundStep> findStep(const Timeline& contacts, std::size_t people,
                                                Duration origin, const Progress& progress = {});

} // namespace contactscope
