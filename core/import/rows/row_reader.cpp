#include "core/import/rows/row_reader.h"

#include "core/base/text.h"
#include "core/files/limits.h"

#include <oneapi/tbb/enumerable_thread_specific.h>
#include <oneapi/tbb/parallel_pipeline.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <format>

namespace contactscope {
namespace {

struct Piece {
    std::string text;
    /// Lines before this one are titles and headers.
    std::uint32_t firstLine = 1;
    RowBatch batch;
    RowAccount account;
    std::uint64_t withoutPartner = 0;
    TimeEvidence evidence;
    std::string badTime;
    std::string goodTime;
    std::uint32_t lineCount = 0;
    std::optional<TextFault> fault;
};

class PieceParser {
public:
    PieceParser(const TableLayout& layout, SeenPeople& people, Piece& piece)
        : m_layout(layout), m_people(people), m_piece(piece), m_reader(piece.text, layout.dialect),
          // Only a comma is likely to stray into a value and push the later ones along.
          m_mostFields(layout.dialect.separator == ',' && !layout.header.empty()
                           ? layout.header.size()
                           : SIZE_MAX)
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
            const std::optional<Omission> omission = readRow();
            if (omission && isBlankOrHeader()) {
                continue;
            }
            ++m_piece.account.read;
            if (omission) {
                m_piece.account[*omission].add({0, m_reader.line()});
            }
        }
        m_piece.lineCount = m_reader.linesRead();
        batch.pairs.shrink_to_fit();
        batch.lines.shrink_to_fit();
    }

private:
    [[nodiscard]] std::string_view field(std::size_t column) const
    {
        return column < m_reader.fields().size() ? m_reader.fields()[column] : std::string_view{};
    }

