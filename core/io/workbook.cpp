#include "core/io/workbook.h"

#include "core/base/duration.h"
#include "core/base/text.h"
#include "core/io/limits.h"
#include "core/io/records.h"
#include "core/io/unpack.h"

#include <QRegularExpression>
#include <QXmlStreamReader>
#include <fmt/format.h>

#include <cmath>
#include <map>

namespace contactscope {
namespace {

constexpr int mostSheetRows = 1'048'576;
constexpr int mostSheetColumns = 16'384;

enum class CellLook { Number, Date, Clock };

CellLook lookOfFormat(int id, QString code)
{
    static const QRegularExpression literals(R"("[^"]*"|\\.|\[(?![hms]+\])[^\]]*\]|general)");
    code = code.toLower().remove(literals);
    if ((id >= 14 && id <= 17) || id == 22 || code.contains('y') || code.contains('d')) {
        return CellLook::Date;
    }
    return (id >= 18 && id <= 21) || (id >= 45 && id <= 47) || code.contains('h')
                   || code.contains('s')
               ? CellLook::Clock
               : CellLook::Number;
}

/// Read with Qt's XML parser and not with orcus, whose version 0.17 finds no cells in the files
/// that pandas and openpyxl write.
class Workbook {
public:
    Workbook(std::string name, const std::string& bytes) : m_name(std::move(name))
    {
        forEachMemberOf(m_name, bytes, [&](const std::string& member, const ByteStream& stream) {
            const std::string part = readAll(member, stream);
            requireRoom(m_bytes += part.size());
            m_parts[member.substr(std::min(m_name.size() + 1, member.size()))] =
                QByteArray::fromStdString(part);
        });
        readStyles();
        if (m_parts.contains("xl/sharedStrings.xml")) {
            forEachElement("xl/sharedStrings.xml", [&](QXmlStreamReader& xml) {
                if (xml.name() == u"si") {
                    m_texts.push_back(textWithin(xml));
                }
            });
        }
    }

    std::vector<SheetText> sheets()
    {
        std::map<QString, QString> partOf;
        forEachElement("xl/_rels/workbook.xml.rels", [&](QXmlStreamReader& xml) {
            const QString target = xml.attributes().value("Target").toString();
            partOf[xml.attributes().value("Id").toString()] =
                target.startsWith('/') ? target.mid(1) : "xl/" + target;
        });
        std::vector<SheetText> found;
        forEachElement("xl/workbook.xml", [&](QXmlStreamReader& xml) {
            for (const QXmlStreamAttribute& attribute : xml.attributes()) {
                if (attribute.name() == u"date1904"
                    && (attribute.value() == u"1" || attribute.value() == u"true")) {
                    m_daysBefore1970 = 24'107;
                } else if (xml.name() == u"sheet" && attribute.name() == u"id") {
                    found.push_back({xml.attributes().value("name").toString().toStdString(),
                                     csvOf(partOf[attribute.value().toString()].toStdString())});
                    requireRoom(m_bytes += found.back().csv.size());
                }
            }
        });
        std::erase_if(found, [](const SheetText& sheet) { return sheet.csv.empty(); });
        return found;
    }

private:
    [[noreturn]] void refuse(const std::string& cause) const
    {
        throw InputError(
            fmt::format("{}: the workbook cannot be read ({}). Save it again, or as CSV.",
                        printable(m_name), printable(cause)));
    }

    void requireRoom(std::size_t bytes) const
    {
        if (bytes > limits::wholeFileBytes) {
            refuse("it unpacks to more than the limit of 1 GiB");
        }
    }

    void forEachElement(const std::string& part,
                        const std::function<void(QXmlStreamReader&)>& visit) const
    {
        if (!m_parts.contains(part)) {
            refuse(part + " is missing");
        }
        QXmlStreamReader xml(m_parts.at(part));
        while (!xml.atEnd()) {
            if (xml.readNext() == QXmlStreamReader::StartElement) {
                visit(xml);
            }
        }
        if (xml.hasError()) {
            refuse(part + ": " + xml.errorString().toStdString());
        }
    }

    /// The stored value or the runs of text in this element, without formulas and phonetic guides.
    static std::string textWithin(QXmlStreamReader& xml)
    {
        QString text;
        for (int depth = 1; depth > 0 && !xml.atEnd();) {
            if (!xml.readNextStartElement()) {
                --depth;
            } else if (xml.name() == u"t" || xml.name() == u"v") {
                text += xml.readElementText();
            } else if (xml.name() == u"r" || xml.name() == u"is") {
                ++depth;
            } else {
                xml.skipCurrentElement();
            }
        }
        return text.toStdString();
    }

