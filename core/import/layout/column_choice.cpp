#include "core/import/layout/column_choice.h"

#include "core/base/text.h"
#include "core/import/import_options.h"
#include "core/import/layout/column_names.h"

#include <algorithm>
#include <format>

namespace contactscope {
namespace {

class ColumnChooser {
public:
    ColumnChooser(const std::string& name, const TableSample& sample, const ImportOptions& options)
        : m_name(printable(name)), m_sample(sample), m_options(options),
          m_twins(twinColumns(sample.header))
    {
    }

    ColumnChoice choose()
    {
        readColumnsOption();
        if (m_sample.rows.empty()) {
            throw NotAContactTable(m_name
                                   + (m_sample.header.empty()
                                          ? ": the file is empty."
                                          : ": there is a header, but no rows."));
        }
        chooseContactColumns();
        return m_choice;
    }

private:
    void readColumnsOption()
    {
        for (const auto& [role, wanted] : m_options.columns) {
            const auto& header = m_sample.header;
            const auto named = std::ranges::find(header, lowercase(wanted), lowercase);
            const std::size_t column =
                parseNumber<std::size_t>(wanted).value_or(
                    named == header.end() ? 0
                                          : static_cast<std::size_t>(named - header.begin()) + 1)
                - 1;
            if (column >= m_sample.columns.size() && !m_sample.rows.empty()) {
                throw NotAContactTable(
                    std::format("{}: there is no column {}. It has {}{}.", m_name, inQuotes(wanted),
                                counted(m_sample.columns.size(), "column"),
                                header.empty() ? "" : ": " + printable(join(header, ", "))));
            }
            if (std::ranges::any_of(m_choice.chosen,
                                    [&](const auto& taken) { return taken.second == column; })) {
                throw UsageError("columns: " + inQuotes(wanted) + " is given two roles.");
            }
            m_choice.chosen[role] = column;
        }
    }

    /// "From" and "To" are people, unless they are the only times there are.
    void takeFromAndToAsInterval()
    {
        const auto& columns = m_sample.columns;
        for (const TwinColumns& twins : m_twins) {
            const ColumnProfile& from = columns[twins.first];
            const bool timeIsOpen = !m_choice.columns.time
                                    || (!m_choice.given(ColumnRole::Time)
                                        && namesDay(m_sample.headerOf(*m_choice.columns.time))
                                        && from.timeKind == TimeKind::Clock);
            if (timeIsOpen && columns.size() >= 4
                && plainName(m_sample.headerOf(twins.first)) == "from" && from.timeKind
                && !m_choice.isTaken(twins.first)
                && (from.timeKind != TimeKind::Number
                    || std::ranges::equal(from.times, columns[twins.second].times,
                                          std::less_equal{}))) {
                m_choice.columns.time = twins.first;
                m_choice.chosen.try_emplace(ColumnRole::End, twins.second);
            }
        }
    }

    void chooseFromHeader()
    {
        const auto& columns = m_sample.columns;
        const bool hasDates =
            std::ranges::contains(columns, TimeKind::Date, &ColumnProfile::timeKind);
        std::optional<int> bestRank;
        for (std::size_t column = 0; !m_choice.given(ColumnRole::Time) && column < columns.size();
             ++column) {
            const auto rank = timeRank(m_sample.headerOf(column));
            // A column that holds no times comes last, but is taken if it is the only one, so that
            // the error can show its values.
            const bool isDuration = hasDates
                                    && plainName(m_sample.headerOf(column)) == "contacttime"
                                    && columns[column].timeKind == TimeKind::Number;
            const int cost = rank.value_or(0) + (columns[column].timeKind && !isDuration ? 0 : 10);
            if (rank && !m_choice.isTaken(column) && cost < bestRank.value_or(INT32_MAX)) {
                bestRank = cost;
                m_choice.columns.time = column;
            }
        }
        takeFromAndToAsInterval();
        const auto merit = [&](const TwinColumns& twins) {
            const auto isNoPerson = [&](std::size_t column) {
                return column == m_choice.columns.time
                       || (columns[column].filled >= 10 && columns.size() > 3
                           && isRowNumber(columns[column]))
                       || columns[column].timeKind.value_or(TimeKind::Number) != TimeKind::Number;
            };
            return std::tuple{!isNoPerson(twins.first) && !isNoPerson(twins.second),
                              namesPerson(twins.stem), m_sample.headerOf(twins.first) != "x",
                              columns[twins.first].values.size()
                                  + columns[twins.second].values.size()};
        };
        if (!m_choice.columns.source && !m_choice.columns.target && !m_twins.empty()) {
            const TwinColumns& best = *std::ranges::max_element(m_twins, {}, merit);
            // Twins that are not named as people may be classes, beside people under other names.
            if (std::get<0>(merit(best)) && (namesPerson(best.stem) || best.oneWay)) {
                m_choice.columns.source = best.first;
                m_choice.columns.target = best.second;
            }
        }
    }

