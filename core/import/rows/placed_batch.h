#pragma once

#include "core/import/rows/row_reader.h"

namespace contactscope {

/// A batch of rows, and the table that it is from.
struct PlacedBatch {
    RowBatch* batch;
    std::uint32_t table;

    [[nodiscard]] RowPlace placeOf(std::size_t row) const
    {
        return {table, batch->linesBefore + batch->lines[row]};
    }
};

/// Calls `visit(time, firstRow, rowCount)` for each run.
template <typename Visit>
void forEachRun(const RowBatch& batch, const Visit& visit)
{
    std::size_t row = 0;
    for (const TimeRun run : batch.runs) {
        visit(run.time, row, run.rows);
        row += run.rows;
    }
}

} // namespace contactscope
