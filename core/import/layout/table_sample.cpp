#include "core/import/layout/table_sample.h"

#include "core/base/text.h"
#include "core/import/layout/cell_marks.h"
#include "core/import/layout/column_names.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace contactscope {
namespace {

constexpr std::size_t leadingRows = 500;
constexpr std::size_t spreadRows = 300;
constexpr std::size_t sampledColumns = 256;

std::size_t timeCells(const TextRow& row)
{
    return static_cast<std::size_t>(std::ranges::count_if(
        row.cells, [](const std::string& cell) { return timeKindOf(cell).has_value(); }));
}

bool isPlainComment(const TextRow& row)
{
    const std::string_view first = row.cell(0);
    const std::size_t afterMarks = first.find_first_not_of("#%/");
    return row.startsAsComment()
           && (afterMarks == std::string_view::npos || first[afterMarks] == ' ');
}

bool mayBeContact(const TextRow& row)
{
    return row.filled() >= 3 && !isPlainComment(row)
           && std::ranges::any_of(row.cells,
                                  [](const auto& cell) { return timeKindOf(cell).has_value(); });
}

/// A header may stand in a comment, as in "# t i j".
std::vector<std::string> namesIn(const TextRow& row, char separator)
{
    std::vector<std::string> names = row.cells;
    if (row.startsAsComment()) {
        names[0] =
            trimmed(names[0].substr(std::min(names[0].find_first_not_of("#%/"), names[0].size())));
        if (names[0].empty() && (separator == ' ' || !row.cell(0).ends_with('#'))) {
            names.erase(names.begin());
        }
    }
    return names;
}

/// Titles may hold dates and numbers too, so the data starts at the first row that has its times
/// where most rows have them.
std::size_t firstDataRow(const std::vector<TextRow>& rows)
{
    const auto shapeOf = [](const TextRow& row) {
        std::string shape;
        for (const std::string& cell : row.cells) {
            shape += timeKindOf(cell) ? 't' : '-';
        }
        return shape.substr(0, shape.rfind('t') + 1);
    };
    std::map<std::string, std::size_t> rowsByShape;
    std::string usual;
    for (std::size_t i = 0; i < std::min<std::size_t>(rows.size(), 200); ++i) {
        if (mayBeContact(rows[i])) {
            const std::string shape = shapeOf(rows[i]);
            usual = ++rowsByShape[shape] >= rowsByShape[usual] ? shape : usual;
        }
    }
    const auto fits = [&](const TextRow& row) {
        if (!mayBeContact(row)) {
            return false;
        }
        const std::string shape = shapeOf(row);
        // Labels may be numbers in one row and words in the next, but a title has few numbers.
        return shape == usual
               || (row.cells.size() <= rows.back().cells.size() && shape.size() <= usual.size()
                   && usual[shape.size() - 1] == 't');
    };
    auto first = std::ranges::find_if(rows, fits);
    // A row above may have an optional column filled too. Unlike a title, it has as many fields as
    // the row below or shares one with it.
    for (; first != rows.begin() && first != rows.end(); --first) {
        const TextRow& above = *std::prev(first);
        const auto recursBelow = [&](const std::string& cell) {
            return !cell.empty() && std::ranges::contains(first->cells, cell);
        };
        const bool asWide = above.cells.size() == first->cells.size();
        // In a wide table, such as a line list, rows differ in which columns they fill.
        const bool nearlyAsFull =
            asWide && above.filled() >= 4 && above.filled() + 2 >= first->filled();
        if (!mayBeContact(above)
            || !(nearlyAsFull
                 || (shapeOf(above).starts_with(usual)
                     && (asWide || std::ranges::any_of(above.cells, recursBelow))))) {
            break;
        }
    }
    return static_cast<std::size_t>(first - rows.begin());
}

ColumnProfile profileOf(const std::vector<TextRow>& rows, std::size_t column)
{
    ColumnProfile profile;
    std::map<TimeKind, std::size_t> cellsByKind;
    for (const TextRow& row : rows) {
        const std::string_view cell = row.cell(column);
        if (!cell.empty() && !isMissingMark(cell)) {
            ++profile.filled;
            profile.values.emplace(cell);
            if (const auto kind = timeKindOf(cell)) {
                ++cellsByKind[*kind];
            }
        }
    }
    for (const auto& [kind, count] : cellsByKind) {
        if (2 * count >= profile.filled) {
            profile.timeKind = kind;
        }
    }
    profile.numbers.assign(rows.size(), NAN);
    if (!profile.timeKind) {
        return profile;
    }
    TimeEvidence evidence;
    const TimeFormat usual{*profile.timeKind, Duration{1}};
    const TimeFormat other{*profile.timeKind, Duration{1}, DateOrder::MonthFirst, ','};
    for (const auto [row, number] : std::views::zip(rows, profile.numbers)) {
        auto time = parseTime(row.cell(column), usual, evidence);
        time = time ? time : parseTime(row.cell(column), other, evidence);
        if (time) {
            profile.times.push_back(*time);
            const std::string_view cell = row.cell(column);
            const std::size_t mark = cell.find_first_of(".,");
            number = static_cast<double>(time->count());
            if (mark != std::string_view::npos && profile.timeKind == TimeKind::Number) {
                number = numberIn(cell).value_or(number);
            }
            profile.fractional |=
                mark != std::string_view::npos
                && cell.find_first_not_of('0', mark + 1) != std::string_view::npos;
        }
    }
    return profile;
}

/// Which row is the header, if any. `data` is the first row that looks like a contact, or the
/// number of rows if none does.
std::optional<std::size_t> headerRow(const std::vector<TextRow>& rows, std::size_t data,
                                     char separator, std::optional<Answer> option)
{
    if (option == Answer::No) {
        return std::nullopt;
    }
    std::optional<std::size_t> header;
    std::size_t mostKnown = 1;
    // Known column names mark the header, wherever it stands among titles and units.
    for (std::size_t i = 0; i < std::min<std::size_t>(rows.size(), 100) && i <= data; ++i) {
        const std::vector<std::string> names = namesIn(rows[i], separator);
        const bool fitsData = data >= rows.size() || !rows[i].startsAsComment()
                              || names.size() == rows[data].cells.size();
        if (timeCells(rows[i]) == 0 && fitsData && knownNameCount(names) > mostKnown) {
            mostKnown = knownNameCount(names);
            header = i;
        }
    }
    if (header || data >= rows.size()) {
        return header;
    }
    const TextRow& first = rows[data];
    // A first line of words, one for each column, is a header whatever the next rows lack.
    if (data > 1 && separator != ' ' && !rows[0].startsAsComment() && timeCells(rows[0]) == 0
        && rows[0].filled() >= 4 && rows[0].filled() == first.cells.size()) {
        return 0;
    }
    if (data > 0) {
        const TextRow& above = rows[data - 1];
        const bool wide =
            separator == ' ' ? above.filled() == first.cells.size() : above.filled() >= 3;
        if (wide && timeCells(above) == 0 && !above.startsAsComment()) {
            return data - 1;
        }
    }
    // pandas numbers its columns when they have no names.
    const bool numbered = first.cell(0).empty() && first.cell(1) == "0" && first.cell(2) == "1"
                          && first.cell(3) == "2";
    return option == Answer::Yes || numbered ? std::optional{data} : std::nullopt;
}

/// Takes what the comments above the data declare: KONECT's first line, the step and the direction.
void readDeclarations(TableSample& sample, std::span<const TextRow> above)
{
    for (std::size_t i = 0; i < above.size(); ++i) {
        if (!above[i].startsAsComment()) {
            continue;
        }
        const std::vector<std::string> words = split(lowercase(join(above[i].cells, " ")), ' ');
        const std::string first = words.size() > 1 ? words[1] : "";
        if (i == 0 && words[0] == "%" && isOneOf(first, "sym asym bip")) {
            sample.konect = words;
        }
        if (words.size() == 4 && first == "step") {
            if (const auto step = parseDuration(words[2] + words[3]); step > Duration{0}) {
                sample.declaredStep = step;
            }
        }
        sample.declaredOneWay |= isOneOf(first, "asym directed");
    }
}

void findHeaderAndData(TableSample& sample, std::vector<TextRow> rows, std::optional<Answer> option)
{
    const char separator = sample.dialect.separator;
    std::size_t data = firstDataRow(rows);
    const std::optional<std::size_t> header = headerRow(rows, data, separator, option);
    readDeclarations(sample, std::span(rows).first(data));
    if (header) {
        sample.header = namesIn(rows[*header], separator);
        data = *header + 1;
    } else {
        // A damaged first row is still a row, and must be accounted for.
        while (data > 0 && data < rows.size() && !rows[data - 1].startsAsComment()
               && rows[data - 1].cells.size() <= rows[data].cells.size()
               && timeCells(rows[data - 1]) == rows[data - 1].filled()) {
            --data;
        }
        data = data < rows.size() ? data : 0;
    }
    sample.titleLines = std::min(data, rows.size()) - (header ? 1 : 0);
    for (std::size_t i = data; i < rows.size(); ++i) {
        if (!isPlainComment(rows[i])) {
            sample.rows.push_back(std::move(rows[i]));
        }
    }
}

/// Adds rows from the rest of the text, evenly spaced.
void addSpreadRows(TableSample& sample, std::string_view head, std::uint32_t afterLine)
{
    const std::size_t stride = (countLineEnds(head) - afterLine) / spreadRows + 1;
    sample.isWhole = stride == 1;
    RecordReader reader(head, sample.dialect);
    try {
        for (std::size_t count = 0; reader.next(); ++count) {
            if (reader.line() > afterLine && count % stride == 0) {
                TextRow row{reader.line(), {reader.fields().begin(), reader.fields().end()}};
                if (row.filled() > 0 && !isPlainComment(row) && row.cells != sample.header) {
                    sample.rows.push_back(std::move(row));
                }
            }
        }
    } catch (const TextFault&) {
        return; // The full read reports it.
    }
}

bool countsRows(const ColumnProfile& column, std::size_t lines)
{
    return column.times.size() == column.filled && !column.times.empty()
           && column.times.front() <= Duration{1} && column.times.back() <= Duration{2 * lines};
}

bool startsWithQuote(std::string_view text, std::uint32_t line)
{
    for (; line > 1 && text.contains('\n'); --line) {
        text.remove_prefix(text.find('\n') + 1);
    }
    return line == 1 && text.starts_with('"');
}

} // namespace