    void chooseContactColumns()
    {
        m_choice.columns = {m_choice.given(ColumnRole::Time), m_choice.given(ColumnRole::Source),
                            m_choice.given(ColumnRole::Target)};
        if (m_sample.konect && m_choice.chosen.empty()) {
            if (m_sample.columns.size() < 4) {
                throw NotAContactTable(
                    m_name + ": this KONECT network has no fourth column, so no times.");
            }
            m_choice.columns = {3, 0, 1};
        }
        chooseFromHeader();
        if (!m_choice.columns.complete()) {
            const bool timeWasOpen = !m_choice.columns.time;
            const bool peopleWereOpen = !m_choice.columns.source;
            const ColumnGuess guess =
                guessColumns(m_sample, m_choice.columns, m_choice.given(ColumnRole::End));
            m_choice.columns = guess.best;
            if (!m_choice.columns.complete()) {
                reportNoColumns();
            }
            if (timeWasOpen
                && isOneOf(plainName(m_sample.headerOf(*m_choice.columns.time)),
                           "weight w count duration value")) {
                throw NotAContactTable(
                    std::format("{}: no column is named as a time. If {} holds the "
                                "times, say so with --columns t={}.",
                                m_name, m_sample.columnName(*m_choice.columns.time),
                                *m_choice.columns.time + 1));
            }
            if (guess.rival) {
                weighRival(*guess.rival);
            } else if (peopleWereOpen && !m_sample.header.empty() && m_sample.columns.size() > 3) {
                m_choice.doubt = std::format("The people were taken from columns {} and {}, by "
                                             "their contents. To choose, use --columns.",
                                             m_sample.columnName(*m_choice.columns.source),
                                             m_sample.columnName(*m_choice.columns.target));
            }
        }
    }

    [[noreturn]] void reportNoColumns() const
    {
        const TextRow& row = m_sample.rows.front();
        throw NotAContactTable(std::format(
            "{}:{}: expected a time and two people in each row, but found {}. {}", m_name, row.line,
            inQuotes(join(row.cells, std::string(1, m_sample.dialect.separator))),
            row.filled() < 3 ? "If it has three fields, name what parts them with --separator."
                             : "None of its fields reads as a time, such as 140, 09:30:20 or "
                               "2024-03-31 09:30."));
    }

    /// `t i j` is the field's own format, so it stands, with a warning, unless only the rival's
    /// times are in order. Anything else is asked.
    void weighRival(const ContactColumns& rival)
    {
        const auto spell = [](const ContactColumns& columns) {
            return std::format("t={},i={},j={}", *columns.time + 1, *columns.source + 1,
                               *columns.target + 1);
        };
        const auto inOrder = [&](const ContactColumns& columns) {
            return std::ranges::is_sorted(m_sample.columns[*columns.time].times);
        };
        if (m_choice.columns != ContactColumns{0, 1, 2}
            || (inOrder(rival) && !inOrder(m_choice.columns))) {
            throw AmbiguousInput(std::format("{}: the columns could be {} or {}. Say which with "
                                             "--columns, adding end=N if the rows are intervals.",
                                             m_name, spell(m_choice.columns), spell(rival)));
        }
        m_choice.doubt = std::format("The columns were read as {}, but {} fits too. To choose, use "
                                     "--columns.",
                                     spell(m_choice.columns), spell(rival));
    }

    std::string m_name;
    const TableSample& m_sample;
    const ImportOptions& m_options;
    std::vector<TwinColumns> m_twins;
    ColumnChoice m_choice;
};

} // namespace

ColumnChoice chooseColumns(const std::string& name, const TableSample& sample,
                           const ImportOptions& options)
{
    return ColumnChooser(name, sample, options).choose();
}

} // namespace contactscope
