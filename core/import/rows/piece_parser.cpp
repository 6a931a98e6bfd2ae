#include "core/import/rows/piece_parser.h"

#include "core/base/text.h"
#include "core/files/limits.h"
#include "core/import/layout/cell_marks.h"
#include "core/import/layout/label_forms.h"
#include <algorithm>
#include <deque>
#include <format>

namespace contactscope {
namespace {

class PieceParser {
public:
    PieceParser(const TableLayout& layout, SeenPeople& people, Piece& piece)
        : m_layout(layout), m_people(people), m_piece(piece), m_reader(piece.text, layout.dialect),
          // Only a comma is likely to stray into a value and push the later ones along.
          m_mostFields(layout.dialect.separator == ',' && !layout.header.empty()
                           ? layout.header.size()
                           : SIZE_MAX),
          m_ownColumns(layout.joined.empty() ? SIZE_MAX : layout.width)
    {
    }

    void parse()
    {
        RowBatch& batch = m_piece.batch;
        batch.pairs.reserve(m_piece.text.size() / 8);
        batch.lines.reserve(m_piece.text.size() / 8);
        while (m_reader.next()) {
            if (m_reader.line() < m_piece.firstLine || isComment()) {
                continue;
            }
            if (!meetsConditions()) {
                count(Omission::Filtered);
            } else if (m_layout.listMark == ListMark::None) {
                count(readRow(field(m_layout.source), field(m_layout.target)));
            } else {
                readEachPair();
            }
        }
        m_piece.lineCount = m_reader.linesRead();
        batch.pairs.shrink_to_fit();
        batch.lines.shrink_to_fit();
    }

private:
    [[nodiscard]] std::string_view ownField(std::size_t column) const
    {
        return column < m_reader.fields().size() ? m_reader.fields()[column] : std::string_view{};
    }

    [[nodiscard]] std::string_view field(std::size_t column)
    {
        return column < m_ownColumns ? ownField(column) : joinedField(column - m_ownColumns);
    }

    [[gnu::noinline]] std::string_view joinedField(std::size_t index)
    {
        return m_joinedTexts.emplace_back(
            m_layout.joined[index].textIn([&](std::size_t part) { return ownField(part); }));
    }

    void count(std::optional<Omission> omission)
    {
        if (omission && isBlankOrHeader()) {
            return;
        }
        ++m_piece.account.read;
        if (omission) {
            m_piece.account[*omission].add({0, m_reader.line()});
        }
    }

    [[nodiscard]] bool meetsConditions() const
    {
        return std::ranges::all_of(m_layout.filters, [&](const RowFilter& filter) {
            return filter.condition.holdsFor(ownField(filter.column));
        });
    }

    void readEachPair()
    {
        auto sources = peopleInCell(field(m_layout.source), m_layout.listMark);
        auto targets = peopleInCell(field(m_layout.target), m_layout.listMark);
        if (sources.size() * targets.size() > limits::pairsInARow) {
            throw TextFault(std::format("the row names more than the limit of {}.",
                                        counted(limits::pairsInARow, "pair")),
                            m_reader.line());
        }
        if (sources.empty() || targets.empty() || isBlankOrHeader()) {
            count(readRow({}, {}));
            return;
        }
        for (const auto [source, target] : std::views::cartesian_product(sources, targets)) {
            count(readRow(source, target));
        }
    }

    [[nodiscard]] bool isComment() const
    {
        const std::string_view first = ownField(0);
        if (first.empty() || (first[0] != '#' && first[0] != '%') || m_reader.rest()[0] == '"') {
            return false;
        }
        return (!m_layout.markedLabels || first.size() == 1 || first[1] == ' ')
               && !(isSpreadsheetError(first) && m_reader.fields().size() >= 3);
    }

    /// Files that were joined end to end repeat their header.
    [[nodiscard]] bool isBlankOrHeader() const
    {
        return std::ranges::all_of(m_reader.fields(), &std::string_view::empty)
               || std::ranges::equal(m_reader.fields(), m_layout.header);
    }

    /// A spreadsheet's closing row, whose sums could pass for a person and a time.
    [[nodiscard]] bool isTotalsRow() const
    {
        return ownField(0).size() == 5 && (ownField(0) == "Total" || ownField(0) == "TOTAL")
               && m_reader.rest().find_first_not_of("\r\n,; \t",
                                                    m_reader.rest().find_first_of("\r\n"))
                      == std::string_view::npos;
    }

