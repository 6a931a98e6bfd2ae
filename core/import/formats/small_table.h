#pragma once

#include "core/contacts/origin.h"
#include "core/files/records.h"

#include <string>
#include <vector>

namespace contactscope {

/// A table that is held whole in memory, such as a roster or a list of edges.
struct SmallTable {
    std::vector<TextRow> rows;
    InputFile file;
};

/// All rows of a table with at least two columns, without comments and titles. Of an archive it
/// reads the first table, or the first whose name ends in `member`.
[[nodiscard]] SmallTable readSmallTable(const std::string& path, const std::string& encoding,
                                        std::string_view member = {});

} // namespace contactscope
