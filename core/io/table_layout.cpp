#include "core/io/table_layout.h"

#include "core/base/text.h"
#include "core/io/column_guess.h"
#include "core/io/day_columns.h"
#include "core/io/import_options.h"
#include "core/io/time_format_guess.h"

#include <fmt/format.h>

#include <algorithm>

namespace contactscope {
namespace {

constexpr std::size_t mostAttributes = 8;

class LayoutBuilder {
public:
    LayoutBuilder(const std::string& name, const TableSample& sample, const ParamValues& options)
        : m_name(printable(name)), m_sample(sample), m_options(options),
          m_twins(twinColumns(sample.header))
    {
    }

    TableLayout build()
    {
        readColumnsOption();
        if (m_sample.rows.empty()) {
            throw NotAContactTable(m_name
                                   + (m_sample.header.empty()
                                          ? ": the file is empty."
                                          : ": there is a header, but no rows."));
        }
        chooseContactColumns();
        m_layout.dialect = m_sample.dialect;
        m_layout.header = m_sample.header;
        m_layout.firstLine = m_sample.rows.front().line;
        m_layout.width = m_sample.columns.size();
        chooseTimeColumns();
        chooseAttributes();
        inspectLabels();
        describeReading();
        return m_layout;
    }

private:
    [[nodiscard]] std::optional<std::size_t> given(const std::string& role) const
    {
        const auto found = m_given.find(role);
        return found == m_given.end() ? std::nullopt : std::optional{found->second};
    }

    [[nodiscard]] std::string_view headerOf(std::size_t column) const
    {
        return column < m_sample.header.size() ? std::string_view(m_sample.header[column]) : "";
    }

    [[nodiscard]] bool isTaken(std::size_t column) const
    {
        return column == m_columns.time || column == m_columns.source || column == m_columns.target;
    }

    /// The first free column of times whose header passes the test.
    template <typename Test>
    [[nodiscard]] std::optional<std::size_t> timeColumnNamed(const Test& test) const
    {
        for (std::size_t column = 0; column < m_sample.columns.size(); ++column) {
            if (!isTaken(column) && m_sample.columns[column].timeKind && test(headerOf(column))) {
                return column;
            }
        }
        return std::nullopt;
    }

    void readColumnsOption()
    {
        for (const std::string& entry : split(importOptions().columns.text(m_options), ',')) {
            const std::vector<std::string> sides = split(entry, '=');
            if (sides.size() != 2 || !isOneOf(sides[0], "t i j end duration date ci cj")) {
                throw UsageError(
                    fmt::format("columns: expected entries such as t=1,i=2,j=3, for the "
                                "roles t, i, j, end, duration, date, ci and cj, but found {}.",
                                inQuotes(entry)));
            }
            const auto& header = m_sample.header;
            const auto named = std::ranges::find(header, lowercase(sides[1]), lowercase);
            const std::size_t column =
                parseNumber<std::size_t>(sides[1]).value_or(
                    named == header.end() ? 0
                                          : static_cast<std::size_t>(named - header.begin()) + 1)
                - 1;
            if (column >= m_sample.columns.size() && !m_sample.rows.empty()) {
                throw NotAContactTable(
                    fmt::format("{}: there is no column {}. It has {}{}.", m_name,
                                inQuotes(sides[1]), counted(m_sample.columns.size(), "column"),
                                header.empty() ? "" : ": " + printable(join(header, ", "))));
            }
            if (std::ranges::any_of(m_given,
                                    [&](const auto& role) { return role.second == column; })) {
                throw UsageError("columns: " + inQuotes(sides[1]) + " is given two roles.");
            }
            m_given[sides[0]] = column;
        }
    }

    /// "From" and "To" are people, unless they are the only times there are.
    void takeFromAndToAsInterval()
    {
        const auto& columns = m_sample.columns;
        for (const TwinColumns& twins : m_twins) {
            const ColumnProfile& from = columns[twins.first];
            const bool timeIsOpen = !m_columns.time
                                    || (!given("t") && namesDay(headerOf(*m_columns.time))
                                        && from.timeKind == TimeKind::Clock);
            if (timeIsOpen && columns.size() >= 4 && plainName(headerOf(twins.first)) == "from"
                && from.timeKind && !isTaken(twins.first)
                && (from.timeKind != TimeKind::Number
                    || std::ranges::equal(from.times, columns[twins.second].times,
                                          std::less_equal{}))) {
                m_columns.time = twins.first;
                m_given.try_emplace("end", twins.second);
            }
        }
    }