    std::optional<Duration> timeIn(const TimeColumn& column)
    {
        const std::string_view text = field(column.index);
        TimeEvidence& evidence = m_piece.evidence;
        const unsigned before = std::exchange(evidence.signs, 0);
        const auto time = parseTime(text, column.format, evidence);
        m_hadOffset = evidence.has(TimeEvidence::WithZone);
        if (m_layout.duration && column.index == m_layout.duration->index) {
            // A length is in no zone, and says nothing of the days.
            evidence.signs &= ~unsigned{TimeEvidence::WithoutZone | TimeEvidence::CountsDays};
        }
        evidence.signs |= before;
        if (std::string& example = time ? m_piece.goodTime : m_piece.badTime; example.empty()) {
            example = text;
        }
        return time;
    }

    static std::optional<Duration> sum(std::optional<Duration> left, std::optional<Duration> right)
    {
        std::int64_t ticks = 0;
        return left && right && !__builtin_add_overflow(left->count(), right->count(), &ticks)
                   ? std::optional{Duration{ticks}}
                   : std::nullopt;
    }

    /// For wall-clock times. In an hour that came twice they are taken as its first pass here.
    [[nodiscard]] std::pair<Duration, Duration> inUniversalTime(Duration start, Duration end) const
    {
        const auto showingsOf = [&](Duration time, bool hadOffset) {
            const auto showings =
                (hadOffset ? TimeZone{} : *m_layout.wallZone).when(WallTime{time});
            if (showings.skipped) {
                throw TextFault(
                    std::format(
                        "the clocks in {} skipped {}. If the devices' clocks were not changed, "
                        "give their offset instead, as in --time-zone UTC{}.",
                        m_layout.wallZone->name(), spellTime({WallTime{time}}),
                        spellOffset(m_layout.wallZone->offsetAt(showings.first - oneSecond))),
                    m_reader.line());
            }
            return showings;
        };
        const DateTime begins = showingsOf(start, m_lastTimeHadOffset).first;
        DateTime ends = begins + (end - start);
        if (m_layout.end) {
            const auto showings = showingsOf(end, m_hadOffset);
            ends = showings.first < begins ? showings.last : showings.first;
        }
        return {begins.time_since_epoch(), ends.time_since_epoch()};
    }

    std::optional<Omission> readRow(std::string_view source, std::string_view target)
    {
        const Pair pair{person(source, false), person(target, true)};
        std::string_view timeText = field(m_layout.time.index);
        if (pair.source == SeenPeople::nobody || pair.target == SeenPeople::nobody
            || timeText.empty() || isTotalsRow()) {
            const std::size_t needed =
                std::min(std::max(m_layout.source, m_layout.target) + 1, m_layout.width);
            const bool lacksOnlyPeople =
                (pair.source == SeenPeople::nobody || pair.target == SeenPeople::nobody)
                && m_reader.fields().size() >= needed;
            m_piece.withoutPartner += lacksOnlyPeople && !isBlankOrHeader() ? 1 : 0;
            return Omission::MissingField;
        }
        const auto fields = m_reader.fields();
        if (fields.size() > m_mostFields
            && !std::ranges::all_of(fields.subspan(m_mostFields), &std::string_view::empty)) {
            return Omission::ExtraField;
        }
        RowEnds given = RowEnds::Both;
        const TimeColumn* start = &m_layout.time;
        if (m_layout.end && timeText[0] == '-' && isInfinite(timeText.substr(1))) {
            given = RowEnds::EndOnly;
            start = &*m_layout.end;
            timeText = field(start->index);
        }
        if (timeText != m_lastTimeText) {
            m_lastTimeText = timeText;
            m_lastTime = timeIn(*start);
            m_lastTimeHadOffset = m_hadOffset;
        }
        std::optional<Duration> day = Duration{0};
        std::optional<Duration> time = m_lastTime;
        if (m_layout.halfDay && time && !field(*m_layout.halfDay).empty()) {
            time = *time % (oneDay / 2)
                   + (lowercase(field(*m_layout.halfDay)) == "pm" ? oneDay / 2 : Duration{0});
        }
        if (m_layout.date) {
            day = timeIn(*m_layout.date);
            time = sum(day, time);
        }
        std::optional<Duration> end = time;
        if (m_layout.event) {
            const std::optional<bool> starts = startsContactIn(field(*m_layout.event));
            if (!starts) {
                return Omission::MissingField;
            }
            given = *starts ? RowEnds::Up : RowEnds::Down;
        } else if (m_layout.hasIntervals() && time && given == RowEnds::Both) {
            const TimeColumn& column = m_layout.end ? *m_layout.end : *m_layout.duration;
            if (column.index < m_layout.width && column.index >= fields.size()) {
                return Omission::MissingField;
            }
            const std::string_view text = field(column.index);
            if (!text.empty()
                && (isDigit(text.back()) || (!isMissingMark(text) && !isInfinite(text)))) {
                end = endOf(*day, *time);
            } else if (m_layout.end) {
                given = RowEnds::StartOnly;
                m_hadOffset = m_lastTimeHadOffset;
            }
        }
        if (m_layout.wallZone && time && end) {
            std::tie(time, end) = inUniversalTime(*time, *end);
        }
        if (!time || !end || *end < *time) {
            return Omission::BadTime;
        }
        if (pair.source == pair.target) {
            return Omission::SelfContact;
        }
        keep(pair, *time, *end, given);
        return std::nullopt;
    }

