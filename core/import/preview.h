#pragma once

#include "core/base/progress.h"
#include "core/import/import_options.h"
#include "core/import/layout/table_layout.h"

namespace contactscope {

/// The start of an input as the options would read it, even if they then fail.
struct InputPreview {
    /// All the tables in it.
    std::vector<std::string> tables;
    TableSample sample;
    /// Empty if the columns could not be worked out.
    std::optional<TableLayout> layout;
};

[[nodiscard]] InputPreview previewInput(const std::string& path, const ImportOptions& options,
                                        const Progress& progress = {});

/// A key that files of one layout share: those with the same header or, if they have none, with
/// the same kind of value in each column.
[[nodiscard]] std::string layoutKeyOf(const std::string& path, const Progress& progress = {});

} // namespace contactscope
