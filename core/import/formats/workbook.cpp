#include "core/import/formats/workbook.h"

#include "core/base/text.h"
#include "core/files/limits.h"
#include "core/files/records.h"
#include "core/files/unpack.h"
#include "core/files/xml.h"
#include "core/time/time_parser.h"

#include <QRegularExpression>

#include <cmath>
#include <format>
#include <map>

namespace contactscope {
namespace {

constexpr int mostSheetRows = 1'048'576;
constexpr int mostSheetColumns = 16'384;

enum class CellFormat { Number, Date, Clock };

CellFormat cellFormatOfFormat(int id, QString code)
{
    static const QRegularExpression literals(R"("[^"]*"|\\.|\[(?![hms]+\])[^\]]*\]|general)");
    code = code.toLower().remove(literals);
    if ((id >= 14 && id <= 17) || id == 22 || code.contains('y') || code.contains('d')) {
        return CellFormat::Date;
    }
    // The East Asian and Thai formats are dates in one language and times in another. A cell that
    // is too large for a time is read as a date anyway.
    const bool builtIn = (id >= 18 && id <= 21) || (id >= 27 && id <= 36) || (id >= 45 && id <= 47)
                         || (id >= 50 && id <= 58) || (id >= 71 && id <= 81);
    return builtIn || code.contains('h') || code.contains('s') || code.contains("[m")
               ? CellFormat::Clock
               : CellFormat::Number;
}

/// Excel stores what XML cannot hold, such as a carriage return, as "_x000D_".
std::string unescaped(const std::string& stored)
{
    if (!stored.contains("_x")) {
        return stored;
    }
    static const QRegularExpression escape("_x([[:xdigit:]]{4})_");
    const QString escaped = QString::fromStdString(stored);
    QString text;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : escape.globalMatch(escaped)) {
        text += escaped.mid(done, match.capturedStart() - done)
                + QChar(match.captured(1).toUShort(nullptr, 16));
        done = match.capturedEnd();
    }
    return (text + escaped.mid(done)).toStdString();
}

template <typename Number>
Number numberOr0(std::string_view text)
{
    return parseNumber<Number>(text).value_or(0);
}

/// Not read with orcus, whose version 0.17 finds no cells in what pandas and openpyxl write.
class Workbook {
public:
    Workbook(std::string name, const std::string& bytes, const Progress& progress)
        : m_name(std::move(name)), m_progress(progress)
    {
        forEachMemberOf(m_name, bytes, [&](const std::string& member, const ByteStream& stream) {
            std::string part = readAll(member, cancellable(stream, progress));
            requireRoom(m_bytes += part.size());
            m_parts[member.substr(std::min(m_name.size() + 1, member.size()))] = std::move(part);
        });
        readStyles();
        if (m_parts.contains("xl/sharedStrings.xml")) {
            readTexts(
                "xl/sharedStrings.xml", "si", [](const XmlElement&) {},
                [&](const std::string& text) { m_texts.push_back(text); });
        }
    }

    std::vector<SheetText> sheets()
    {
        std::map<std::string, std::string> partOf;
        readPart("xl/_rels/workbook.xml.rels", {[&](const XmlElement& link) {
                     const std::string target(link["Target"]);
                     partOf[std::string(link["Id"])] =
                         target.starts_with('/') ? target.substr(1) : "xl/" + target;
                 }});
        std::vector<std::tuple<std::string, std::string, bool>> listed;
        readPart("xl/workbook.xml", {[&](const XmlElement& element) {
                     for (const auto& [key, value, prefixed] : element.attributes) {
                         if (key == "date1904" && (value == "1" || value == "true")) {
                             m_daysBefore1970 = 24'107;
                         } else if (element.name == "sheet" && key == "id") {
                             listed.emplace_back(element["name"], partOf[std::string(value)],
                                                 isOneOf(element["state"], "hidden veryHidden"));
                         }
                     }
                 }});
        std::vector<SheetText> found;
        for (const auto& [name, part, hidden] : listed) {
            if (std::string csv = csvOf(part); !csv.empty()) {
                requireRoom(m_bytes += csv.size());
                found.push_back({name, std::move(csv), hidden});
            }
        }
        return found;
    }

private:
    [[noreturn]] void refuse(const std::string& cause) const
    {
        throw InputError(
            std::format("{}: the workbook cannot be read ({}). Save it again, or as CSV.",
                        printable(m_name), printable(cause)));
    }

    void requireRoom(std::size_t bytes) const
    {
        if (bytes > limits::wholeFileBytes) {
            refuse("it unpacks to more than the limit of 1 GiB");
        }
    }

    /// Each part is read once, and then freed.
    void readPart(const std::string& part, const XmlVisitor& visitor)
    {
        const auto stored = m_parts.extract(part);
        if (!stored) {
            refuse(part + " is missing");
        }
        try {
            readXml(cancellable(streamOf(std::move(stored.mapped())), m_progress), visitor);
        } catch (const XmlFault& fault) {
            refuse(part + ": " + fault.what());
        }
    }

