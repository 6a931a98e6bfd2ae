#include "core/import/layout/table_layout.h"

#include "core/base/text.h"
#include "core/import/import_options.h"
#include "core/import/layout/day_columns.h"
#include "core/import/layout/time_format_guess.h"

#include "core/contacts/people.h"
#include "core/import/layout/cell_marks.h"
#include "core/import/layout/label_forms.h"
#include <algorithm>
#include <format>
#include <ranges>
#include <set>

namespace contactscope {
namespace {

constexpr std::size_t mostAttributes = 8;

class LayoutBuilder {
public:
    LayoutBuilder(const std::string& name, TableSample sample, const ImportOptions& options)
        : m_name(printable(name)), m_sample(std::move(sample)), m_options(options),
          m_twins(twinColumns(m_sample.header)), m_choice(chooseColumns(name, m_sample, options))
    {
    }

    TableLayout build()
    {
        m_layout.dialect = m_sample.dialect;
        m_layout.header = m_sample.header;
        m_layout.declaredStep = m_sample.declaredStep;
        m_layout.firstLine = m_sample.rows.front().line;
        m_layout.width = m_sample.width();
        m_layout.roles = rolesOf(m_choice.positions, m_sample);
        takePeople();
        takeTimes();
        findClock();
        inspectLabels();
        settleNumbering();
        chooseAttributes();
        takeFilters();
        m_layout.joined = m_sample.joined;
        describeReading();
        return m_layout;
    }

private:
    void takePeople()
    {
        m_layout.source = *m_choice[ColumnRole::Source];
        m_layout.target = *m_choice[ColumnRole::Target];
        m_layout.oneWay = m_sample.declaredOneWay;
        for (const TwinColumns& twins : m_twins) {
            m_layout.oneWay |=
                twins.oneWay && twins.first == m_layout.source && twins.second == m_layout.target;
        }
        // Gephi's edge tables say it in every row.
        for (std::size_t column = 0; column < m_sample.columns.size(); ++column) {
            const auto& values = m_sample.columns[column].values;
            if (plainName(m_sample.headerOf(column)) == "type" && !values.empty()
                && std::ranges::all_of(values, [](const std::string& value) {
                       return lowercase(value) == "directed";
                   })) {
                m_layout.oneWay = true;
                m_sideColumns.insert(column);
            }
        }
    }

    void takeTimes()
    {
        const std::size_t time = *m_choice[ColumnRole::Time];
        m_layout.time = {time, guessTimeFormat(m_name, m_sample, time, m_options)};
        m_layout.dated = countsFromEpoch(m_sample.columns[time], m_layout.time.format);
        if (!m_choice.declined.contains(ColumnRole::Date)) {
            findDayColumns(m_name, m_sample, m_options, m_choice[ColumnRole::Date], m_layout);
        }
        if (m_layout.date) {
            m_choice.positions[ColumnRole::Date] = m_layout.date->index;
            m_layout.roles = rolesOf(m_choice.positions, m_sample);
        }
        const auto end = m_choice[ColumnRole::End];
        const auto duration = m_choice[ColumnRole::Length];
        m_layout.event = m_choice[ColumnRole::Event];
        if (m_layout.event && (end || duration)) {
            throw UsageError(
                "columns: rows that start and end contacts cannot have an end or a duration too.");
        }
        if (duration) {
            m_choice.positions.erase(ColumnRole::End);
            m_layout.duration = durationIn(*duration);
        } else if (end) {
            m_layout.end = TimeColumn{*end, m_layout.time.format};
        } else if (m_options.expandDurations) {
            throw AmbiguousInput(
                m_name + ": no column is named as a duration. Give it with --columns duration=N.");
        }
    }

    [[nodiscard]] TimeColumn durationIn(std::size_t column) const
    {
        const ColumnProfile& profile = m_sample.columns[column];
        const bool isClock = profile.timeKind == TimeKind::Clock;
        const bool hasTwoParts =
            isClock && std::ranges::all_of(profile.values, [](const auto& value) {
                return std::ranges::count(value, ':') == 1;
            });
        std::optional<Duration> unit = m_options.durationUnit.transform(
            [](TimeUnit given) { return given.spreadsheetDays ? oneDay : given.length; });
        unit = unit ? unit : unitInName(m_sample.headerOf(column));
        if (!unit && !isClock && m_layout.time.format.kind == TimeKind::Number && !m_layout.date) {
            unit = m_layout.time.format.unit;
        }
        if (!unit && (!isClock || hasTwoParts) && !m_options.expandDurations) {
            std::vector<Reading> readings = readingsFor("duration-unit", {"s", "min", "h", "ms"});
            if (isClock) {
                readings.resize(2);
                readings[0].meaning = "minutes and seconds";
                readings[1].meaning = "hours and minutes";
            }
            ColumnRoles without = m_layout.roles;
            without.erase(ColumnRole::Length);
            readings.push_back({{{"columns", textOf(without)}}, "without the durations"});
            throw Question(
                std::format("{}: column {} holds durations, but does not say their unit.", m_name,
                            m_sample.columnName(column)),
                readings);
        }
        TimeFormat format = m_layout.time.format;
        format.kind = isClock ? TimeKind::Clock : TimeKind::Number;
        format.unit = unit.value_or(oneSecond);
        if (!m_options.decimal && !isClock && m_layout.time.format.kind != TimeKind::Number) {
            format.decimalMark =
                guessTimeFormat(m_name, m_sample, column, {.timeUnit = TimeUnit{}}).decimalMark;
        }
        return {column, format, hasTwoParts && unit == oneSecond};
    }