    void readStyles()
    {
        std::map<int, QString> codes;
        bool inCellStyles = false;
        if (m_parts.contains("xl/styles.xml")) {
            forEachElement("xl/styles.xml", [&](QXmlStreamReader& xml) {
                const int id = xml.attributes().value("numFmtId").toInt();
                inCellStyles =
                    xml.name() == u"cellXfs" || (inCellStyles && xml.name() != u"cellStyleXfs");
                if (xml.name() == u"numFmt") {
                    codes[id] = xml.attributes().value("formatCode").toString();
                } else if (xml.name() == u"xf" && inCellStyles) {
                    m_looks.push_back(lookOfFormat(id, codes[id]));
                }
            });
        }
    }

    [[nodiscard]] std::string spellNumber(const std::string& stored, std::size_t style) const
    {
        const CellLook look = style < m_looks.size() ? m_looks[style] : CellLook::Number;
        const auto value = parseNumber<double>(stored);
        if (!value || stored.size() > 300) {
            return stored;
        }
        if (look == CellLook::Number || !(*value >= 0 && *value < 130'000)) {
            // 0.1 may be stored as 0.10000000000000001, but a long badge number must keep its
            // digits.
            return std::ranges::all_of(stored, isDigit) ? stored : fmt::to_string(*value);
        }
        const std::int64_t millis = std::llround(*value * 86'400'000);
        const std::int64_t seconds = millis / 1000;
        const std::string fraction = millis % 1000 == 0 ? "" : fmt::format(".{:03}", millis % 1000);
        // A full date may be shown as a time of day, and a time of day with a date's format.
        if (*value < (look == CellLook::Clock ? 4000 : 1)) {
            return fmt::format("{:02}:{:02}:{:02}{}", seconds / 3600, seconds / 60 % 60,
                               seconds % 60, fraction);
        }
        return describeClock(static_cast<double>(seconds - m_daysBefore1970 * 86'400)) + fraction;
    }

    std::string cellText(QXmlStreamReader& xml) const
    {
        const QString type = xml.attributes().value("t").toString();
        const std::size_t style = xml.attributes().value("s").toUInt();
        std::string stored = textWithin(xml);
        if (type == "s" && !stored.empty()) {
            const std::size_t index = parseNumber<std::size_t>(stored).value_or(SIZE_MAX);
            if (index >= m_texts.size()) {
                refuse("a cell refers to a text that is missing");
            }
            return m_texts[index];
        }
        return type.isEmpty() || type == "n" ? spellNumber(stored, style) : stored;
    }

    [[nodiscard]] std::string csvOf(const std::string& part) const
    {
        std::string csv;
        // Where the reading is, and how far the text has got. Both count from 1.
        std::pair<int, int> at{0, 0};
        std::pair<int, int> written{1, 1};
        forEachElement(part, [&](QXmlStreamReader& xml) {
            const QString address = xml.attributes().value("r").toString();
            if (xml.name() == u"row") {
                at = {address.isEmpty() ? std::min(at.first, mostSheetRows) + 1 : address.toInt(),
                      0};
            } else if (xml.name() == u"c") {
                int column = 0;
                for (const QChar letter : address.left(3)) {
                    column = letter >= 'A' && letter <= 'Z'
                                 ? 26 * column + letter.unicode() - 'A' + 1
                                 : column;
                }
                const std::pair before =
                    std::exchange(at, {at.first, column > 0 ? column : at.second + 1});
                if (at <= before || at < written || at.first > mostSheetRows
                    || at.second > mostSheetColumns) {
                    refuse("its cells are out of order");
                }
                if (const std::string text = cellText(xml); !text.empty()) {
                    csv.append(at.first - written.first, '\n')
                        .append(at.second - (at.first == written.first ? written.second : 1), ',');
                    csv += csvField(text);
                    written = at;
                    requireRoom(m_bytes + csv.size());
                }
            }
        });
        return csv;
    }

    std::string m_name;
    std::size_t m_bytes = 0;
    std::map<std::string, QByteArray> m_parts;
    std::vector<std::string> m_texts;
    std::vector<CellLook> m_looks;
    std::int64_t m_daysBefore1970 = 25'569;
};

} // namespace

std::vector<SheetText> readWorkbook(const std::string& name, const std::string& bytes)
{
    return Workbook(name, bytes).sheets();
}

} // namespace contactscope
