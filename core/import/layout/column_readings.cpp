#include "core/import/layout/column_readings.h"

#include "core/import/layout/column_candidates.h"
#include "core/import/layout/column_names.h"
#include <algorithm>
#include <cmath>
#include <format>

namespace contactscope {
namespace {

constexpr std::size_t weighedColumns = 32;
constexpr std::size_t listedPairs = 6;

class Weighing {
public:
    Weighing(const TableSample& sample, const CodedCells& cells, const ColumnPositions& known,
             bool withLengths)
        : m_sample(sample), m_cells(cells), m_known(known), m_withLengths(withLengths)
    {
        for (std::size_t column = 0; column < sample.width() && m_free.size() < weighedColumns;
             ++column) {
            const auto uses = [&](std::size_t taken) {
                return std::ranges::contains(sample.partsOf(taken), column);
            };
            if (sample.columns[column].filled > 0
                && std::ranges::none_of(known | std::views::values, uses)
                && !holdsEvents(sample.columns[column])) {
                m_free.push_back(column);
            }
        }
        findTimes();
        findPeople();
    }

    [[nodiscard]] ColumnReadings result() const
    {
        if (m_people.empty()) {
            return {};
        }
        // Each pair's best reading comes before any pair's second.
        ColumnReadings readings{{}, doubt()};
        std::vector<ColumnPositions> alternatives;
        for (const PeopleCandidate& people : listedPeople()) {
            const std::vector<ColumnPositions> own = readingsOf(people, people.time());
            const bool isBest = readings.ranked.empty();
            readings.ranked.append_range(own | std::views::take(isBest ? 2 : 1));
            alternatives.append_range(own | std::views::drop(isBest ? 2 : 1));
            for (const TimeCandidate& time :
                 people.times | std::views::drop(1) | std::views::take(isBest ? 5 : 0)) {
                if (!people.time().signs.isClock || time.signs.isClock || time.signs.inOrder) {
                    alternatives.append_range(readingsOf(people, time));
                }
            }
        }
        readings.ranked.append_range(alternatives);
        return readings;
    }

private:
    /// The best, and after it the rivals that it does not outdo, with a well-known layout first.
    [[nodiscard]] std::vector<PeopleCandidate> listedPeople() const
    {
        std::vector<PeopleCandidate> listed = m_people;
        std::ranges::stable_sort(
            listed | std::views::drop(1), std::greater{}, [&](const PeopleCandidate& rival) {
                return std::tuple{!outdoes(m_people.front(), rival), rival.isWellKnown(),
                                  rival.signs.passes() && rival.signs.selfContacts == 0};
            });
        const auto isNeedless = [&](const PeopleCandidate& rival) {
            return m_people.front().signs.passes()
                       ? outdoes(m_people.front(), rival) && !rival.isWellKnown()
                       : rival.absurd && !m_people.front().absurd;
        };
        listed.erase(std::remove_if(listed.begin() + 1, listed.end(), isNeedless), listed.end());
        listed.resize(std::min(listed.size(), listedPairs), listed.front());
        return listed;
    }

    [[nodiscard]] std::vector<std::size_t> columnsFor(ColumnRole role) const
    {
        return m_known.contains(role) ? std::vector{m_known.at(role)} : m_free;
    }

    void findTimes()
    {
        const bool known = m_known.contains(ColumnRole::Time);
        for (const std::size_t column : columnsFor(ColumnRole::Time)) {
            const ColumnProfile& profile = m_sample.columns[column];
            if (known
                || (profile.timeKind && !namesMeasure(m_sample.headerOf(column))
                    && !isDayOfAClock(column)
                    && (profile.timeKind != TimeKind::Number
                        || !namesLabel(m_sample.headerOf(column)))
                    && (2 * profile.filled >= m_sample.rows.size()
                        || profile.timeKind != TimeKind::Number))) {
                m_times.push_back({column, timeSignsOf(m_sample, column)});
            }
        }
    }