    void chooseFromHeader()
    {
        const auto& columns = m_sample.columns;
        const bool hasDates =
            std::ranges::count(columns, TimeKind::Date, &ColumnProfile::timeKind) > 0;
        std::optional<int> bestRank;
        for (std::size_t column = 0; !given("t") && column < columns.size(); ++column) {
            const auto rank = timeRank(headerOf(column));
            // A column that holds no times comes last, but is taken if it is the only one, so that
            // the error can show its values.
            const bool isDuration = hasDates && plainName(headerOf(column)) == "contacttime"
                                    && columns[column].timeKind == TimeKind::Number;
            const int cost = rank.value_or(0) + (columns[column].timeKind && !isDuration ? 0 : 10);
            if (rank && !isTaken(column) && cost < bestRank.value_or(INT32_MAX)) {
                bestRank = cost;
                m_columns.time = column;
            }
        }
        takeFromAndToAsInterval();
        const auto merit = [&](const TwinColumns& twins) {
            const auto isNoPerson = [&](std::size_t column) {
                return column == m_columns.time
                       || (columns[column].filled >= 10 && columns.size() > 3
                           && isRowNumber(columns[column]))
                       || columns[column].timeKind.value_or(TimeKind::Number) != TimeKind::Number;
            };
            return std::tuple{!isNoPerson(twins.first) && !isNoPerson(twins.second),
                              namesPerson(twins.stem), headerOf(twins.first) != "x",
                              columns[twins.first].values.size()
                                  + columns[twins.second].values.size()};
        };
        if (!m_columns.source && !m_columns.target && !m_twins.empty()) {
            const TwinColumns& best = *std::ranges::max_element(m_twins, {}, merit);
            // Twins that are not named as people may be classes, beside people under other names.
            if (std::get<0>(merit(best)) && (namesPerson(best.stem) || best.oneWay)) {
                m_columns.source = best.first;
                m_columns.target = best.second;
            }
        }
    }

    void chooseContactColumns()
    {
        m_columns = {given("t"), given("i"), given("j")};
        if (m_sample.konect && m_given.empty()) {
            if (m_sample.columns.size() < 4) {
                throw NotAContactTable(
                    m_name + ": this KONECT network has no fourth column, so no times.");
            }
            m_columns = {3, 0, 1};
        }
        chooseFromHeader();
        if (!m_columns.complete()) {
            const bool timeWasOpen = !m_columns.time;
            const bool peopleWereOpen = !m_columns.source;
            const ColumnGuess guess = guessColumns(m_sample, m_columns, given("end"));
            m_columns = guess.best;
            if (!m_columns.complete()) {
                reportNoColumns();
            }
            if (timeWasOpen
                && isOneOf(plainName(headerOf(*m_columns.time)), "weight w count duration value")) {
                throw NotAContactTable(
                    fmt::format("{}: no column is named as a time. If {} holds the "
                                "times, say so with --columns t={}.",
                                m_name, m_sample.columnName(*m_columns.time), *m_columns.time + 1));
            }
            if (guess.rival) {
                weighRival(*guess.rival);
            } else if (peopleWereOpen && !m_sample.header.empty() && m_sample.columns.size() > 3) {
                m_layout.doubt = fmt::format("The people were taken from columns {} and {}, by "
                                             "their contents. To choose, use --columns.",
                                             m_sample.columnName(*m_columns.source),
                                             m_sample.columnName(*m_columns.target));
            }
        }
        m_layout.source = *m_columns.source;
        m_layout.target = *m_columns.target;
        m_layout.oneWay = m_sample.declaredOneWay;
        for (const TwinColumns& twins : m_twins) {
            m_layout.oneWay |=
                twins.oneWay && twins.first == m_layout.source && twins.second == m_layout.target;
        }
    }

    [[noreturn]] void reportNoColumns() const
    {
        const TextRow& row = m_sample.rows.front();
        throw NotAContactTable(fmt::format(
            "{}:{}: expected a time and two people in each row, but found {}. {}", m_name, row.line,
            inQuotes(join(row.cells, std::string(1, m_sample.dialect.separator))),
            row.filled() < 3 ? "If it has three fields, name what parts them with --separator."
                             : "None of its fields reads as a time, such as 140, 09:30:20 or "
                               "2024-03-31 09:30."));
    }

    /// `t i j` is the field's own format, so it stands, with a warning. Anything else is asked.
    void weighRival(const ContactColumns& rival)
    {
        const auto spell = [](const ContactColumns& columns) {
            return fmt::format("t={},i={},j={}", *columns.time + 1, *columns.source + 1,
                               *columns.target + 1);
        };
        if (m_columns != ContactColumns{0, 1, 2}) {
            throw AmbiguousInput(fmt::format("{}: the columns could be {} or {}. Say which with "
                                             "--columns, adding end=N if the rows are intervals.",
                                             m_name, spell(m_columns), spell(rival)));
        }
        m_layout.doubt = fmt::format("The columns were read as {}, but {} fits too. To choose, use "
                                     "--columns.",
                                     spell(m_columns), spell(rival));
    }

