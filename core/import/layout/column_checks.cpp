#include "core/import/layout/column_checks.h"

#include "core/base/label_table.h"
#include "core/base/text.h"
#include "core/import/layout/cell_marks.h"
#include "core/import/layout/column_names.h"
#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

namespace contactscope {
namespace {

std::vector<double> filledNumbers(const ColumnProfile& column)
{
    std::vector<double> numbers = column.numbers;
    std::erase_if(numbers, [](double number) { return std::isnan(number); });
    return numbers;
}

/// The years 1995 to 2040, in seconds or any finer unit.
bool isUnixTime(double number)
{
    const double seconds = number * toSeconds(unixUnitOf(number));
    return seconds > 7.9e8 && seconds < 2.2e9;
}

bool liesOnAGrid(const ColumnProfile& column)
{
    std::uint64_t step = 0;
    for (const Duration time : column.times) {
        const auto [low, high] = std::minmax(time, column.times.front());
        step = std::gcd(step, static_cast<std::uint64_t>(high.count())
                                  - static_cast<std::uint64_t>(low.count()));
    }
    return step > 0 && step % 5 == 0 && !column.fractional;
}

/// `numbers` are in file order, which is not ascending.
bool looksLikeWeights(std::vector<double> numbers, std::size_t distinct)
{
    const double least = std::ranges::min(numbers);
    std::size_t rises = 0;
    std::size_t falls = 0;
    std::size_t restarts = 0;
    for (const auto [before, after] : numbers | std::views::pairwise) {
        rises += after > before ? 1 : 0;
        falls += after < before ? 1 : 0;
        restarts += after < before && after == least ? 1 : 0;
    }
    std::ranges::sort(numbers);
    // In a file sorted by pair, times rise within each pair. A count does too, but always from 1.
    const bool risesInRuns = rises >= 3 * falls && 2 * restarts < falls;
    const bool mostlySmall =
        numbers.size() >= 20 && !risesInRuns
        && numbers[numbers.size() / 2] < 0.35 * numbers[numbers.size() * 9 / 10];
    return mostlySmall || numbers.back() <= 1
           || distinct < std::min<std::size_t>(numbers.size() / 4, 20);
}

} // namespace

TimeSigns timeSignsOf(const TableSample& sample, std::size_t column)
{
    const ColumnProfile& profile = sample.columns[column];
    const std::vector<double> numbers = filledNumbers(profile);
    if (numbers.empty()) {
        return {};
    }
    TimeSigns signs;
    signs.constant = profile.values.size() == 1;
    signs.isClock = profile.timeKind != TimeKind::Number
                    || (isUnixTime(profile.typicalValue()) && !namesLabel(sample.headerOf(column)));
    const bool ascends = std::ranges::is_sorted(numbers);
    signs.inOrder = ascends && !signs.constant && !isRowNumber(profile);
    signs.stepped = signs.inOrder && liesOnAGrid(profile);
    signs.likeWeight =
        !signs.isClock && !ascends && looksLikeWeights(numbers, profile.values.size());
    return signs;
}

CodedCells::CodedCells(const TableSample& sample) : m_columns(sample.columns.size())
{
    LabelTable spellings;
    LabelTable labels;
    std::vector<std::uint32_t> meanings;
    for (const TextRow& row : sample.rows) {
        for (std::size_t column = 0; column < m_columns.size(); ++column) {
            const std::string_view cell = row.cell(column).empty() ? "NA" : row.cell(column);
            const std::uint32_t spelling = spellings.idOf(cell);
            if (spelling == meanings.size()) {
                meanings.push_back(isMissingMark(cell) ? missing
                                                       : labels.idOf(withPlainDigits(cell)));
            }
            m_columns[column].push_back(meanings[spelling]);
        }
    }
    m_labels = labels.labels().size();
}

PeopleSigns CodedCells::peopleSigns(std::size_t first, std::size_t second) const
{
    PeopleSigns signs;
    std::vector<unsigned> sides(m_labels);
    std::vector<std::pair<std::uint32_t, std::uint32_t>> pairs;
    for (const auto [left, right] : std::views::zip(m_columns[first], m_columns[second])) {
        for (const auto& [label, side] : {std::pair{left, 1U}, {right, 2U}}) {
            if (label != missing) {
                sides[label] |= side;
            }
        }
        if (left != missing && right != missing) {
            pairs.emplace_back(left, right);
            signs.selfContacts += left == right ? 1 : 0;
        }
    }
    const auto count = [&](unsigned side) {
        return static_cast<std::size_t>(std::ranges::count(sides, side));
    };
    const std::size_t both = count(3);
    const auto [fewer, more] = std::minmax({count(1) + both, count(2) + both});
    signs.sharing =
        both == 0 ? 0 : static_cast<double>(both) / static_cast<double>(fewer + more - both);
    signs.rows = pairs.size();
    signs.few = m_columns[first].size() < 30 || 10 * more <= 9 * m_columns[first].size();
    signs.oneIsConstant = fewer == 1 && signs.rows > 2;
    std::ranges::sort(pairs);
    signs.distinctPairs = pairs.size() - std::ranges::unique(pairs).size();
    return signs;
}

bool CodedCells::describes(std::pair<std::size_t, std::size_t> values,
                           std::pair<std::size_t, std::size_t> people) const
{
    std::vector<std::pair<std::uint32_t, std::uint32_t>> statements;
    for (const auto& [person, value] :
         {std::pair{people.first, values.first}, {people.second, values.second}}) {
        for (const auto [who, what] : std::views::zip(m_columns[person], m_columns[value])) {
            if (who != missing && what != missing) {
                statements.emplace_back(who, what);
            }
        }
    }
    std::ranges::sort(statements);
    // All but each person's commonest value conflict. Their first may be the slip.
    std::vector<std::size_t> commonest(m_labels);
    for (const auto equal : statements | std::views::chunk_by(std::equal_to{})) {
        commonest[equal.front().first] = std::max(commonest[equal.front().first], equal.size());
    }
    const std::size_t conflicts =
        statements.size() - std::reduce(commonest.begin(), commonest.end());
    return !statements.empty() && 10 * conflicts <= m_columns[people.first].size();
}

std::vector<std::pair<std::size_t, std::size_t>>
CodedCells::successions(std::pair<std::size_t, std::size_t> people, const ColumnProfile& time) const
{
    std::vector<std::tuple<std::uint32_t, std::uint32_t, double, std::size_t>> rows;
    for (std::size_t row = 0; row < time.numbers.size(); ++row) {
        if (!std::isnan(time.numbers[row]) && m_columns[people.first][row] != missing
            && m_columns[people.second][row] != missing) {
            rows.emplace_back(m_columns[people.first][row], m_columns[people.second][row],
                              time.numbers[row], row);
        }
    }
    std::ranges::sort(rows);
    std::vector<std::pair<std::size_t, std::size_t>> found;
    for (const auto [before, after] : rows | std::views::pairwise) {
        if (get<0>(before) == get<0>(after) && get<1>(before) == get<1>(after)
            && get<2>(before) < get<2>(after)) {
            found.emplace_back(get<3>(before), get<3>(after));
        }
    }
    return found;
}

std::optional<double> gapAsEnd(const ColumnProfile& start, const ColumnProfile& end)
{
    if (!start.timeKind || start.timeKind != end.timeKind) {
        return std::nullopt;
    }
    std::vector<double> lengths;
    for (const auto [from, to] : std::views::zip(start.numbers, end.numbers)) {
        if (!std::isnan(to - from)) {
            lengths.push_back(to - from);
        }
    }
    if (lengths.empty()) {
        return std::nullopt;
    }
    std::ranges::sort(lengths);
    const auto [first, last] = std::ranges::minmax(filledNumbers(start));
    const bool sameEra =
        start.timeKind != TimeKind::Number || (isUnixTime(first) && isUnixTime(end.typicalValue()));
    const double median = lengths[lengths.size() / 2];
    if (lengths[lengths.size() / 20] < 0 || lengths.back() <= 0
        || median > (sameEra ? std::abs(first) : 0) + 2 * (last - first)) {
        return std::nullopt;
    }
    return sameEra || median == 0 ? 0 : median / (last - first);
}

bool isRunningCount(const ColumnProfile& column)
{
    const auto leading = column.numbers | std::views::take(300);
    std::map<double, std::size_t> seen;
    for (const double number : leading) {
        if (std::isnan(number) || (++seen[number] > seen[number - 1] && number != 1)) {
            return false;
        }
    }
    return seen.contains(4) && seen[1] > 2 * seen.rbegin()->second
           && !std::ranges::is_sorted(leading);
}

bool listsSmallerFirst(const ColumnProfile& first, const ColumnProfile& second)
{
    return first.numbers.size() >= 30
           && std::ranges::equal(first.numbers, second.numbers, std::less{});
}

bool isRowNumber(const ColumnProfile& column)
{
    // Further on, the sample skips rows.
    const auto leading = column.times | std::views::take(300);
    return leading.size() >= 3 && column.times.size() == column.filled
           && leading.front() <= Duration{1}
           && std::ranges::adjacent_find(leading, [](Duration a, Duration b) {
                  return b != a + Duration{1};
              }) == leading.end();
}

std::optional<bool> startsContact(std::string_view cell)
{
    const std::string word = lowercase(cell);
    if (isOneOf(word, "up on start begin connect connected found enter open")) {
        return true;
    }
    return isOneOf(word, "down off stop end disconnect disconnected lost exit leave close")
               ? std::optional{false}
               : std::nullopt;
}

bool holdsEvents(const ColumnProfile& column)
{
    const auto says = [&](bool starts) {
        return std::ranges::any_of(
            column.values, [&](const auto& value) { return startsContact(value) == starts; });
    };
    // The first rows may all be "up", but a column that only says "on" or "open" is a state.
    return column.values.size() <= 4 && !column.values.empty()
           && std::ranges::all_of(
               column.values, [](const auto& value) { return startsContact(value).has_value(); })
           && says(true) && (says(false) || column.values.contains("up"));
}

} // namespace contactscope