    /// A date and a time of day side by side belong together.
    [[nodiscard]] bool isDayOfAClock(std::size_t column) const
    {
        const auto isClock = [&](std::size_t other) {
            return other < m_sample.width() && m_sample.columns[other].timeKind == TimeKind::Clock;
        };
        return m_sample.columns[column].holdsDays() && (isClock(column + 1) || isClock(column - 1));
    }

    [[nodiscard]] bool cannotBePeople(std::size_t column) const
    {
        const ColumnProfile& profile = m_sample.columns[column];
        const bool negative =
            std::ranges::none_of(profile.numbers, [](double number) { return number >= 0; });
        return std::ranges::contains(m_free, column)
               && (namesMeasure(m_sample.headerOf(column)) || timeRank(m_sample.headerOf(column))
                   || (profile.timeKind
                       && (profile.timeKind != TimeKind::Number || profile.fractional
                           || negative)));
    }

    [[nodiscard]] bool isAbsurd(const PeopleCandidate& people) const
    {
        const auto isClock = [&](std::size_t column) {
            return std::ranges::any_of(m_times, [&](const TimeCandidate& time) {
                return time.column == column && time.signs.isClock;
            });
        };
        const bool firstIsClock = isClock(people.first);
        const bool secondIsClock = isClock(people.second);
        // Long labels can look like Unix times, but then they recur.
        const bool areTimes =
            firstIsClock && secondIsClock
                ? 10 * people.signs.distinctPairs > 7 * people.signs.rows
                      && gapAsEnd(m_sample.columns[people.first], m_sample.columns[people.second])
                : (firstIsClock || secondIsClock) && !people.signs.sharesLabels();
        return areTimes || cannotBePeople(people.first) || cannotBePeople(people.second)
               || 2 * people.signs.selfContacts > people.signs.rows;
    }

    void findPeople()
    {
        const bool bothOpen =
            !m_known.contains(ColumnRole::Source) && !m_known.contains(ColumnRole::Target);
        for (const std::size_t first : columnsFor(ColumnRole::Source)) {
            for (const std::size_t second : columnsFor(ColumnRole::Target)) {
                if (bothOpen ? first >= second : first == second) {
                    continue;
                }
                PeopleCandidate people{first, second, m_cells.peopleSigns(first, second)};
                people.signs.alike =
                    m_sample.columns[first].timeKind == m_sample.columns[second].timeKind;
                people.oneCounts = isRunningCount(m_sample.columns[first])
                                   || isRunningCount(m_sample.columns[second]);
                people.smallerFirst =
                    listsSmallerFirst(m_sample.columns[first], m_sample.columns[second]);
                people.named = namesLabel(m_sample.headerOf(first))
                               && namesLabel(m_sample.headerOf(second)) && people.signs.sharing > 0;
                people.times = timesBeside(people);
                people.absurd = isAbsurd(people);
                if (!people.times.empty() && (people.signs.rows > 0 || !bothOpen)) {
                    m_people.push_back(std::move(people));
                }
            }
        }
        std::ranges::stable_sort(m_people, std::greater{}, &PeopleCandidate::merit);
        m_people.resize(std::min<std::size_t>(m_people.size(), 40), {0, 0, {}});
        for (PeopleCandidate& people : m_people) {
            people.absurd =
                people.absurd || std::ranges::any_of(m_people, [&](const PeopleCandidate& finer) {
                    return areClassesOf(people, finer);
                });
        }
        std::ranges::stable_sort(m_people, std::greater{}, &PeopleCandidate::merit);
    }

    /// Two columns of classes share their labels too, but follow from those of the people.
    [[nodiscard]] bool areClassesOf(const PeopleCandidate& classes,
                                    const PeopleCandidate& people) const
    {
        return !people.has(classes.first) && !people.has(classes.second) && !people.absurd
               && classes.second - classes.first == people.second - people.first
               && (people.signs.sharesLabels() || people.signs.distinctPairs < people.signs.rows
                   || people.isWellKnown())
               && std::pair{people.signs.distinctPairs, classes.first}
                      > std::pair{classes.signs.distinctPairs, people.first}
               && m_cells.describes({classes.first, classes.second}, {people.first, people.second});
    }

