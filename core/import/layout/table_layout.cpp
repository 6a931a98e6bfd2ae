#include "core/import/layout/table_layout.h"

#include "core/base/text.h"
#include "core/import/import_options.h"
#include "core/import/layout/day_columns.h"
#include "core/import/layout/time_format_guess.h"

#include <algorithm>
#include <format>
#include <ranges>
#include <set>

namespace contactscope {
namespace {

constexpr std::size_t mostAttributes = 8;

class LayoutBuilder {
public:
    LayoutBuilder(const std::string& name, const TableSample& sample, const ImportOptions& options)
        : m_name(printable(name)), m_sample(sample), m_options(options),
          m_twins(twinColumns(sample.header)), m_choice(chooseColumns(name, sample, options))
    {
    }

    TableLayout build()
    {
        takeContactColumns();
        m_layout.dialect = m_sample.dialect;
        m_layout.header = m_sample.header;
        m_layout.declaredStep = m_sample.declaredStep;
        m_layout.firstLine = m_sample.rows.front().line;
        m_layout.width = m_sample.columns.size();
        chooseTimeColumns();
        findClock();
        chooseAttributes();
        inspectLabels();
        describeReading();
        return m_layout;
    }

private:
    /// The first free column of times whose header passes the test.
    template <typename Test>
    [[nodiscard]] std::optional<std::size_t> timeColumnNamed(const Test& test) const
    {
        for (std::size_t column = 0; column < m_sample.columns.size(); ++column) {
            if (!m_choice.isTaken(column) && m_sample.columns[column].timeKind
                && test(m_sample.headerOf(column))) {
                return column;
            }
        }
        return std::nullopt;
    }