    void chooseTimeColumns()
    {
        const auto kindAt = [&](std::size_t column) {
            return column < m_sample.columns.size() ? m_sample.columns[column].timeKind
                                                    : std::nullopt;
        };
        std::size_t& time = *m_columns.time;
        // Without names, a date and a time of day side by side belong together.
        time += m_sample.header.empty() && !given("t") && kindAt(time) == TimeKind::Date
                        && kindAt(time + 1) == TimeKind::Clock
                    ? 1
                    : 0;
        m_layout.time = {time, guessTimeFormat(m_name, m_sample, time, m_options)};
        m_layout.dated = countsFromEpoch(m_sample.columns[time], m_layout.time.format);
        findDayColumns(m_name, m_sample, m_options, given("date"), m_layout);
        const bool expand = importOptions().expandDurations.flag(m_options);
        if (const auto end = given("end") ? given("end") : timeColumnNamed(namesEnd);
            end && !given("duration")) {
            m_layout.end = TimeColumn{*end, m_layout.time.format};
        } else if (given("duration") || expand) {
            const auto column =
                given("duration") ? given("duration") : timeColumnNamed(namesDuration);
            if (!column) {
                throw AmbiguousInput(m_name
                                     + ": no column is named as a duration. Give it with "
                                       "--columns duration=N.");
            }
            const bool clock = m_sample.columns[*column].timeKind == TimeKind::Clock;
            TimeFormat format = m_layout.time.format;
            format.unit =
                unitInName(headerOf(*column)).value_or(m_layout.dated ? oneSecond : format.unit);
            format.kind = clock ? TimeKind::Clock : TimeKind::Number;
            m_layout.duration = TimeColumn{*column, format};
        }
    }

    /// Whether each person has one value in these columns, as they would a class.
    [[nodiscard]] bool describesPeople(const TwinColumns& twins) const
    {
        std::map<std::string_view, std::string_view> valueOf;
        std::size_t conflicts = 0;
        for (const TextRow& row : m_sample.rows) {
            for (const auto& [person, value] :
                 {std::pair{m_layout.source, twins.first}, {m_layout.target, twins.second}}) {
                if (!row.cell(value).empty()) {
                    conflicts +=
                        valueOf.try_emplace(row.cell(person), row.cell(value)).first->second
                                != row.cell(value)
                            ? 1
                            : 0;
                }
            }
        }
        return !valueOf.empty() && conflicts * 10 <= m_sample.rows.size();
    }

    void chooseAttributes()
    {
        if (given("ci") && given("cj")) {
            m_layout.attributes = {{*given("ci"), *given("cj"), "class"}};
            return;
        }
        std::vector<TwinColumns> candidates = m_twins;
        if (m_sample.header.empty()) {
            const std::size_t next =
                std::max({*m_columns.time, m_layout.source, m_layout.target}) + 1;
            for (std::size_t column = next; column + 1 < m_sample.columns.size(); column += 2) {
                candidates.push_back(
                    {column, column + 1,
                     column == next ? "class" : fmt::format("column {}", column + 1)});
            }
        }
        for (TwinColumns twins : candidates) {
            const auto kind = m_sample.columns[twins.first].timeKind.value_or(TimeKind::Number);
            if (m_layout.source > m_layout.target && !describesPeople(twins)) {
                std::swap(twins.first, twins.second);
            }
            if (!isTaken(twins.first) && !isTaken(twins.second) && kind == TimeKind::Number
                && describesPeople(twins) && m_layout.attributes.size() < mostAttributes) {
                twins.stem =
                    isOneOf(twins.stem, "c s") || twins.stem.empty() ? "class" : twins.stem;
                m_layout.attributes.push_back(twins);
            }
        }
    }

    void inspectLabels()
    {
        const ColumnProfile& sources = m_sample.columns[m_layout.source];
        const ColumnProfile& targets = m_sample.columns[m_layout.target];
        const auto allNumbers = [](const ColumnProfile& column) {
            return column.times.size() == column.filled;
        };
        const auto allFloats = [](const ColumnProfile& column) {
            return column.timeKind && std::ranges::all_of(column.values, [](const auto& v) {
                       return v.ends_with(".0");
                   });
        };
        m_layout.numericLabels = allNumbers(sources) && allNumbers(targets);
        m_layout.floatLabels = m_layout.numericLabels && (allFloats(sources) || allFloats(targets));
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
        text = fmt::format("Time from column {} ({})", m_sample.columnName(m_layout.time.index),
                           describeTimeFormat(m_layout.time.format, m_layout.dated));
        for (const auto& [role, column] : {std::pair{"day", m_layout.date},
                                           {"end", m_layout.end},
                                           {"duration", m_layout.duration}}) {
            text +=
                column ? fmt::format(", {} from {}", role, m_sample.columnName(column->index)) : "";
        }
        text += fmt::format(", people from {} and {}.", m_sample.columnName(m_layout.source),
                            m_sample.columnName(m_layout.target));
    }

    std::string m_name;
    const TableSample& m_sample;
    const ParamValues& m_options;
    std::vector<TwinColumns> m_twins;
    std::map<std::string, std::size_t> m_given;
    ContactColumns m_columns;
    TableLayout m_layout;
};

} // namespace

std::string TableLayout::columnsOption() const
{
    std::string text = fmt::format("t={},i={},j={}", time.index + 1, source + 1, target + 1);
    for (const auto& [role, column] :
         {std::pair{"date", date}, {"end", end}, {"duration", duration}}) {
        text += column ? fmt::format(",{}={}", role, column->index + 1) : "";
    }
    return text;
}

TableLayout layOutTable(const std::string& name, const TableSample& sample,
                        const ParamValues& options)
{
    return LayoutBuilder(name, sample, options).build();
}

} // namespace contactscope