    /// Time 0 by a column's dates, if every row agrees on it.
    [[nodiscard]] std::optional<WrittenTime> timeZeroBy(std::size_t column) const
    {
        std::optional<WrittenTime> zero;
        for (const TextRow& row : m_sample.rows) {
            TimeEvidence ignored;
            const auto time =
                parseTime(row.cell(m_layout.time.index), m_layout.time.format, ignored);
            std::optional<WrittenTime> own = ValueText<WrittenTime>::parse(row.cell(column));
            if (!time || !own || !row.cell(column).contains(':')
                || std::chrono::abs(*time) > 100 * 366 * oneDay || own->wall < WallTime{}) {
                return std::nullopt;
            }
            own->wall -= *time;
            const auto instantOf = [](const WrittenTime& each) {
                return each.wall - each.offset.value_or(Duration{0});
            };
            if (zero && instantOf(*zero) != instantOf(*own)) {
                return std::nullopt;
            }
            zero = zero ? zero : own;
        }
        return zero;
    }

    void findClock()
    {
        if (m_layout.dated && !m_layout.hasUnixTimes()) {
            m_layout.wallZone = m_options.timeZone;
        } else if (m_layout.time.format.kind == TimeKind::Number && !m_layout.date) {
            for (std::size_t column = 0; column < m_sample.columns.size() && !m_layout.timeZero;
                 ++column) {
                // Unix times have a clock already, so only one that we wrote beside them replaces
                // it.
                if (m_sample.columns[column].timeKind == TimeKind::Date
                    && (!m_layout.dated || m_sample.headerOf(column) == "clock")) {
                    m_layout.timeZero = timeZeroBy(column);
                    if (m_layout.timeZero) {
                        m_sideColumns.insert(column);
                    }
                }
            }
        }
    }

    /// Staff 1 and patient 1 become "staff 1" and "patient 1".
    void settleNumbering()
    {
        std::vector kinds{kindOfPersonIn(m_sample.headerOf(m_layout.source)),
                          kindOfPersonIn(m_sample.headerOf(m_layout.target))};
        const bool named = !kinds[0].empty() && !kinds[1].empty() && kinds[0] != kinds[1];
        if (!m_options.numbering && named && m_layout.sharing > 0 && m_layout.wholeNumberLabels) {
            throw Question(std::format("{0}: columns {1} and {2} have numbers in common. Is {3} 1 "
                                       "somebody other than {4} 1?",
                                       m_name, m_sample.columnName(m_layout.source),
                                       m_sample.columnName(m_layout.target), kinds[0], kinds[1]),
                           {{{{"numbering", "separate"}}, "two people"},
                            {{{"numbering", "shared"}}, "the same person"}});
        }
        if (m_options.numbering ? m_options.numbering == Numbering::Shared
                                : !std::ranges::contains(m_sample.konect, "bip")) {
            return;
        }
        m_layout.kinds = named ? kinds : std::vector<std::string>{"first", "second"};
    }

    void takeFilters()
    {
        for (const RowCondition& condition : m_options.keepRows) {
            const std::size_t column = columnCalled(condition.column, m_name, m_sample);
            const ColumnProfile& profile = m_sample.columns[column];
            if (condition.needsNumbers() && profile.filled > 0
                && std::ranges::none_of(profile.values, [](const auto& value) {
                       return numberIn(value).has_value();
                   })) {
                throw AmbiguousInput(std::format(
                    "{}: column {} holds no numbers, so --keep-rows can test it only with = or !=.",
                    m_name, m_sample.columnName(column)));
            }
            m_layout.filters.push_back({column, condition});
            m_sideColumns.insert(column);
        }
    }

    void chooseAttributes()
    {
        if (m_choice[ColumnRole::SourceClass] && m_choice[ColumnRole::TargetClass]) {
            m_layout.attributes = {{*m_choice[ColumnRole::SourceClass],
                                    *m_choice[ColumnRole::TargetClass], unnamedAttribute}};
            return;
        }
        const CodedCells cells(m_sample);
        const auto describesPeople = [&](const TwinColumns& twins) {
            return cells.describes({twins.first, twins.second}, {m_layout.source, m_layout.target});
        };
        std::vector<TwinColumns> candidates = m_twins;
        if (m_sample.header.empty()) {
            const std::size_t next = std::ranges::max(usedColumns()) + 1;
            for (std::size_t column = next; column + 1 < m_sample.width(); column += 2) {
                candidates.push_back(
                    {column, column + 1,
                     column == next ? unnamedAttribute : std::format("column {}", column + 1)});
            }
        }
        for (TwinColumns twins : candidates) {
            const auto kind = m_sample.columns[twins.first].timeKind.value_or(TimeKind::Number);
            if (m_layout.source > m_layout.target && !describesPeople(twins)) {
                std::swap(twins.first, twins.second);
            }
            if (!hasRole(twins.first) && !hasRole(twins.second) && kind == TimeKind::Number
                && describesPeople(twins) && m_layout.attributes.size() < mostAttributes) {
                twins.stem = isOneOf(twins.stem, "c s") || twins.stem.empty()
                                 ? unnamedAttribute
                                 : withoutFormulaGuard(twins.stem);
                m_layout.attributes.push_back(twins);
            }
        }
    }