    void takeContactColumns()
    {
        m_layout.doubt = m_choice.doubt;
        m_layout.source = *m_choice.columns.source;
        m_layout.target = *m_choice.columns.target;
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

    void chooseTimeColumns()
    {
        const auto kindAt = [&](std::size_t column) {
            return column < m_sample.columns.size() ? m_sample.columns[column].timeKind
                                                    : std::nullopt;
        };
        std::size_t& time = *m_choice.columns.time;
        // Without names, a date and a time of day side by side belong together.
        time += m_sample.header.empty() && !m_choice.given(ColumnRole::Time)
                        && kindAt(time) == TimeKind::Date && kindAt(time + 1) == TimeKind::Clock
                    ? 1
                    : 0;
        m_layout.time = {time, guessTimeFormat(m_name, m_sample, time, m_options)};
        m_layout.dated = countsFromEpoch(m_sample.columns[time], m_layout.time.format);
        findDayColumns(m_name, m_sample, m_options, m_choice.given(ColumnRole::Date), m_layout);
        const bool expand = m_options.expandDurations;
        if (const auto end = m_choice.given(ColumnRole::End) ? m_choice.given(ColumnRole::End)
                                                             : timeColumnNamed(namesEnd);
            end && !m_choice.given(ColumnRole::Length)) {
            m_layout.end = TimeColumn{*end, m_layout.time.format};
        } else if (m_choice.given(ColumnRole::Length) || expand) {
            const auto column = m_choice.given(ColumnRole::Length)
                                    ? m_choice.given(ColumnRole::Length)
                                    : timeColumnNamed(namesDuration);
            if (!column) {
                throw AmbiguousInput(m_name
                                     + ": no column is named as a duration. Give it with "
                                       "--columns duration=N.");
            }
            const bool clock = m_sample.columns[*column].timeKind == TimeKind::Clock;
            TimeFormat format = m_layout.time.format;
            format.unit = unitInName(m_sample.headerOf(*column))
                              .value_or(m_layout.dated ? oneSecond : format.unit);
            format.kind = clock ? TimeKind::Clock : TimeKind::Number;
            m_layout.duration = TimeColumn{*column, format};
        }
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

    /// Whether each person has one value in these columns, as they would a class.
    [[nodiscard]] bool describesPeople(const TwinColumns& twins) const
    {
        std::map<std::string, std::map<std::string, std::size_t>> tallies;
        std::size_t conflicts = 0;
        for (const TextRow& row : m_sample.rows) {
            for (const auto& [person, value] :
                 {std::pair{m_layout.source, twins.first}, {m_layout.target, twins.second}}) {
                if (!row.cell(value).empty() && !isMissingMark(row.cell(value))) {
                    ++tallies[withPlainDigits(row.cell(person))][withPlainDigits(row.cell(value))];
                    ++conflicts;
                }
            }
        }
        // All but each person's commonest value conflict. Their first may be the slip.
        for (const auto& [person, tally] : tallies) {
            conflicts -= std::ranges::max(tally | std::views::values);
        }
        return !tallies.empty() && conflicts * 10 <= m_sample.rows.size();
    }

    void chooseAttributes()
    {
        if (m_choice.given(ColumnRole::SourceClass) && m_choice.given(ColumnRole::TargetClass)) {
            m_layout.attributes = {{*m_choice.given(ColumnRole::SourceClass),
                                    *m_choice.given(ColumnRole::TargetClass), "class"}};
            return;
        }
        std::vector<TwinColumns> candidates = m_twins;
        if (m_sample.header.empty()) {
            const std::size_t next =
                std::max({*m_choice.columns.time, m_layout.source, m_layout.target}) + 1;
            for (std::size_t column = next; column + 1 < m_sample.columns.size(); column += 2) {
                candidates.push_back(
                    {column, column + 1,
                     column == next ? "class" : std::format("column {}", column + 1)});
            }
        }
        for (TwinColumns twins : candidates) {
            const auto kind = m_sample.columns[twins.first].timeKind.value_or(TimeKind::Number);
            if (m_layout.source > m_layout.target && !describesPeople(twins)) {
                std::swap(twins.first, twins.second);
            }
            if (!m_choice.isTaken(twins.first) && !m_choice.isTaken(twins.second)
                && kind == TimeKind::Number && describesPeople(twins)
                && m_layout.attributes.size() < mostAttributes) {
                twins.stem = isOneOf(twins.stem, "c s") || twins.stem.empty()
                                 ? "class"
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
            return column.times.size() == column.filled
                   && std::ranges::none_of(column.values, [](const std::string& value) {
                          return withPlainDigits(value).contains('.');
                      });
        };
        m_layout.wholeNumberLabels = allWhole(sources) && allWhole(targets);
        m_layout.markedLabels =
            std::min(m_layout.source, m_layout.target) == 0
            && std::ranges::any_of(
                m_sample.columns[std::max(m_layout.source, m_layout.target)].values,
                [](const auto& v) { return v.starts_with('#') || v.starts_with('%'); });
        m_layout.peopleOverlap = overlap(sources, targets) > 0;
    }

    void describeReading()
    {
        std::string& text = m_layout.reading;
        text = std::format("Time from column {} ({})", m_sample.columnName(m_layout.time.index),
                           describeTimeFormat(m_layout.time.format, m_layout.dated));
        for (const auto& [role, column] : {std::pair{"day", m_layout.date},
                                           {"end", m_layout.end},
                                           {"duration", m_layout.duration}}) {
            text +=
                column ? std::format(", {} from {}", role, m_sample.columnName(column->index)) : "";
        }
        text += std::format(", people from {} and {}.", m_sample.columnName(m_layout.source),
                            m_sample.columnName(m_layout.target));
        std::vector<std::string> unused;
        for (std::size_t column = 0; column < m_sample.columns.size(); ++column) {
            if (m_sample.columns[column].filled > 0 && !isUsed(column)) {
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

    [[nodiscard]] bool isUsed(std::size_t column) const
    {
        const auto isAt = [&](const std::optional<TimeColumn>& time) {
            return time && time->index == column;
        };
        return m_choice.isTaken(column) || isAt(m_layout.date) || isAt(m_layout.end)
               || isAt(m_layout.duration) || column == m_layout.halfDay
               || m_sideColumns.contains(column)
               || std::ranges::any_of(m_layout.attributes, [&](const TwinColumns& twins) {
                      return twins.first == column || twins.second == column;
                  });
    }

    std::string m_name;
    const TableSample& m_sample;
    const ImportOptions& m_options;
    std::vector<TwinColumns> m_twins;
    ColumnChoice m_choice;
    TableLayout m_layout;
    /// Those that gave the direction or the clock.
    std::set<std::size_t> m_sideColumns;
};

} // namespace

ColumnRoles TableLayout::columnRoles() const
{
    const auto number = [](std::size_t column) { return std::to_string(column + 1); };
    ColumnRoles roles{{ColumnRole::Time, number(time.index)},
                      {ColumnRole::Source, number(source)},
                      {ColumnRole::Target, number(target)}};
    for (const auto& [role, column] : {std::pair{ColumnRole::Date, date},
                                       {ColumnRole::End, end},
                                       {ColumnRole::Length, duration}}) {
        if (column) {
            roles[role] = number(column->index);
        }
    }
    return roles;
}

TableLayout layOutTable(const std::string& name, const TableSample& sample,
                        const ImportOptions& options)
{
    return LayoutBuilder(name, sample, options).build();
}

} // namespace contactscope
