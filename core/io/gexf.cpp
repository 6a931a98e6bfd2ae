#include "core/io/gexf.h"

#include "core/base/text.h"
#include "core/contacts/timeline.h"
#include "core/io/label_table.h"
#include "core/io/records.h"
#include "core/io/roster.h"
#include "core/io/table_layout.h"

#include <QXmlStreamReader>
#include <fmt/format.h>

#include <deque>
#include <map>
#include <set>

namespace contactscope {
namespace {

using namespace Qt::StringLiterals;

class GexfReader {
public:
    TableSource read(const std::string& name, const ByteStream& bytes)
    {
        std::size_t total = 0;
        for (std::vector<char> block(streamBlockBytes); wantsMore();) {
            const std::size_t count = bytes(block);
            if (count == 0) {
                break;
            }
            requireWithinWholeFileLimit(name, total += count);
            m_xml.addData(QByteArray(block.data(), static_cast<qsizetype>(count)));
            // Qt reads an unfinished comment again from its start, so a long one needs larger
            // blocks.
            block.resize(readWhatIsThere() ? streamBlockBytes : 2 * block.size());
        }
        if (m_xml.hasError()) {
            throw InputError(fmt::format("{}:{}: the GEXF is damaged or cut short ({})",
                                         printable(name), m_xml.lineNumber(),
                                         printable(m_xml.errorString().toStdString())));
        }
        if (!m_anyTime) {
            throw NotAContactTable(
                printable(name)
                + ": the graph's edges have no times. Only dynamic GEXF holds contacts.");
        }
        if (m_directions.size() > 1) {
            throw InputError(
                printable(name)
                + ": some edges are directed and others are not. Make them all one kind.");
        }
        std::string csv = spellsAsCsv(nameTheNodes());
        for (std::vector<std::string>& values : m_roster.values) {
            values.resize(m_roster.attributeNames.size());
        }
        return {name, streamOf(std::move(csv)), true, m_directions.contains(true),
                std::make_shared<const Roster>(std::move(m_roster))};
    }

private:
    /// Its ends are numbered by m_ids.
    struct Spell {
        Pair edge;
        /// How much of m_times is its own.
        std::uint32_t timesLength;
    };

    [[nodiscard]] bool wantsMore() const
    {
        return !m_xml.hasError() || m_xml.error() == QXmlStreamReader::PrematureEndOfDocumentError;
    }

    /// False if that was not even one token.
    bool readWhatIsThere()
    {
        bool any = false;
        do {
            if (m_xml.readNext() == QXmlStreamReader::StartElement) {
                m_attributes = m_xml.attributes();
                open(m_xml.name());
                m_attributes = {};
            } else if (m_xml.isEndElement() && m_xml.name() == u"edge") {
                closeEdge();
            } else if (m_xml.isEndElement() && m_xml.name() == u"node") {
                m_inNode = false;
            }
            any |= !m_xml.hasError();
        } while (!m_xml.atEnd());
        return any;
    }

    [[nodiscard]] std::string value(QLatin1String key, QLatin1String otherKey = {}) const
    {
        QStringView text = m_attributes.value(key);
        text = text.isEmpty() && !otherKey.isEmpty() ? m_attributes.value(otherKey) : text;
        return text.isEmpty() ? std::string{} : text.trimmed().toUtf8().toStdString();
    }

    /// Marked, because the table holds no empty label.
    PersonId numberOf(const std::string& id) { return m_ids.idOf('#' + id); }

    void open(QStringView element)
    {
        if (element == u"graph") {
            m_directedByDefault = value("defaultedgetype"_L1, "defaultedgestyle"_L1) == "directed";
        } else if (element == u"attributes") {
            m_inNodeAttributes = value("class"_L1) == "node" && value("mode"_L1) != "dynamic";
        } else if (element == u"attribute" && m_inNodeAttributes && m_columnOf.size() < 64
                   && m_columnOf.try_emplace(value("id"_L1), m_columnOf.size()).second) {
            m_roster.attributeNames.push_back(value("title"_L1, "id"_L1));
        } else if (element == u"node"
                   && m_rowOf.try_emplace(value("id"_L1), m_rowOf.size()).second) {
            m_roster.labels.push_back(value("label"_L1));
            m_roster.values.emplace_back(m_columnOf.size());
            m_inNode = true;
        } else if (element == u"attvalue" && m_inNode
                   && m_columnOf.contains(value("for"_L1, "id"_L1))) {
            m_roster.values.back().resize(m_columnOf.size());
            m_roster.values.back()[m_columnOf[value("for"_L1, "id"_L1)]] = value("value"_L1);
        } else if (element == u"edge") {
            m_edge = {numberOf(value("source"_L1)), numberOf(value("target"_L1))};
            m_directions.insert(value("type"_L1).empty() ? m_directedByDefault
                                                         : value("type"_L1) == "directed");
            m_ownTimes = timesHere();
            m_spellsBefore = m_spells.size();
        } else if (m_edge && (element == u"spell" || element == u"slice")) {
            addSpells(timesHere());
        }
    }

