#pragma once

#include "core/import/import_options.h"
#include "core/import/layout/table_sample.h"

namespace contactscope {

/// The format of a column of times, from the import options, its header and its first values.
[[nodiscard]] TimeFormat guessTimeFormat(const std::string& name, const TableSample& sample,
                                         std::size_t column, const ImportOptions& options);

/// Whether the column's times are dates, or numbers large enough to count from 1970.
[[nodiscard]] bool countsFromEpoch(const ColumnProfile& column, const TimeFormat& format);

[[nodiscard]] std::string describeTimeFormat(const TimeFormat& format, bool dated);

/// Checks the date order and decimal mark that a file was read with against all its times.
/// Returns the options to read it with instead, if they were wrong. Throws AmbiguousInput if
/// the file does not settle them. `example` is a "file:line: "value"" for the message.
[[nodiscard]] ImportOptions correctedOptions(const TimeEvidence& evidence, const TimeFormat& used,
                                             char separator, const ImportOptions& options,
                                             const std::string& example);

} // namespace contactscope
