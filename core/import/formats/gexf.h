#pragma once

#include "core/import/formats/table_source.h"

namespace contactscope {

/// A dynamic GEXF graph as a table, with one row for each spell or timestamp of an edge. People are
/// named by their labels if those are distinct, otherwise by their ids.
[[nodiscard]] TableSource readGexf(const std::string& name, const ByteStream& bytes);

} // namespace contactscope
