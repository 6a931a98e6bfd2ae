#include "core/io/graph_files.h"

#include "core/base/text.h"
#include "core/io/column_names.h"
#include "core/io/roster.h"

#include <format>

namespace contactscope {

LayeredGraph readAttributedGraph(const std::string& edgePath, const std::string& rosterPath,
                                 std::vector<std::string>& warnings)
{
    std::vector<TextRow> rows = readSmallTable(edgePath, "");
    const std::vector<TwinColumns> twins = twinColumns(rows[0].cells);
    // "1 2" and "a b" would pass for headers, so one must also name nobody in the rows below.
    const auto named = std::ranges::find_if(twins, [&](const TwinColumns& pair) {
        const std::string_view word = rows[0].cell(pair.first);
        const auto mentions = [&](const TextRow& row) {
            return row.cell(pair.first) == word || row.cell(pair.second) == word;
        };
        return namesPerson(pair.stem) && !isDigit(word[0])
               && (word.size() > 1 || rows.back().cell(pair.first).find_first_of("0123456789") == 0)
               && std::none_of(rows.begin() + 1, rows.end(), mentions);
    });
    const TwinColumns ends = named == twins.end() ? TwinColumns{0, 1, ""} : *named;
    rows.erase(rows.begin(), rows.begin() + (named == twins.end() ? 0 : 1));
    for (const TextRow& row : rows) {
        if (row.cell(ends.first).empty() || row.cell(ends.second).empty()) {
            throw InputError(
                std::format("{}:{}: expected two people.", printable(edgePath), row.line));
        }
    }
    if (rows.empty()) {
        throw InputError(printable(edgePath) + ": there is a header, but no edges.");
    }
    LayeredGraph network;
    std::vector<std::string>& labels = network.people.labels;
    for (const TextRow& row : rows) {
        labels.insert(labels.end(), {row.cells[ends.first], row.cells[ends.second]});
    }
    std::ranges::sort(labels, labelBefore);
    labels.erase(std::ranges::unique(labels).begin(), labels.end());
    warnings = applyRoster(readRoster(rosterPath, "", network.people), network.people);

    std::vector<Pair>& edges = network.graph.edges;
    network.graph.people = labels.size();
    for (const TextRow& row : rows) {
        const Pair edge = Pair{*network.people.find(row.cell(ends.first)),
                               *network.people.find(row.cell(ends.second))}
                              .ascending();
        if (edge.source != edge.target) {
            edges.push_back(edge);
        }
    }
    sortDistinctPairs(edges);
    if (edges.size() < rows.size()) {
        warnings.push_back(std::format("Of {} in the edge list, {} were repeats or loops.",
                                       counted(rows.size(), "row"), rows.size() - edges.size()));
    }
    return network;
}

std::string toGraphMl(const LayeredGraph& network, const HcnWeights& weights)
{
    std::string xml = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<graphml "
                      "xmlns=\"http://graphml.graphdrawing.org/xmlns\">\n";
    const auto out = std::back_inserter(xml);
    const auto declare = [&](const std::string& id, const char* owner, const std::string& name,
                             const char* type) {
        std::format_to(out, "<key id=\"{}\" for=\"{}\" attr.name=\"{}\" attr.type=\"{}\"/>\n", id,
                       owner, escapeMarkup(name), type);
    };
    const auto& attributes = network.people.attributes;
    declare("label", "node", "label", "string");
    declare("strength", "node", "strength", "double");
    declare("over", "node", "over_budget", "boolean");
    declare("weight", "edge", "weight", "double");
    declare("needed", "edge", "needed", "double");
    for (std::size_t k = 0; k < attributes.size(); ++k) {
        declare(std::format("a{}", k), "node", attributes[k].name, "string");
        declare(std::format("l{}", k), "edge", "weight: " + attributes[k].name, "double");
    }
    xml += "<graph edgedefault=\"undirected\">\n";
    for (PersonId person = 0; person < network.graph.people; ++person) {
        std::format_to(
            out,
            R"(<node id="n{}"><data key="label">{}</data><data key="strength">{}</data><data key="over">{}</data>)",
            person, escapeMarkup(network.people.labels[person]), weights.agreedStrength[person],
            weights.isOverBudget(person));
        for (std::size_t k = 0; k < attributes.size(); ++k) {
            std::format_to(out, R"(<data key="a{}">{}</data>)", k,
                           escapeMarkup(attributes[k].textOf(person)));
        }
        xml += "</node>\n";
    }
    for (std::size_t e = 0; e < network.graph.edges.size(); ++e) {
        std::format_to(
            out,
            R"(<edge source="n{}" target="n{}"><data key="weight">{}</data><data key="needed">{}</data>)",
            network.graph.edges[e].source, network.graph.edges[e].target, weights.agreed[e],
            weights.needed[e]);
        for (std::size_t k = 0; k < attributes.size(); ++k) {
            if (network.inLayer(e, k)) {
                std::format_to(out, R"(<data key="l{}">{}</data>)", k, weights.layerPart(e, k));
            }
        }
        xml += "</edge>\n";
    }
    xml += "</graph>\n</graphml>\n";
    return xml;
}

} // namespace contactscope