    [[nodiscard]] std::vector<TimeCandidate> timesBeside(const PeopleCandidate& people)
    {
        std::vector<TimeCandidate> times;
        for (TimeCandidate time : m_times) {
            if (people.has(time.column)) {
                continue;
            }
            for (const auto& [end, gap] : endsOf(time)) {
                if (!people.has(end) && (!time.end || end == time.column + 1)) {
                    time.end = end;
                    time.endIsClose = gap <= 0.1;
                }
            }
            times.push_back(time);
        }
        std::ranges::stable_sort(times, std::greater{}, &TimeCandidate::merit);
        return times;
    }

    const std::map<std::size_t, double>& endsOf(const TimeCandidate& time)
    {
        const auto [entry, isNew] = m_ends.try_emplace(time.column);
        const std::string_view name = m_sample.headerOf(time.column);
        // Under a header, only a start calls for an end.
        if (isNew && m_withLengths && time.isSound()
            && (m_sample.rows.size() < 30 || !isRowNumber(m_sample.columns[time.column]))
            && (name.empty() || timeRank(name) == 1 || !timeRank(name))) {
            for (const std::size_t end : m_free) {
                const std::string_view endName = m_sample.headerOf(end);
                const auto gap = gapAsEnd(m_sample.columns[time.column], m_sample.columns[end]);
                if (gap && !isRowNumber(m_sample.columns[end]) && !namesMeasure(endName)
                    && !namesLabel(endName)) {
                    entry->second[end] = *gap;
                }
            }
        }
        return entry->second;
    }

    /// An unnamed column whose values fit between each row and its pair's next, as durations do.
    [[nodiscard]] std::optional<std::size_t> durationBeside(const PeopleCandidate& people,
                                                            const TimeCandidate& time) const
    {
        const ColumnProfile& starts = m_sample.columns[time.column];
        if (!m_withLengths || !m_sample.header.empty() || time.end) {
            return std::nullopt;
        }
        const auto successions = m_cells.successions({people.first, people.second}, starts);
        const double unit = starts.timeKind == TimeKind::Number ? 1 : 1e9;
        std::vector<double> gaps;
        gaps.reserve(successions.size());
        for (const auto& [row, next] : successions) {
            gaps.push_back((starts.numbers[next] - starts.numbers[row]) / unit);
        }
        // Scans recur at one gap, and what stands beside them is a distance or a signal.
        if (gaps.size() < 5
            || 4 * std::ranges::count(gaps, std::ranges::min(gaps)) > std::ssize(gaps)) {
            return std::nullopt;
        }
        for (const std::size_t column : m_free) {
            const ColumnProfile& lengths = m_sample.columns[column];
            if (people.has(column) || column == time.column || lengths.timeKind != TimeKind::Number
                || lengths.values.size() < 10 || isRowNumber(lengths)
                || lengths.fractional != starts.fractional) {
                continue;
            }
            const auto fitting =
                std::ranges::count_if(std::views::zip(successions, gaps), [&](const auto& each) {
                    const double length = lengths.numbers[get<0>(each).first];
                    return length >= 0 && length <= get<1>(each);
                });
            if (10 * fitting >= 7 * std::ssize(gaps)) {
                return column;
            }
        }
        return std::nullopt;
    }

    [[nodiscard]] std::vector<ColumnPositions> readingsOf(const PeopleCandidate& people,
                                                          const TimeCandidate& time) const
    {
        ColumnPositions plain = m_known;
        plain.insert({{ColumnRole::Time, time.column},
                      {ColumnRole::Source, people.first},
                      {ColumnRole::Target, people.second}});
        ColumnPositions withLength = plain;
        // Under a header that names no end, several times are more often several events.
        if (time.end && (m_sample.header.empty() || time.column == people.time().column)) {
            withLength[ColumnRole::End] = *time.end;
        } else if (const auto duration = durationBeside(people, time)) {
            withLength[ColumnRole::Length] = *duration;
        }
        if (withLength == plain) {
            return {plain};
        }
        return m_sample.header.empty() && time.endIsClose ? std::vector{withLength, plain}
                                                          : std::vector{plain, withLength};
    }

