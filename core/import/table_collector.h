#pragma once

#include "core/import/formats/table_source.h"
#include "core/import/note.h"
#include "core/import/rows/row_reader.h"

namespace contactscope {

using TableWalk = std::function<void(const TableVisitor&)>;

/// The contact tables of one input, read.
struct CollectedTables {
    /// At least one.
    std::vector<TableRows> tables;
    std::vector<std::shared_ptr<const Roster>> rosters;
    /// They name what was passed over.
    std::vector<Note> notes;
};

/// Reads the tables of one input, and decides which of them make up the dataset.
[[nodiscard]] CollectedTables collectTables(const std::string& name, const TableWalk& walk,
                                            const ImportOptions& options, bool rereadable);

[[nodiscard]] Note noteOnExports(std::size_t files);

} // namespace contactscope