bool ColumnProfile::holdsDays() const
{
    return timeKind == TimeKind::Date && std::ranges::all_of(times, [](Duration time) {
               return time % oneDay == Duration{0};
           });
}

double ColumnProfile::typicalValue() const
{
    std::vector<Duration> sorted = times;
    const auto middle = sorted.begin() + std::ssize(sorted) / 2;
    std::ranges::nth_element(sorted, middle);
    return sorted.empty() ? 0 : std::abs(static_cast<double>(middle->count()));
}

std::string JoinedColumn::textIn(const std::function<std::string_view(std::size_t)>& cell) const
{
    std::string text;
    for (const std::size_t part : parts) {
        if (cell(part).empty() || isMissingMark(cell(part))) {
            return {};
        }
        const std::string plain = withPlainDigits(cell(part));
        if (part != parts.front()) {
            text += kind == Kind::TimeOfDay ? ':' : '-';
        }
        text += kind != Kind::Label && std::min(plain.size(), plain.find('.')) == 1 ? "0" + plain
                                                                                    : plain;
    }
    return text;
}

std::size_t TableSample::add(JoinedColumn column)
{
    for (TextRow& row : rows) {
        std::string text = column.textIn([&](std::size_t part) { return row.cell(part); });
        row.cells.resize(columns.size());
        row.cells.push_back(std::move(text));
    }
    columns.push_back(profileOf(rows, columns.size()));
    joined.push_back(std::move(column));
    return columns.size() - 1;
}

