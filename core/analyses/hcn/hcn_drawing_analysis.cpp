#include "core/analyses/hcn/hcn_model.h"
#include "core/analyses/people_pictures.h"
#include "core/analyses/registry.h"
#include "core/analysis/comparison.h"
#include "core/graph/layout.h"

#include <format>

namespace contactscope {
namespace {

struct DrawingParams {
    ParamSpec stage{
        .key = "stage",
        .label = "Stage",
        .help = "The time that edges need, that each end offers within T, or that the two agree on",
        .kind = ParamKind::Choice,
        .initial = "agreed",
        .choices = {"needed", "offered", "agreed"}};
    ParamSpec layer{.key = "layer",
                    .label = "Only layer",
                    .help = "Draw only the edges of this attribute, by number",
                    .kind = ParamKind::Integer,
                    .unset = "all",
                    .least = 1,
                    .most = HcnConfig::mostAttributes};
    ParamSpec colour{.key = "colour",
                     .label = "Colour by",
                     .help = "Colour people by an attribute or by their detected community",
                     .kind = ParamKind::Choice,
                     .initial = "attribute",
                     .choices = {"attribute", "community"}};
    ParamSpec second{.key = "second-share",
                     .label = "Second T, as share",
                     .help = "Draw a second budget beside the first: the share of people for whom "
                             "it is enough, such as 0.2",
                     .kind = ParamKind::Real,
                     .unset = "none",
                     .most = 1};
};

Figure drawingOf(const HcnModel& model, const Request& request, const Progress& progress)
{
    const DrawingParams specs;
    const LayeredGraph& network = model.network();
    const HcnWeights& weights = model.weights;
    const std::vector<Pair>& edges = network.graph.edges;
    const std::string stage = specs.stage.text(request.params);
    const auto layer = model.layerIn(specs.layer, request.params);
    // One scale for all stages and budgets, so that they can be compared.
    const double widest = edges.empty() ? 1 : std::max(std::ranges::max(weights.needed), 1e-300);
    const auto widths = [&](PersonId Pair::* end) {
        return tabulate(edges.size(), [&](std::size_t e) {
            if (weights.needed[e] == 0) {
                return layer ? 0 : 1e-9;
            }
            const double need =
                layer ? weights.times[*layer] * static_cast<double>(network.inLayer(e, *layer))
                      : weights.needed[e];
            const double kept = stage == "offered" ? weights.scale[edges[e].*end]
                                                   : weights.agreed[e] / weights.needed[e];
            return need / widest * (stage == "needed" ? 1 : kept);
        });
    };
    NetworkDrawing drawing;
    drawing.places = model.structure->layout.get(progress, [&] {
        return share(forceLayout(network.graph, network.people.attributes[0].valueOf, progress));
    });
    const std::string thinned =
        setEdges(drawing, edges, widths(&Pair::source),
                 stage == "offered" ? widths(&Pair::target) : std::vector<double>{});
    drawing.people = model.peopleTable();
    Attribute colours =
        network.people.attributes[*model.layerIn(hcnParams().attribute, request.params)];
    if (specs.colour.text(request.params) == "community") {
        colours = {"community",
                   {},
                   detectCommunities(network.graph, weights.agreed, model.detection,
                                     progress.cancelOnly())};
        colours.values = tabulateText(std::ranges::max(colours.valueOf) + 1,
                                      [](auto i) { return std::to_string(i + 1); });
    }
    colourByAttribute(drawing, colours);
    if (stage != "offered") {
        drawing.marked = indices(network.graph.people);
        std::erase_if(drawing.marked, [&](PersonId person) {
            return stage == "needed" ? weights.scale[person] == 1 : !weights.isOverBudget(person);
        });
        drawing.markLabel = stage == "needed" ? "needs more than T" : "over T";
        drawing.markLabel += network.graph.people > 1000 ? " (marked when zoomed in)" : "";
    }
    return {
        "network",
        std::format("Time {}", stage),
        caption({model.caption(), layer ? "layer " + network.people.attributes[*layer].name : "",
                 "colour: " + colours.name, thinned}),
        "edges",
        drawing,
        "network"};
}

Report drawingReport(const Request& request, const Progress& progress, const Publish& /*publish*/)
{
    HcnModel model(request, progress.slice(0, 0.2));
    Report report;
    report.figures.push_back(drawingOf(model, request, progress.slice(0.2, 1)));
    if (const auto second = DrawingParams().second.real(request.params)) {
        model.config.budget.reset();
        model.config.budgetShare = *second;
        model.weights = weighHcn(model.network(), model.config);
        report.figures.emplace_back(drawingOf(model, request, progress.cancelOnly())).key +=
            "-second";
    }
    return report;
}

} // namespace

Analysis hcnDrawingAnalysis()
{
    const DrawingParams specs;
    return {"hcn-drawing",
            "HCN drawing",
            "",
            hcnParams().with({specs.stage, specs.layer, specs.colour, hcnParams().attribute,
                              specs.second, hcnParams().method, hcnParams().resolution}),
            drawingReport,
            false};
}

} // namespace contactscope