    void addSpells(const std::vector<std::string>& times)
    {
        for (const std::string& startAndEnd : times) {
            m_spells.push_back({*m_edge, static_cast<std::uint32_t>(startAndEnd.size())});
            m_times += startAndEnd;
        }
    }

    /// Each is two CSV fields. GEXF 1.3 also packs several into one attribute: "<[1, 2]; [5, 9]>".
    std::vector<std::string> timesHere()
    {
        std::vector<std::string> spells;
        const auto add = [&](const std::string& start, const std::string& end) {
            spells.push_back(csvField(start) + ',' + csvField(end));
            m_anyTime = true;
        };
        const auto unbracketed = [&](QLatin1String key, QLatin1String otherKey = {}) {
            std::string text = value(key, otherKey);
            std::erase_if(text, [](char c) {
                return std::string_view("<>[]()").find(c) != std::string_view::npos;
            });
            return text;
        };
        if (!(value("start"_L1, "startopen"_L1) + value("end"_L1, "endopen"_L1)).empty()) {
            add(value("start"_L1, "startopen"_L1), value("end"_L1, "endopen"_L1));
        }
        for (const std::string& time : split(unbracketed("timestamp"_L1, "timestamps"_L1), ',')) {
            add(time, time);
        }
        for (const std::string& interval : split(unbracketed("intervals"_L1), ';')) {
            std::vector<std::string> ends = split(interval, ',');
            ends.resize(2);
            add(ends[0], ends[1]);
        }
        return spells;
    }

    /// An edge's own start and end only bound its spells. With neither, it is a row with no time.
    void closeEdge()
    {
        if (m_edge && m_spells.size() == m_spellsBefore) {
            m_ownTimes.resize(std::max<std::size_t>(m_ownTimes.size(), 1), ",");
            addSpells(m_ownTimes);
        }
        m_edge.reset();
    }

    /// Returns the CSV field for each of m_ids.
    std::vector<std::string> nameTheNodes()
    {
        const std::set<std::string> distinct(m_roster.labels.begin(), m_roster.labels.end());
        const auto declared = [&](const std::string& id) { return m_rowOf.contains(id.substr(1)); };
        if (distinct.size() < m_roster.labels.size() || distinct.contains("")
            || !std::ranges::all_of(m_ids.labels(), declared)) {
            for (const auto& [id, row] : m_rowOf) {
                m_roster.labels[row] = id;
            }
        }
        std::vector<std::string> fields;
        fields.reserve(m_ids.labels().size());
        for (const std::string& id : m_ids.labels()) {
            const auto row = m_rowOf.find(id.substr(1));
            fields.push_back(
                csvField(row == m_rowOf.end() ? id.substr(1) : m_roster.labels[row->second]));
        }
        return fields;
    }

    [[nodiscard]] std::string spellsAsCsv(const std::vector<std::string>& names) const
    {
        std::string csv = "start,end,source,target\n";
        std::size_t at = 0;
        for (const auto [edge, length] : m_spells) {
            fmt::format_to(std::back_inserter(csv), "{},{},{}\n",
                           std::string_view(m_times).substr(at, length), names[edge.source],
                           names[edge.target]);
            at += length;
        }
        return csv;
    }

    QXmlStreamReader m_xml;
    QXmlStreamAttributes m_attributes;
    Roster m_roster;
    std::map<std::string, std::size_t> m_columnOf;
    std::map<std::string, std::size_t> m_rowOf;
    LabelTable m_ids;
    std::deque<Spell> m_spells;
    std::string m_times;
    std::optional<Pair> m_edge;
    std::vector<std::string> m_ownTimes;
    std::size_t m_spellsBefore = 0;
    std::set<bool> m_directions;
    bool m_directedByDefault = false;
    bool m_inNodeAttributes = false;
    bool m_inNode = false;
    bool m_anyTime = false;
};

} // namespace

TableSource readGexf(const std::string& name, const ByteStream& bytes)
{
    return GexfReader().read(name, bytes);
}

} // namespace contactscope
