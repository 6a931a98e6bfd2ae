#include "core/files/records.h"

#include "core/base/text.h"

#include <algorithm>
#include <format>
#include <map>

namespace contactscope {
namespace {

constexpr std::uint8_t endsField = 1;
constexpr std::uint8_t isPadding = 2;
constexpr std::uint8_t endsLine = 4;
/// May belong to a blank, a line break or a no-break space at the edge of a field.
constexpr std::uint8_t mayNeedTrim = 8;

/// The quote that closes the one at `open`, or npos. A doubled quote is a literal one.
std::size_t closingQuote(std::string_view text, std::size_t open)
{
    std::size_t at = text.find('"', open + 1);
    while (at != std::string_view::npos && at + 1 < text.size() && text[at + 1] == '"') {
        at = text.find('"', at + 2);
    }
    return at;
}

bool looksLikeDateThenClock(std::string_view date, std::string_view clock)
{
    const auto separators = std::ranges::count_if(date, [](char c) { return !isDigit(c); });
    return date.size() >= 6 && isDigit(date.front()) && isDigit(date.back()) && separators == 2
           && !date.contains(':') && clock.find(':') <= 2 && isDigit(clock[0]);
}

} // namespace

void TextFault::rethrowIn(const std::string& name, std::uint64_t linesBefore) const
{
    const std::string text = std::format("{}:{}: {}", printable(name), linesBefore + line, what());
    if (ambiguous) {
        throw AmbiguousInput(text);
    }
    throw InputError(text);
}

RecordReader::RecordReader(std::string_view text, Dialect dialect)
    : m_next(text.data()), m_end(text.data() + text.size()), m_dialect(dialect)
{
    const bool blanks = dialect.separator == ' ';
    m_classes[' '] = m_classes['\t'] = isPadding | mayNeedTrim | (blanks ? endsField : 0);
    m_classes[0xc2] = m_classes[0xa0] = mayNeedTrim;
    if (!blanks) {
        m_classes[static_cast<unsigned char>(dialect.separator)] = endsField;
    }
    m_classes['\n'] = m_classes['\r'] = endsField | endsLine | mayNeedTrim;
}

const char* RecordReader::readQuoted(const char* at, std::string_view& field)
{
    const std::string_view text(at, m_end);
    const std::size_t close = closingQuote(text, 0);
    const auto classOf = [&](const char* c) { return m_classes[static_cast<unsigned char>(*c)]; };
    if (close != std::string_view::npos) {
        const char* after = at + close + 1;
        while ((classOf(after) & (isPadding | endsField)) == isPadding) {
            ++after;
        }
        const std::string_view inside = text.substr(1, close - 1);
        const std::uint32_t lineEnds = countLineEnds(inside);
        if ((classOf(after) & endsField) != 0) {
            m_linesRead += lineEnds;
            field = inside;
            if (inside.contains('"')) {
                std::string& plain = m_unescaped.emplace_back();
                for (std::size_t i = 0; i < inside.size(); i += inside[i] == '"' ? 2 : 1) {
                    plain += inside[i];
                }
                field = plain;
            }
            return after;
        }
        if (lineEnds == 0) {
            return at; // As in «"Big" Jim»: the quotes are part of the text.
        }
    }
    throw TextFault("a quotation mark opens a field and is never closed. The file may be cut "
                    "short; otherwise close or remove the mark.",
                    m_rowLine);
}

bool RecordReader::next()
{
    if (m_next == m_end) {
        return false;
    }
    const auto classOf = [&](char c) { return m_classes[static_cast<unsigned char>(c)]; };
    const bool blanks = m_dialect.separator == ' ';
    const char* at = m_rowStart = m_next;
    m_rowLine = m_linesRead + 1;
    std::size_t count = 0;
    // In a comment, a quotation mark is just a character.
    const bool quotesCount = (*at != '#' && *at != '%') || at[1] != ' ';
    for (;; ++at) {
        while ((classOf(*at) & isPadding) != 0) {
            ++at;
        }
        if (blanks && (classOf(*at) & endsLine) != 0) {
            break;
        }
        std::string_view field;
        const char* const start = at;
        if (*at == '"' && quotesCount) [[unlikely]] {
            at = readQuoted(at, field);
        }
        if (at == start) {
            while ((classOf(*at) & endsField) == 0) {
                ++at;
            }
            field = {start, at};
        }
        if (!field.empty()
            && ((classOf(field.front()) | classOf(field.back())) & mayNeedTrim) != 0) {
            field = trimmed(field);
        }
        if (count == m_fields.size()) [[unlikely]] {
            m_fields.resize(2 * count);
        }
        if (m_dialect.joinsDateAndClock && count > 0 && *start != '"' && !field.empty()
            && m_fields[count - 1].data() + m_fields[count - 1].size() + 1 == start
            && (looksLikeDateThenClock(m_fields[count - 1], field) || field == "AM"
                || field == "PM")) {
            --count;
            field = {m_fields[count].data(), at};
        }
        m_fields[count++] = field;
        if ((classOf(*at) & endsLine) != 0) {
            break;
        }
    }
    m_count = count;
    m_next = at + (*at == '\r' && at + 1 != m_end && at[1] == '\n' ? 2 : 1);
    ++m_linesRead;
    return true;
}

std::uint32_t countLineEnds(std::string_view text)
{
    std::uint32_t count = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        count +=
            text[at] == '\r' || (text[at] == '\n' && (at == 0 || text[at - 1] != '\r')) ? 1 : 0;
    }
    return count;
}