    [[nodiscard]] bool isComment() const
    {
        const std::string_view first = field(0);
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
        return field(0).size() == 5 && (field(0) == "Total" || field(0) == "TOTAL")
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
            evidence.signs &= ~unsigned{TimeEvidence::WithoutZone}; // A length is in no zone.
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

    std::optional<Omission> readRow()
    {
        const Pair pair{person(field(m_layout.source)), person(field(m_layout.target))};
        const std::string_view timeText = field(m_layout.time.index);
        const bool lacksSource = pair.source == SeenPeople::nobody;
        const bool lacksTarget = pair.target == SeenPeople::nobody;
        if (lacksSource || lacksTarget || timeText.empty() || isTotalsRow()) {
            const bool isWhole =
                m_reader.fields().size() > std::max(m_layout.source, m_layout.target);
            m_piece.withoutPartner +=
                lacksSource != lacksTarget && isWhole && !timeText.empty() ? 1 : 0;
            return Omission::MissingField;
        }
        const auto fields = m_reader.fields();
        if (fields.size() > m_mostFields
            && !std::ranges::all_of(fields.subspan(m_mostFields), &std::string_view::empty)) {
            return Omission::ExtraField;
        }
        if (timeText != m_lastTimeText) {
            m_lastTimeText = timeText;
            m_lastTime = timeIn(m_layout.time);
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
        if (m_layout.hasIntervals() && time) {
            const TimeColumn& column = m_layout.end ? *m_layout.end : *m_layout.duration;
            if (field(column.index).empty()) {
                return Omission::MissingField;
            }
            end = sum(m_layout.end ? day : time, timeIn(column));
            if (end && m_layout.end && m_layout.date && *end < *time - oneDay / 2) {
                end = sum(end, oneDay); // It ran past midnight.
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
        keep(pair, *time, *end);
        return std::nullopt;
    }

    PersonId person(std::string_view text)
    {
        if (text.size() > limits::labelBytes) [[unlikely]] {
            throw TextFault(std::format("the label {} is longer than the limit of {}.",
                                        inQuotes(text), counted(limits::labelBytes, "byte")),
                            m_reader.line());
        }
        return m_people.personIn(text);
    }

    void keep(Pair pair, Duration time, Duration end)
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
    std::string_view m_lastTimeText;
    std::optional<Duration> m_lastTime;
    bool m_lastTimeHadOffset = false;
    /// Of the time that was parsed last.
    bool m_hadOffset = false;
};

void collect(TableRows& table, Piece& piece, std::uint64_t linesBefore)
{
    table.account.absorb(piece.account, {0, linesBefore});
    table.withoutPartner += piece.withoutPartner;
    table.evidence.merge(piece.evidence);
    table.badTime = table.badTime.empty() ? piece.badTime : table.badTime;
    table.goodTime = table.goodTime.empty() ? piece.goodTime : table.goodTime;
    piece.batch.linesBefore = linesBefore;
    if (!piece.batch.pairs.empty()) {
        table.batches.push_back(std::move(piece.batch));
    }
}

} // namespace

TableRows readRows(const std::string& name, TextStream& text, TableLayout layout,
                   std::uint64_t rowsBefore)
{
    TableRows table;
    table.name = name;
    table.layout = std::move(layout);
    tbb::enumerable_thread_specific<std::shared_ptr<SeenPeople>> seen(
        [&] { return std::make_shared<SeenPeople>(table.layout.wholeNumberLabels); });
    using PiecePtr = std::shared_ptr<Piece>;
    std::uint64_t lines = 0;
    std::uint32_t firstLine = table.layout.firstLine;
    bool failed = false;

    // A fault travels with its piece, because only the last stage knows the line number.
    const auto read = [&](tbb::flow_control& flow) {
        auto piece = std::make_shared<Piece>();
        piece->firstLine = std::exchange(firstLine, 1);
        try {
            piece->text = failed ? "" : text.next(table.layout.dialect.separator);
        } catch (const TextFault& fault) {
            piece->fault = fault;
            failed = true;
            return piece;
        }
        if (piece->text.empty()) {
            flow.stop();
        }
        return piece;
    };
    const auto parse = [&](PiecePtr piece) {
        SeenPeople& people = *seen.local();
        piece->batch.people = seen.local();
        try {
            PieceParser(table.layout, people, *piece).parse();
        } catch (const TextFault& fault) {
            piece->fault = fault;
        }
        requirePeopleWithinLimit(name, people.labels().size());
        return piece;
    };
    const auto finish = [&](const PiecePtr& piece) {
        if (piece->fault) {
            piece->fault->rethrowIn(name, lines);
        }
        collect(table, *piece, lines);
        lines += piece->lineCount;
        if (rowsBefore + table.account.read > limits::contacts) {
            throw InputError(
                std::format("{}: it has more than {}, which is the limit. Split it by time.",
                            printable(name), counted(limits::contacts, "row")));
        }
    };
    using tbb::filter_mode;
    tbb::this_task_arena::isolate([&] {
        tbb::task_group_context context(tbb::task_group_context::isolated);
        tbb::parallel_pipeline(
            2 * static_cast<std::size_t>(tbb::this_task_arena::max_concurrency()),
            tbb::make_filter<void, PiecePtr>(filter_mode::serial_in_order, read)
                & tbb::make_filter<PiecePtr, PiecePtr>(filter_mode::parallel, parse)
                & tbb::make_filter<PiecePtr, void>(filter_mode::serial_in_order, finish),
            context);
    });
    for (const std::shared_ptr<SeenPeople>& people : seen) {
        people->finish();
    }
    return table;
}

TimeEvidence evidenceOf(const std::vector<TableRows>& tables)
{
    TimeEvidence evidence;
    for (const TableRows& table : tables) {
        evidence.merge(table.evidence);
    }
    return evidence;
}

void requirePeopleWithinLimit(const std::string& name, std::size_t people)
{
    if (people > limits::people) {
        throw InputError(std::format("{}: it names more than {}, which is the limit. Check which "
                                     "columns hold the people.",
                                     printable(name), counted(limits::people, "person", "people")));
    }
}

} // namespace contactscope