    void inspectLabels()
    {
        const ColumnProfile& sources = m_sample.columns[m_layout.source];
        const ColumnProfile& targets = m_sample.columns[m_layout.target];
        const auto allWhole = [](const ColumnProfile& column) {
            return std::ranges::all_of(column.values, [](const std::string& value) {
                const bool listsNumbers =
                    value.find_first_not_of("0123456789 ,;|[]") == std::string::npos;
                return listsNumbers
                       || (timeKindOf(value) == TimeKind::Number
                           && !withPlainDigits(value).contains('.'));
            });
        };
        m_layout.wholeNumberLabels = allWhole(sources) && allWhole(targets);
        m_layout.markedLabels =
            std::min(m_layout.source, m_layout.target) == 0
            && std::ranges::any_of(
                m_sample.columns[std::max(m_layout.source, m_layout.target)].values,
                [](const auto& v) { return v.starts_with('#') || v.starts_with('%'); });
        m_layout.missing = m_options.missing;
        LabelSet labels(sources.values.begin(), sources.values.end());
        labels.insert(targets.values.begin(), targets.values.end());
        const std::size_t shared = sources.values.size() + targets.values.size() - labels.size();
        m_layout.sharing = static_cast<double>(shared)
                           / static_cast<double>(std::max<std::size_t>(labels.size(), 1));
        m_layout.listMark = m_options.listMark ? *m_options.listMark : findListMark(m_name, labels);
    }

    void describeReading()
    {
        std::string& text = m_layout.reading;
        text = describeColumns(m_choice.positions, m_sample,
                               describeTimeFormat(m_layout.time.format, m_layout.dated))
               + ".";
        text[0] = 'T';
        if (m_layout.duration && m_layout.duration->format.kind == TimeKind::Number) {
            text +=
                " Durations are in " + describeTimeFormat(m_layout.duration->format, false) + ".";
        }
        text += m_layout.kinds.empty() ? "" : " The two columns of people are numbered separately.";
        text += m_layout.listMark == ListMark::None
                    ? ""
                    : " A row that names several people counts once for each.";
        text += m_layout.filters.empty()
                    ? ""
                    : " Only rows with " + printable(textOf(m_options.keepRows)) + " are kept.";
        std::vector<std::string> unused;
        const std::set<std::size_t> used = usedColumns();
        for (std::size_t column = 0; column < m_sample.width(); ++column) {
            if (m_sample.columns[column].filled > 0 && !used.contains(column)
                && !m_sideColumns.contains(column)) {
                unused.push_back(m_sample.columnName(column));
            }
        }
        const auto names =
            m_layout.attributes
            | std::views::transform([](const TwinColumns& twins) { return inQuotes(twins.stem); })
            | std::ranges::to<std::vector>();
        text += names.empty() ? "" : " Attributes: " + join(names, ", ") + ".";
        text += unused.empty() ? ""
                               : std::format(" Not used: column{} {}.",
                                             unused.size() > 1 ? "s" : "", join(unused, ", "));
        text += m_sample.titleLines == 0
                    ? ""
                    : " Above the rows: " + counted(m_sample.titleLines, "line")
                          + " of titles or comments.";
    }

    [[nodiscard]] bool hasRole(std::size_t column) const
    {
        return std::ranges::contains(m_choice.positions | std::views::values, column);
    }

    [[nodiscard]] std::set<std::size_t> usedColumns() const
    {
        std::set<std::size_t> used;
        for (const std::size_t column : m_choice.positions | std::views::values) {
            used.insert_range(m_sample.partsOf(column));
        }
        for (const TwinColumns& twins : m_layout.attributes) {
            used.insert({twins.first, twins.second});
        }
        if (m_layout.halfDay) {
            used.insert(*m_layout.halfDay);
        }
        return used;
    }

    std::string m_name;
    TableSample m_sample;
    const ImportOptions& m_options;
    std::vector<TwinColumns> m_twins;
    ColumnChoice m_choice;
    TableLayout m_layout;
    /// Those that gave the direction or the clock, or chose the rows.
    std::set<std::size_t> m_sideColumns;
};

} // namespace

TableLayout layOutTable(const std::string& name, TableSample sample, const ImportOptions& options)
{
    return LayoutBuilder(name, std::move(sample), options).build();
}

} // namespace contactscope
