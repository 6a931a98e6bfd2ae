#pragma once

#include "core/import/rows/row_reader.h"

namespace contactscope {

/// Rows in an hour that came twice have been read as its first pass. Where rows are in time order
/// and step back within that hour, this moves those that follow to its second pass. Throws
/// AmbiguousInput if the hour has rows and the file is in no order.
void settleRepeatedHours(std::vector<TableRows>& tables);

/// The clock on which the tables' times count from 0, if they or the options give one. Throws
/// AmbiguousInput if only some times have an offset and the options name no zone.
[[nodiscard]] std::optional<Clock> clockOf(const std::vector<TableRows>& tables,
                                           const ImportOptions& options);

/// Some times have an offset from UTC and others have none.
struct MixedOffsets : AmbiguousInput {
    using AmbiguousInput::AmbiguousInput;
};

} // namespace contactscope
