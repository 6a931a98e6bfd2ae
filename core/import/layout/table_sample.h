#pragma once

#include "core/files/records.h"
#include "core/import/import_options.h"
#include "core/time/time_parser.h"

#include <optional>
#include <string>
#include <unordered_set>
#include <vector>

namespace contactscope {

/// What the first rows show of one column.
struct ColumnProfile {
    /// The kind that most of its filled cells have, if most are times at all.
    std::optional<TimeKind> timeKind;
    /// The cells that are times of that kind, in file order. Numbers are in nanoseconds.
    std::vector<Duration> times;
    std::unordered_set<std::string> values;
    std::size_t filled = 0;
    bool fractional = false;

    /// The size of the median time, as a bare number. Zero if there is none.
    [[nodiscard]] double typicalValue() const;
};

/// The start of a table, split into what comes before the data and the data itself.
struct TableSample {
    Dialect dialect;
    /// Empty if there is none.
    std::vector<std::string> header;
    std::vector<TextRow> rows;
    /// From a comment "# step 20 s", which our export writes where the rows would not show it.
    std::optional<Duration> declaredStep;
    /// Lines above the rows that are neither empty nor the header.
    std::size_t titleLines = 0;
    /// Whether a comment above the data calls the network directed, as KONECT's "asym" does.
    bool declaredOneWay = false;
    /// Whether it starts with KONECT's line, after which the columns are fixed.
    bool konect = false;
    std::vector<ColumnProfile> columns;

    [[nodiscard]] std::string_view headerOf(std::size_t column) const
    {
        return column < header.size() ? std::string_view(header[column]) : "";
    }

    /// The header's word for the column, or its number from 1.
    [[nodiscard]] std::string columnName(std::size_t column) const;
};

/// What a failed formula leaves, in any language: #REF!, #NAME?, #N/A, #WERT!. Never a person.
[[nodiscard]] bool isSpreadsheetError(std::string_view cell);

/// Words that tables put where a value is missing, such as NA.
[[nodiscard]] bool isMissingMark(std::string_view cell);

/// A whole number as pandas or R may write it, 2.0 or 1e+05, in plain digits. Other text is
/// unchanged.
[[nodiscard]] std::string withPlainDigits(std::string_view cell);

[[nodiscard]] TableSample sampleTable(std::string_view head, const ImportOptions& options);

} // namespace contactscope