std::size_t wholeRowsLength(std::string_view text, char separator)
{
    // A last CR may be half of a CRLF.
    text.remove_suffix(text.ends_with('\r') ? 1 : 0);
    const auto lastLineEnd = [&](std::size_t from, std::size_t to) {
        const std::size_t at = text.substr(from, to - from).find_last_of("\r\n");
        return at == std::string_view::npos ? 0 : from + at + 1;
    };
    std::size_t whole = 0;
    std::size_t outside = 0;
    for (std::size_t open = text.find('"'); open != std::string_view::npos;
         open = text.find('"', outside)) {
        whole = std::max(whole, lastLineEnd(outside, open));
        std::size_t before = open;
        while (before > whole && text[before - 1] != separator
               && (text[before - 1] == ' ' || text[before - 1] == '\t')) {
            --before;
        }
        const std::string_view row = text.substr(whole);
        const bool opensField = (before == whole || text[before - 1] == separator
                                 || (separator == ' ' && before < open))
                                && !row.starts_with("# ") && !row.starts_with("% ");
        const std::size_t close = opensField ? closingQuote(text, open) : open;
        if (close == std::string_view::npos) {
            return whole;
        }
        outside = close + 1;
    }
    return std::max(whole, lastLineEnd(outside, text.size()));
}

std::size_t TextRow::filled() const
{
    return cells.size() - static_cast<std::size_t>(std::ranges::count(cells, ""));
}

std::vector<TextRow> firstRows(std::string_view text, Dialect dialect, std::size_t count)
{
    std::vector<TextRow> rows;
    RecordReader reader(text, dialect);
    try {
        while (rows.size() < count && reader.next()) {
            TextRow row{reader.line(), {reader.fields().begin(), reader.fields().end()}};
            if (row.filled() > 0) {
                rows.push_back(std::move(row));
            }
        }
    } catch (const TextFault&) {
        return rows; // The full read reports it, if this dialect is the one chosen.
    }
    return rows;
}

char guessSeparator(std::string_view text, const std::function<bool(const TextRow&)>& looksRight)
{
    struct Fit {
        std::size_t rows = 0;
        std::size_t width = 0;
    };
    const auto fitOf = [&](char separator) {
        std::map<std::size_t, std::size_t> rowsByWidth;
        Fit fit;
        for (const TextRow& row : firstRows(text, {separator}, 200)) {
            if (looksRight(row)) {
                ++fit.rows;
                if (++rowsByWidth[row.filled()] > rowsByWidth[fit.width]) {
                    fit.width = row.filled();
                }
            }
        }
        return fit;
    };
    char best = ' ';
    Fit bestFit;
    for (const char separator : {'\t', ';', ',', '|'}) {
        if (const Fit fit = fitOf(separator); fit.rows > bestFit.rows) {
            best = separator;
            bestFit = fit;
        }
    }
    // Titles and labels have blanks too, so blanks must do clearly better, except where they
    // give the same columns as tabs: some files mix the two.
    const Fit blanks = fitOf(' ');
    const bool mixed = best == '\t' && blanks.width == bestFit.width && blanks.rows > bestFit.rows;
    return mixed || blanks.rows > 2 * bestFit.rows ? ' ' : best;
}

std::string csvField(std::string_view text)
{
    if (text.find_first_of(",;\"\r\n\t") == std::string_view::npos && !text.starts_with('#')
        && !text.starts_with('%')) {
        return std::string(text);
    }
    std::string field = "\"";
    for (const char c : text) {
        field.append(c == '"' ? 2 : 1, c);
    }
    return field + '"';
}

std::string spreadsheetField(const std::string& text)
{
    // An apostrophe of the text's own gets another, or reading would take it off.
    const bool formula = text.find_first_of("=+-@\t\r") == 0 && !parseNumber<double>(text);
    return csvField(formula || withoutFormulaGuard(text) != text ? "'" + text : text);
}

} // namespace contactscope