    /// A list of edges and their weights has each pair once.
    [[nodiscard]] bool mayBeStatic(const PeopleCandidate& people) const
    {
        const TimeCandidate& time = people.time();
        const bool ascends =
            time.signs.inOrder || time.signs.constant || isRowNumber(m_sample.columns[time.column]);
        const bool vouchedFor =
            ascends && (time.column < people.first || people.signs.rows < 10 || !m_sample.isWhole);
        return !time.signs.isClock && !time.hasEndBeside() && !vouchedFor
               && 20 * people.signs.distinctPairs > 19 * people.signs.rows
               && (time.column > people.first || !people.signs.sharesLabels());
    }

    /// A list of people, such as "600 PC F", has a new number in each row and no label on both
    /// sides.
    [[nodiscard]] bool mayBeRoster(const PeopleCandidate& people) const
    {
        const TimeCandidate& time = people.time();
        const ColumnProfile& numbers = m_sample.columns[time.column];
        return people.signs.sharing == 0 && !time.signs.isClock && !time.signs.stepped
               && !time.hasEndBeside() && numbers.filled >= 10
               && numbers.values.size() == numbers.filled
               && std::min(m_sample.columns[people.first].values.size(),
                           m_sample.columns[people.second].values.size())
                      <= 4;
    }

    [[nodiscard]] std::string doubt() const
    {
        const PeopleCandidate& people = m_people.front();
        const TimeCandidate& time = people.time();
        const std::string timeName = m_sample.columnName(time.column);
        const bool peopleKnown =
            m_known.contains(ColumnRole::Source) && m_known.contains(ColumnRole::Target);
        const bool timeKnown = m_known.contains(ColumnRole::Time);
        if (!timeKnown
            && (time.signs.likeWeight || mayBeStatic(people) || mayBeRoster(people)
                || (time.signs.constant && !time.signs.isClock && time.column > people.first
                    && people.signs.rows > 2))) {
            return std::format("no column is evidently a time. Column {} looks like a weight, a "
                               "count or a label, and a "
                               "table without times cannot be analysed.",
                               timeName);
        }
        const auto beaten = [&](const PeopleCandidate& rival) { return outdoes(people, rival); };
        if (!peopleKnown
            && (!std::ranges::all_of(m_people | std::views::drop(1), beaten)
                || (people.absurd && m_people.size() > 1))) {
            return "it is not evident which columns hold the people.";
        }
        const auto isBeaten = [&](const TimeCandidate& rival) {
            const bool mayRefine = m_sample.columns[time.column].holdsDays()
                                   && namesPartOfATime(m_sample.headerOf(rival.column));
            return outdoes(time, rival) && !mayRefine;
        };
        if (!std::ranges::all_of(people.times | std::views::drop(1), isBeaten)) {
            return "it is not evident which column holds the time.";
        }
        if (time.end && !(time.hasEndBeside() && m_sample.header.empty())) {
            return std::format("column {} may say when each contact ends.",
                               m_sample.columnName(*time.end));
        }
        if (const auto duration = durationBeside(people, time)) {
            return std::format("column {} may say how long each contact lasts.",
                               m_sample.columnName(*duration));
        }
        return {};
    }

    const TableSample& m_sample;
    const CodedCells& m_cells;
    const ColumnPositions& m_known;
    bool m_withLengths;
    /// The columns that have no role yet.
    std::vector<std::size_t> m_free;
    std::vector<TimeCandidate> m_times;
    std::map<std::size_t, std::map<std::size_t, double>> m_ends;
    std::vector<PeopleCandidate> m_people;
};

} // namespace

ColumnReadings weighReadings(const TableSample& sample, const CodedCells& cells,
                             const ColumnPositions& known, bool withLengths)
{
    return Weighing(sample, cells, known, withLengths).result();
}

} // namespace contactscope
