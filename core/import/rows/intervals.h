#pragma once

#include "core/import/rows/placed_batch.h"

namespace contactscope {

/// Turns rows with a start and an end into a contact every `resolution`. If that is unset, it
/// becomes the greatest that divides all their times. Repeated and mirrored rows go into `rows`.
[[nodiscard]] Timeline expandIntervals(const std::string& name,
                                       const std::vector<PlacedBatch>& batches,
                                       std::optional<Duration>& resolution, RowAccount& rows,
                                       const Progress& progress);

} // namespace contactscope