std::vector<std::size_t> TableSample::partsOf(std::size_t column) const
{
    return column < width() ? std::vector{column} : joined[column - width()].parts;
}

std::string TableSample::numberOf(std::size_t column) const
{
    const auto number = [](std::size_t part) { return std::to_string(part + 1); };
    return join(partsOf(column) | std::views::transform(number) | std::ranges::to<std::vector>(),
                "+");
}

std::string TableSample::columnName(std::size_t column) const
{
    const auto name = [&](std::size_t part) {
        return headerOf(part).empty() ? numberOf(part) : inQuotes(header[part]);
    };
    return join(partsOf(column) | std::views::transform(name) | std::ranges::to<std::vector>(),
                " + ");
}

TableSample sampleTable(std::string_view head, const ImportOptions& options, SampleReach reach)
{
    const auto looksRight = [](const TextRow& row) {
        return mayBeContact(row)
               || (row.filled() >= 2 && !row.startsAsComment() && knownNameCount(row.cells) >= 2);
    };
    TableSample sample;
    sample.dialect.separator = options.separator ? std::to_underlying(*options.separator)
                                                 : guessSeparator(head, looksRight);
    findHeaderAndData(sample, firstRows(head, sample.dialect, leadingRows), options.header);
    if (sample.dialect.separator == ' ' && !sample.rows.empty()
        && sample.header.size() != sample.rows.back().cells.size()
        && head.substr(0, 4096).contains(':')) {
        sample = {};
        sample.dialect = {' ', true};
        findHeaderAndData(sample, firstRows(head, sample.dialect, leadingRows), options.header);
    }
    if (!sample.rows.empty() && reach == SampleReach::Spread) {
        addSpreadRows(sample, head, sample.rows.back().line);
    }
    std::size_t width = sample.header.size();
    std::size_t oneWider = 0;
    for (const TextRow& row : sample.rows) {
        width = std::max(width, row.cells.size());
        oneWider +=
            row.cells.size() == sample.header.size() + 1 && !row.cells.back().empty() ? 1 : 0;
    }
    for (std::size_t column = 0; column < std::min(width, sampledColumns); ++column) {
        sample.columns.push_back(profileOf(sample.rows, column));
    }
    // R writes each row's name first, and has no header for that column. After a subset or a sort
    // the names are in no order.
    if (!sample.header.empty() && oneWider == sample.rows.size() && oneWider > 0
        && sample.columns[0].values.size() == oneWider
        && (startsWithQuote(head, sample.rows.front().line)
            || countsRows(sample.columns[0], sample.rows.back().line))) {
        sample.header.insert(sample.header.begin(), "");
    }
    return sample;
}

} // namespace contactscope
