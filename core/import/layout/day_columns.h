#pragma once

#include "core/import/import_options.h"
#include "core/import/layout/table_layout.h"

namespace contactscope {

/// Completes a layout whose times may be times of day: finds the column with their day, and one
/// that says AM or PM. `chosen` is the day column that the user gave. Throws AmbiguousInput rather
/// than fold several days onto one.
void findDayColumns(const std::string& name, const TableSample& sample,
                    const ImportOptions& options, std::optional<std::size_t> chosen,
                    TableLayout& layout);

} // namespace contactscope