    static bool isInfinite(std::string_view text)
    {
        return isOneOf(text, "Inf inf INF Infinity infinity");
    }

    /// KONECT writes +1 and -1.
    static std::optional<bool> startsContactIn(std::string_view cell)
    {
        const auto number = parseNumber<double>(cell);
        return number ? std::optional{*number > 0} : startsContact(cell);
    }

    std::optional<Duration> endOf(Duration day, Duration start)
    {
        if (const auto& column = m_layout.duration) {
            return sum(start, timeIn(*column).transform([&](Duration length) {
                return column->minutesAndSeconds ? length / 60 : length;
            }));
        }
        const std::optional<Duration> end = sum(day, timeIn(*m_layout.end));
        const bool ranPastMidnight = end && m_layout.date && *end < start - oneDay / 2;
        return ranPastMidnight ? sum(end, oneDay) : end;
    }

    PersonId person(std::string_view text, bool second)
    {
        if (text.size() > limits::labelBytes) [[unlikely]] {
            throw TextFault(std::format("the label {} is longer than the limit of {}.",
                                        inQuotes(text), counted(limits::labelBytes, "byte")),
                            m_reader.line());
        }
        return m_people.personIn(text, second);
    }

    void keep(Pair pair, Duration time, Duration end, RowEnds given)
    {
        RowBatch& batch = m_piece.batch;
        if (batch.runs.empty() || batch.runs.back().time != time) {
            batch.runs.push_back({time, 0});
        }
        ++batch.runs.back().rows;
        batch.pairs.push_back(pair);
        batch.lines.push_back(m_reader.line());
        if (m_layout.hasIntervals()) {
            batch.ends.push_back(end);
            batch.given.push_back(given);
        }
        const std::size_t count = m_layout.attributes.size();
        if (count == 0) {
            return;
        }
        m_people.values.resize(count * m_people.labels().size());
        for (std::size_t k = 0; k < count; ++k) {
            m_people.values[pair.source * count + k].add(
                withoutFormulaGuard(field(m_layout.attributes[k].first)));
            m_people.values[pair.target * count + k].add(
                withoutFormulaGuard(field(m_layout.attributes[k].second)));
        }
    }

    const TableLayout& m_layout;
    SeenPeople& m_people;
    Piece& m_piece;
    RecordReader m_reader;
    std::size_t m_mostFields;
    std::size_t m_ownColumns;
    /// Kept for the whole piece, since fields are views.
    std::deque<std::string> m_joinedTexts;
    std::string_view m_lastTimeText;
    std::optional<Duration> m_lastTime;
    bool m_lastTimeHadOffset = false;
    /// Of the time that was parsed last.
    bool m_hadOffset = false;
};

} // namespace

void parsePiece(const TableLayout& layout, SeenPeople& people, Piece& piece)
{
    PieceParser(layout, people, piece).parse();
}

} // namespace contactscope
