#pragma once

#include "core/base/input_error.h"

#include <array>
#include <cstdint>
#include <deque>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace contactscope {

/// A fault at a line that is counted from the start of the piece of text at hand.
struct TextFault : InputError {
    TextFault(const std::string& what, std::uint64_t atLine, bool anOptionHelps = false)
        : InputError(what), line(atLine), ambiguous(anOptionHelps)
    {
    }

    /// Throws the fault again as "name:line: …", as AmbiguousInput if an option would help.
    [[noreturn]] void rethrowIn(const std::string& name, std::uint64_t linesBefore = 0) const;

    std::uint64_t line;
    bool ambiguous;
};

struct Dialect {
    /// A blank stands for any run of blanks and tabs.
    char separator = ' ';
    /// Among blanks, "2024-03-31 09:30" is one field.
    bool joinsDateAndClock = false;
};

/// Splits text into rows of trimmed fields: RFC 4180 quotes, and LF, CRLF or CR line ends.
class RecordReader {
public:
    /// The text must end with a line end, and outlive the fields.
    RecordReader(std::string_view text, Dialect dialect);

    /// Moves to the next row; false at the end. Throws TextFault if a quote is never closed.
    bool next();

    [[nodiscard]] std::span<const std::string_view> fields() const
    {
        return {m_fields.data(), m_count};
    }
    /// The text from the start of this row on.
    [[nodiscard]] std::string_view rest() const { return {m_rowStart, m_end}; }
    /// Where this row starts, from 1.
    [[nodiscard]] std::uint32_t line() const { return m_rowLine; }
    [[nodiscard]] std::uint32_t linesRead() const { return m_linesRead; }

private:
    const char* readQuoted(const char* at, std::string_view& field);

    const char* m_next;
    const char* m_end;
    const char* m_rowStart = nullptr;
    Dialect m_dialect;
    std::array<std::uint8_t, 256> m_classes{};
    std::vector<std::string_view> m_fields = std::vector<std::string_view>(16);
    std::size_t m_count = 0;
    std::deque<std::string> m_unescaped;
    std::uint32_t m_rowLine = 0;
    std::uint32_t m_linesRead = 0;
};

[[nodiscard]] std::uint32_t countLineEnds(std::string_view text);

/// The length of the longest start of `text` that holds only whole rows.
[[nodiscard]] std::size_t wholeRowsLength(std::string_view text, char separator);

/// A row with its own copy of the fields.
struct TextRow {
    std::uint32_t line = 0;
    std::vector<std::string> cells;

    [[nodiscard]] std::string_view cell(std::size_t column) const
    {
        return column < cells.size() ? std::string_view(cells[column]) : std::string_view{};
    }
    [[nodiscard]] std::size_t filled() const;
    [[nodiscard]] bool startsAsComment() const
    {
        return cell(0).starts_with('#') || cell(0).starts_with('%') || cell(0).starts_with("//");
    }
};

/// Up to `count` first rows that are not empty. It stops quietly at a broken quote.
[[nodiscard]] std::vector<TextRow> firstRows(std::string_view text, Dialect dialect,
                                             std::size_t count);

/// The separator under which most of the first rows pass `looksRight`.
[[nodiscard]] char guessSeparator(std::string_view text,
                                  const std::function<bool(const TextRow&)>& looksRight);

/// The text as a field of CSV, quoted if need be.
[[nodiscard]] std::string csvField(std::string_view text);

/// The same, with an apostrophe before text that a spreadsheet would run as a formula.
[[nodiscard]] std::string spreadsheetField(const std::string& text);

/// Without the apostrophe that keeps a spreadsheet from running it.
[[nodiscard]] inline std::string_view withoutFormulaGuard(std::string_view text)
{
    if (text.starts_with('\'')
        && text.find_first_of("=+-@") == std::min(text.find_first_not_of('\''), text.size()))
        [[unlikely]] {
        text.remove_prefix(1);
    }
    return text;
}

} // namespace contactscope