    /// As each `holder` closes, `take` gets its stored value or its runs of text, without formulas
    /// and phonetic guides.
    void readTexts(const std::string& part, std::string_view holder,
                   const std::function<void(const XmlElement&)>& open,
                   const std::function<void(const std::string&)>& take)
    {
        std::string text;
        bool inText = false;
        bool inGuide = false;
        readPart(part, {[&](const XmlElement& element) {
                            inGuide |= element.name == "rPh";
                            inText = !inGuide && (element.name == "t" || element.name == "v");
                            if (element.name == holder) {
                                text.clear();
                            }
                            open(element);
                        },
                        [&](std::string_view element) {
                            inGuide &= element != "rPh";
                            inText = false;
                            if (element == holder) {
                                take(unescaped(text));
                            }
                        },
                        [&](std::string_view piece) { text += inText ? piece : ""; }});
    }

    void readStyles()
    {
        std::map<int, std::string> codes;
        bool inCellStyles = false;
        if (m_parts.contains("xl/styles.xml")) {
            readPart("xl/styles.xml", {[&](const XmlElement& element) {
                         const int id = numberOr0<int>(element["numFmtId"]);
                         inCellStyles = element.name == "cellXfs"
                                        || (inCellStyles && element.name != "cellStyleXfs");
                         if (element.name == "numFmt") {
                             codes[id] = element["formatCode"];
                         } else if (element.name == "xf" && inCellStyles) {
                             m_cellFormats.push_back(
                                 cellFormatOfFormat(id, QString::fromStdString(codes[id])));
                         }
                     }});
        }
    }

    [[nodiscard]] std::string numberCell(const std::string& stored, std::size_t style) const
    {
        const CellFormat shownAs =
            style < m_cellFormats.size() ? m_cellFormats[style] : CellFormat::Number;
        const auto value = parseNumber<double>(stored);
        if (!value || stored.size() > 300) {
            return stored;
        }
        if (shownAs == CellFormat::Number || !(*value >= 0 && *value < 130'000)) {
            // Spelled afresh, since 0.1 may be stored as 0.10000000000000001. But a long badge
            // number must keep its digits.
            return std::ranges::all_of(stored, isDigit) ? stored : spellNumber(*value);
        }
        const std::int64_t millis = std::llround(*value * 86'400'000);
        const std::int64_t seconds = millis / 1000;
        const std::string fraction = millis % 1000 == 0 ? "" : std::format(".{:03}", millis % 1000);
        // A full date may be shown as a time of day, and a time of day with a date's format.
        if (*value < (shownAs == CellFormat::Clock ? 4000 : 1)) {
            return std::format("{:02}:{:02}:{:02}{}", seconds / 3600, seconds / 60 % 60,
                               seconds % 60, fraction);
        }
        return describeClock(static_cast<double>(seconds - m_daysBefore1970 * 86'400)) + fraction;
    }

    [[nodiscard]] std::string cellText(const std::string& stored, std::string_view type,
                                       std::size_t style) const
    {
        if (type == "s" && !stored.empty()) {
            const std::size_t index = parseNumber<std::size_t>(trimmed(stored)).value_or(SIZE_MAX);
            if (index >= m_texts.size()) {
                refuse("a cell refers to a text that is missing");
            }
            return m_texts[index];
        }
        return type.empty() || type == "n" ? numberCell(stored, style) : stored;
    }

    [[nodiscard]] std::string csvOf(const std::string& part)
    {
        std::string csv;
        // Where the reading is, and how far the text has got. Both count from 1.
        std::pair<int, int> at{0, 0};
        std::pair<int, int> written{1, 1};
        std::string type;
        std::size_t style = 0;
        const auto open = [&](const XmlElement& element) {
            const std::string_view address = element["r"];
            if (element.name == "row") {
                at = {address.empty() ? std::min(at.first, mostSheetRows) + 1
                                      : numberOr0<int>(address),
                      0};
            } else if (element.name == "c") {
                int column = 0;
                for (const char letter : address.substr(0, 3)) {
                    column =
                        letter >= 'A' && letter <= 'Z' ? 26 * column + letter - 'A' + 1 : column;
                }
                const std::pair before =
                    std::exchange(at, {at.first, column > 0 ? column : at.second + 1});
                if (at <= before || at < written || at.first > mostSheetRows
                    || at.second > mostSheetColumns) {
                    refuse("its cells are out of order");
                }
                type = element["t"];
                style = numberOr0<std::size_t>(element["s"]);
            }
        };
        readTexts(part, "c", open, [&](const std::string& stored) {
            if (at.second == 0) {
                refuse("it has a row inside a cell");
            }
            if (const std::string text = cellText(stored, type, style); !text.empty()) {
                csv.append(at.first - written.first, '\n')
                    .append(at.second - (at.first == written.first ? written.second : 1), ',');
                csv += csvField(text);
                written = at;
                requireRoom(m_bytes + csv.size());
            }
        });
        return csv;
    }

    std::string m_name;
    const Progress& m_progress;
    std::size_t m_bytes = 0;
    std::map<std::string, std::string> m_parts;
    std::vector<std::string> m_texts;
    std::vector<CellFormat> m_cellFormats;
    std::int64_t m_daysBefore1970 = spreadsheetDayOf1970;
};

} // namespace

std::vector<SheetText> readWorkbook(const std::string& name, const std::string& bytes,
                                    const Progress& progress)
{
    return Workbook(name, bytes, progress).sheets();
}

} // namespace contactscope
