#include "core/import/layout/column_guess.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace contactscope {
namespace {

constexpr std::size_t guessedColumns = 12;
/// Scores closer than this do not tell two readings apart.
constexpr double clearLead = 0.3;

double magnitude(const ColumnProfile& column)
{
    return std::log10(1 + column.typicalValue());
}

double timeScore(const ColumnProfile& column, bool hasSpareColumns)
{
    if (column.timeKind != TimeKind::Number) {
        return 4 + (column.values.size() > 1 ? 0.5 : 0);
    }
    const auto& times = column.times;
    const double size = magnitude(column);
    const double sinceEpoch = std::fmod(size, 3);
    // 10⁸·⁹ to 10⁹·⁴ seconds are the years 1995 to 2049; likewise in milliseconds and finer.
    double score = size > 8.9 && (sinceEpoch > 2.9 || sinceEpoch < 0.4) ? 1.5 : 0;
    score += column.fractional ? 0.5 : 0;
    if (column.values.size() == 1) {
        // All at one time is likely among a large file's first rows; a constant 1 is a weight.
        return score + (times.front() == Duration{1} && hasSpareColumns ? -2 : 0.4);
    }
    std::uint64_t step = 0;
    for (const Duration time : times) {
        const auto [low, high] = std::minmax(time, times.front());
        step = std::gcd(step, static_cast<std::uint64_t>(high.count())
                                  - static_cast<std::uint64_t>(low.count()));
    }
    const double weight = std::min(1.0, static_cast<double>(times.size()) / 6);
    score += std::ranges::is_sorted(times) || std::ranges::is_sorted(times, std::greater{})
                 ? 0.7 * weight
                 : 0;
    score += step % 5 == 0 ? 1 : 0;
    score += hasSpareColumns ? 0.15 * std::log10(static_cast<double>(column.values.size())) : 0;
    return score - (isRowNumber(column) && hasSpareColumns ? 2 : 0);
}

double peopleScore(const TableSample& sample, std::size_t first, std::size_t second)
{
    const ColumnProfile& left = sample.columns[first];
    const ColumnProfile& right = sample.columns[second];
    const auto same = std::ranges::count_if(
        sample.rows, [&](const TextRow& row) { return row.cell(first) == row.cell(second); });
    const auto rows = static_cast<double>(sample.rows.size());
    double score = 2 * std::sqrt(overlap(left, right)) - 4 * static_cast<double>(same) / rows;
    // Classes are shared between two columns as well, but there are fewer of them than people.
    score += 0.6 * std::log10(static_cast<double>(left.values.size() + right.values.size()));
    score += second == first + 1 ? 0.7 : 0;
    score -= left.timeKind == right.timeKind ? 0 : 1;
    for (const ColumnProfile* column : {&left, &right}) {
        const bool isDate = column->timeKind && column->timeKind != TimeKind::Number;
        score -= (isDate ? 3 : 0) + (column->timeKind && column->fractional ? 1 : 0)
                 + (isRowNumber(*column) && sample.columns.size() > 3 ? 0.5 : 0);
    }
    if (left.timeKind == TimeKind::Number && right.timeKind == TimeKind::Number) {
        score -= std::min(1.0, 0.4 * std::abs(magnitude(left) - magnitude(right)));
    }
    return score;
}

} // namespace

double overlap(const ColumnProfile& left, const ColumnProfile& right)
{
    const auto shared = static_cast<double>(std::ranges::count_if(
        left.values, [&](const std::string& value) { return right.values.contains(value); }));
    const auto all = static_cast<double>(left.values.size() + right.values.size()) - shared;
    return all > 0 ? shared / all : 0;
}

ColumnGuess guessColumns(const TableSample& sample, const ContactColumns& known,
                         std::optional<std::size_t> excluded)
{
    std::vector<std::size_t> used;
    for (std::size_t column = 0; column < sample.columns.size(); ++column) {
        const bool named = column == known.time || column == known.source || column == known.target;
        if (named
            || (column != excluded && used.size() < guessedColumns
                && 2 * sample.columns[column].filled >= sample.rows.size()
                && sample.columns[column].filled > 0)) {
            used.push_back(column);
        }
    }
    std::vector<std::pair<std::size_t, double>> times;
    for (const std::size_t column : used) {
        if (known.time ? column == known.time : sample.columns[column].timeKind.has_value()) {
            times.emplace_back(column,
                               known.time ? 0 : timeScore(sample.columns[column], used.size() > 3));
        }
    }
    std::vector<std::pair<double, ContactColumns>> readings;
    for (const std::size_t source : used) {
        for (const std::size_t target : used) {
            const bool allowed =
                known.source.value_or(source) == source && known.target.value_or(target) == target
                && (known.source || known.target ? source != target : source < target);
            const double people = allowed ? peopleScore(sample, source, target) : 0;
            for (const auto& [time, score] : times) {
                if (allowed && time != source && time != target) {
                    const auto& columns = sample.columns;
                    const double shared = std::max(overlap(columns[time], columns[source]),
                                                   overlap(columns[time], columns[target]));
                    // Among equals, earlier columns win: extra ones are usually added at the end.
                    const double early = (time == used.front() ? 0.15 : 0)
                                         - 0.01 * static_cast<double>(time + source);
                    readings.emplace_back(people + score - shared + early,
                                          ContactColumns{time, source, target});
                }
            }
        }
    }
    if (readings.empty()) {
        return {known, std::nullopt};
    }
    std::ranges::stable_sort(readings, std::greater{}, &std::pair<double, ContactColumns>::first);
    const bool close = readings.size() > 1 && readings[0].first - readings[1].first < clearLead;
    return {readings[0].second, close ? std::optional{readings[1].second} : std::nullopt};
}

bool isRowNumber(const ColumnProfile& column)
{
    const auto& times = column.times;
    return times.size() >= 3 && times.size() == column.filled && times.front() <= Duration{1}
           && std::ranges::adjacent_find(times, [](Duration a, Duration b) {
                  return b != a + Duration{1};
              }) == times.end();
}

} // namespace contactscope
