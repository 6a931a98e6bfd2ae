#include "core/import/formats/small_table.h"

#include "core/base/text.h"
#include "core/files/export_record.h"
#include "core/files/text_stream.h"
#include "core/import/formats/table_source.h"

#include <filesystem>

namespace contactscope {

SmallTable readSmallTable(const std::string& path, const std::string& encoding,
                          std::string_view member)
{
    std::vector<TextRow> rows;
    InputFile file{std::filesystem::absolute(path).lexically_normal(), {}};
    forEachTable(
        path, {},
        [&](const TableSource& source) {
            if (!rows.empty() || source.hidden || !source.name.ends_with(member)
                || source.name.ends_with(exportRecordName)) {
                return;
            }
            if (source.foreign) {
                throw InputError(printable(source.name) + ": " + *source.foreign);
            }
            const auto isRow = [](const TextRow& row) {
                return row.filled() >= 2 && !row.startsAsComment();
            };
            try {
                const std::string text =
                    TextStream(source.bytes, source.converted ? "" : encoding).all();
                RecordReader reader(text, {source.converted ? ',' : guessSeparator(text, isRow)});
                while (reader.next()) {
                    TextRow row{reader.line(), {}};
                    for (const std::string_view field : reader.fields()) {
                        row.cells.emplace_back(withoutFormulaGuard(field));
                    }
                    if (isRow(row)
                        || (!rows.empty() && row.filled() == 1 && !row.startsAsComment())) {
                        rows.push_back(std::move(row));
                    }
                }
            } catch (const TextFault& fault) {
                fault.rethrowIn(source.name);
            }
        },
        &file.sha256);
    if (rows.empty()) {
        throw InputError(printable(path) + ": expected a table with at least two columns.");
    }
    return {std::move(rows), std::move(file)};
}

} // namespace contactscope
