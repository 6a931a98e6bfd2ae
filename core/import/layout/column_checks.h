#pragma once

#include "core/import/layout/table_sample.h"
#include <cstdint>

namespace contactscope {

/// What speaks for and against a column as the time of each contact.
struct TimeSigns {
    /// Dates, times of day or Unix times.
    bool isClock = false;
    /// It never steps back, and does more than count the rows.
    bool inOrder = false;
    /// In order, and on a grid of 5 or more, as scans are.
    bool stepped = false;
    bool constant = false;
    /// Out of order, and with few values or mostly small ones, as counts and weights have.
    bool likeWeight = false;
};

[[nodiscard]] TimeSigns timeSignsOf(const TableSample& sample, std::size_t column);

/// What speaks for and against two columns as the people.
struct PeopleSigns {
    /// Of the labels in either column, the share that is in both.
    double sharing = 0;
    /// The rows that have both people, and those among them with the same one twice.
    std::size_t rows = 0;
    std::size_t selfContacts = 0;
    std::size_t distinctPairs = 0;
    /// Each column has fewer labels than rows, or there are too few rows to tell.
    bool few = false;
    /// Both hold numbers, or neither does.
    bool alike = false;
    bool oneIsConstant = false;

    [[nodiscard]] bool sharesLabels() const { return sharing >= 0.05; }
    [[nodiscard]] bool passes() const { return sharesLabels() && few && 4 * selfContacts <= rows; }
};

/// The cells of a sample as numbers, so that every pair of columns can be examined quickly.
class CodedCells {
public:
    explicit CodedCells(const TableSample& sample);

    [[nodiscard]] PeopleSigns peopleSigns(std::size_t first, std::size_t second) const;

    /// Whether each label of `people` has one value in `values`, as a person has one class. A tenth
    /// of the rows may disagree.
    [[nodiscard]] bool describes(std::pair<std::size_t, std::size_t> values,
                                 std::pair<std::size_t, std::size_t> people) const;

    /// For each row whose pair occurs again, the pair's next row in time.
    [[nodiscard]] std::vector<std::pair<std::size_t, std::size_t>>
    successions(std::pair<std::size_t, std::size_t> people, const ColumnProfile& time) const;

private:
    static constexpr std::uint32_t missing = UINT32_MAX;

    std::vector<std::vector<std::uint32_t>> m_columns;
    std::size_t m_labels = 0;
};

/// Empty unless `end` could hold the ends of contacts that begin at `start`: it is seldom earlier,
/// and not far later. Otherwise their median length as a share of the time that the starts span,
/// which counts as 0 for dates, times of day and Unix times.
[[nodiscard]] std::optional<double> gapAsEnd(const ColumnProfile& start, const ColumnProfile& end);

/// Whether it could number each pair's meetings: no value occurs more often than the one below it.
[[nodiscard]] bool isRunningCount(const ColumnProfile& column);

/// Whether each of many rows has the smaller number first, as lists of mutual contacts often do.
[[nodiscard]] bool listsSmallerFirst(const ColumnProfile& first, const ColumnProfile& second);

/// Whether it just counts the rows.
[[nodiscard]] bool isRowNumber(const ColumnProfile& column);

/// Whether a cell such as "up" starts a contact, or one such as "down" ends it.
[[nodiscard]] std::optional<bool> startsContact(std::string_view cell);
[[nodiscard]] bool holdsEvents(const ColumnProfile& column);

} // namespace contactscope
