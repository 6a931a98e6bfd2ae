#include "core/io/gexf.h"

#include "core/base/text.h"
#include "core/io/records.h"
#include "core/io/roster.h"
#include "core/io/table_layout.h"

#include <QXmlStreamReader>
#include <fmt/format.h>

#include <map>
#include <set>

namespace contactscope {
namespace {

class GexfReader {
public:
    explicit GexfReader(const std::string& bytes) : m_xml(QByteArray::fromStdString(bytes)) {}

    TableSource read(const std::string& name)
    {
        while (!m_xml.atEnd()) {
            if (m_xml.readNext() == QXmlStreamReader::StartElement) {
                m_attributes = m_xml.attributes();
                open(m_xml.name());
            } else if (m_xml.isEndElement() && m_xml.name() == u"edge") {
                closeEdge();
            } else if (m_xml.isEndElement() && m_xml.name() == u"node") {
                m_inNode = false;
            }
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
        nameTheNodes();
        std::string csv = "start,end,source,target\n";
        for (const Spell& spell : m_spells) {
            csv += fmt::format("{},{},{},{}\n", csvField(spell.start), csvField(spell.end),
                               csvField(nameOf(spell.source)), csvField(nameOf(spell.target)));
        }
        for (std::vector<std::string>& values : m_roster.values) {
            values.resize(m_roster.attributeNames.size());
        }
        return {name, streamOf(std::move(csv)), true, m_directions.contains(true),
                std::make_shared<const Roster>(std::move(m_roster))};
    }

private:
    struct Spell {
        std::string source;
        std::string target;
        std::string start{};
        std::string end{};
    };

    [[nodiscard]] std::string value(const char* key, const char* otherKey = "") const
    {
        const QStringView text = m_attributes.value(key).isEmpty() ? m_attributes.value(otherKey)
                                                                   : m_attributes.value(key);
        return text.trimmed().toString().toStdString();
    }

    void open(QStringView element)
    {
        if (element == u"graph") {
            m_directedByDefault = value("defaultedgetype", "defaultedgestyle") == "directed";
        } else if (element == u"attributes") {
            m_inNodeAttributes = value("class") == "node" && value("mode") != "dynamic";
        } else if (element == u"attribute" && m_inNodeAttributes && m_columnOf.size() < 64
                   && m_columnOf.try_emplace(value("id"), m_columnOf.size()).second) {
            m_roster.attributeNames.push_back(value("title", "id"));
        } else if (element == u"node" && m_rowOf.try_emplace(value("id"), m_rowOf.size()).second) {
            m_roster.labels.push_back(value("label"));
            m_roster.values.emplace_back(m_columnOf.size());
            m_inNode = true;
        } else if (element == u"attvalue" && m_inNode && m_columnOf.contains(value("for", "id"))) {
            m_roster.values.back().resize(m_columnOf.size());
            m_roster.values.back()[m_columnOf[value("for", "id")]] = value("value");
        } else if (element == u"edge") {
            m_edge = {value("source"), value("target")};
            m_directions.insert(value("type").empty() ? m_directedByDefault
                                                      : value("type") == "directed");
            m_ownTimes = timesHere();
            m_spellsBefore = m_spells.size();
        } else if (m_edge && (element == u"spell" || element == u"slice")) {
            const std::vector<Spell> spells = timesHere();
            m_spells.insert(m_spells.end(), spells.begin(), spells.end());
        }
    }

    /// GEXF 1.3 also packs several into one attribute: "<[1, 2]; [5, 9]>".
    std::vector<Spell> timesHere()
    {
        std::vector<Spell> spells;
        const auto add = [&](const std::string& start, const std::string& end) {
            spells.push_back({m_edge->source, m_edge->target, start, end});
            m_anyTime = true;
        };
        const auto unbracketed = [&](const char* key, const char* otherKey = "") {
            std::string text = value(key, otherKey);
            std::erase_if(text, [](char c) {
                return std::string_view("<>[]()").find(c) != std::string_view::npos;
            });
            return text;
        };
        if (!(value("start", "startopen") + value("end", "endopen")).empty()) {
            add(value("start", "startopen"), value("end", "endopen"));
        }
        for (const std::string& time : split(unbracketed("timestamp", "timestamps"), ',')) {
            add(time, time);
        }
        for (const std::string& interval : split(unbracketed("intervals"), ';')) {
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
            m_ownTimes.resize(std::max<std::size_t>(m_ownTimes.size(), 1), *m_edge);
            m_spells.insert(m_spells.end(), m_ownTimes.begin(), m_ownTimes.end());
        }
        m_edge.reset();
    }

    void nameTheNodes()
    {
        const std::set<std::string> distinct(m_roster.labels.begin(), m_roster.labels.end());
        const auto declared = [&](const Spell& spell) {
            return m_rowOf.contains(spell.source) && m_rowOf.contains(spell.target);
        };
        if (distinct.size() < m_roster.labels.size() || distinct.contains("")
            || !std::ranges::all_of(m_spells, declared)) {
            for (const auto& [id, row] : m_rowOf) {
                m_roster.labels[row] = id;
            }
        }
    }

    [[nodiscard]] std::string nameOf(const std::string& id) const
    {
        const auto row = m_rowOf.find(id);
        return row == m_rowOf.end() ? id : m_roster.labels[row->second];
    }

    QXmlStreamReader m_xml;
    QXmlStreamAttributes m_attributes;
    Roster m_roster;
    std::map<std::string, std::size_t> m_columnOf;
    std::map<std::string, std::size_t> m_rowOf;
    std::vector<Spell> m_spells;
    std::optional<Spell> m_edge;
    std::vector<Spell> m_ownTimes;
    std::size_t m_spellsBefore = 0;
    std::set<bool> m_directions;
    bool m_directedByDefault = false;
    bool m_inNodeAttributes = false;
    bool m_inNode = false;
    bool m_anyTime = false;
};

} // namespace

TableSource readGexf(const std::string& name, const std::string& bytes)
{
    return GexfReader(bytes).read(name);
}

} // namespace contactscope
