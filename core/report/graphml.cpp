#include "core/report/graphml.h"

#include "core/base/text.h"

#include <format>
#include <iterator>

namespace contactscope {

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
