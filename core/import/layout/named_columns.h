#pragma once

#include "core/import/layout/column_choice.h"

namespace contactscope {

/// Fills the open roles that the header names. A time that is spread over several columns, such
/// as hour and minute, is joined into one.
void takeNamedColumns(TableSample& sample, const ImportOptions& options, ColumnChoice& choice);

} // namespace contactscope
