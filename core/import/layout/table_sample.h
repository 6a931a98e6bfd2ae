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
    /// The same for each row of the sample, as a bare number, or NaN.
    std::vector<double> numbers;
    std::unordered_set<std::string> values;
    std::size_t filled = 0;
    bool fractional = false;

    /// Whether it has dates with no time of day.
    [[nodiscard]] bool holdsDays() const;
    /// The size of the median time, as a bare number. Zero if there is none.
    [[nodiscard]] double typicalValue() const;
};

/// A column that is made of others: a household and its member, say, or an hour and a minute.
struct JoinedColumn {
    enum class Kind { Label, TimeOfDay, Date };

    std::vector<std::size_t> parts;
    Kind kind = Kind::Label;

    /// Empty if a part is missing.
    [[nodiscard]] std::string
    textIn(const std::function<std::string_view(std::size_t)>& cell) const;
};

/// The start of a table, split into what comes before the data and the data itself.
struct TableSample {
    Dialect dialect;
    /// Empty if there is none.
    std::vector<std::string> header;
    /// The first rows, and then some from further on, since a sorted file starts with one person.
    std::vector<TextRow> rows;
    /// Whether they are all the rows of the table.
    bool isWhole = true;
    /// From a comment "# step 20 s", which our export writes where the rows would not show it.
    std::optional<Duration> declaredStep;
    /// Lines above the rows that are neither empty nor the header.
    std::size_t titleLines = 0;
    /// Whether a comment above the data calls the network directed, as KONECT's "asym" does.
    bool declaredOneWay = false;
    /// The words of KONECT's first line, such as "sym" and "dynamic". Its columns are fixed.
    std::vector<std::string> konect;
    /// The table's own, and then one for each of `joined`.
    std::vector<ColumnProfile> columns;
    std::vector<JoinedColumn> joined;

    [[nodiscard]] std::size_t width() const { return columns.size() - joined.size(); }
    /// Returns its position among the columns.
    std::size_t add(JoinedColumn column);
    /// The table's own columns that it is made of.
    [[nodiscard]] std::vector<std::size_t> partsOf(std::size_t column) const;
    /// "3" or "1+2", as the `columns` import option has it.
    [[nodiscard]] std::string numberOf(std::size_t column) const;

    [[nodiscard]] std::string_view headerOf(std::size_t column) const
    {
        return column < std::min(header.size(), width()) ? std::string_view(header[column]) : "";
    }

    /// The header's word for the column, or its number from 1.
    [[nodiscard]] std::string columnName(std::size_t column) const;
};

enum class SampleReach { FirstRows, Spread };

[[nodiscard]] TableSample sampleTable(std::string_view head, const ImportOptions& options,
                                      SampleReach reach = SampleReach::Spread);

} // namespace contactscope
