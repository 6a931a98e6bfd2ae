#include "core/analyses/hcn/hcn_analyses.h"
#include "core/analyses/hcn/hcn_model.h"
#include "core/analyses/people_pictures.h"
#include "core/analysis/comparison.h"
#include "core/graph/layout.h"

#include <format>

namespace contactscope {
namespace {

Figure drawingOf(const HcnModel& model, const HcnDrawingSettings& settings,
                 const Progress& progress)
{
    const LayeredGraph& network = model.network();
    const HcnWeights& weights = model.weights;
    const std::vector<Pair>& edges = network.graph.edges;
    const HcnStage stage = settings.stage;
    const auto layer = settings.layer.transform(
        [&](std::size_t number) { return model.layerNumbered(number, "layer"); });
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
            const double kept = stage == HcnStage::Offered ? weights.scale[edges[e].*end]
                                                           : weights.agreed[e] / weights.needed[e];
            return need / widest * (stage == HcnStage::Needed ? 1 : kept);
        });
    };
    NetworkDrawing drawing;
    drawing.places = model.structure->layout.get(progress, [&] {
        return share(forceLayout(network.graph, network.people.attributes[0].valueOf, progress));
    });
    const std::string thinned =
        setEdges(drawing, edges, widths(&Pair::source),
                 stage == HcnStage::Offered ? widths(&Pair::target) : std::vector<double>{});
    drawing.people = model.peopleTable();
    Attribute colours =
        network.people.attributes[model.layerNumbered(settings.attribute, "attribute")];
    if (settings.colour == HcnColour::Community) {
        colours = {"community",
                   {},
                   detectCommunities(network.graph, weights.agreed,
                                     settings.communities.withSeed(model.config.seed),
                                     progress.cancelOnly())};
        colours.values = tabulateText(std::ranges::max(colours.valueOf) + 1,
                                      [](auto i) { return std::to_string(i + 1); });
    }
    colourByAttribute(drawing, colours);
    if (stage != HcnStage::Offered) {
        drawing.marked = indices(network.graph.people);
        std::erase_if(drawing.marked, [&](PersonId person) {
            return stage == HcnStage::Needed ? weights.scale[person] == 1
                                             : !weights.isOverBudget(person);
        });
        drawing.markLabel = stage == HcnStage::Needed ? "needs more than T" : "over T";
        drawing.markLabel += network.graph.people > 1000 ? " (marked when zoomed in)" : "";
    }
    return {
        "network",
        std::format("Time {}", nameOf(stage)),
        caption({model.caption(), layer ? "layer " + network.people.attributes[*layer].name : "",
                 "colour: " + colours.name, thinned}),
        "edges",
        drawing,
        "network"};
}

Report drawingReport(const Request& request, const HcnDrawingSettings& settings,
                     const Progress& progress, const Publisher& /*publisher*/)
{
    HcnModel model(request, progress.slice(0, 0.2));
    Report report;
    report.figures.push_back(drawingOf(model, settings, progress.slice(0.2, 1)));
    if (settings.secondShare) {
        model.config.budget.reset();
        model.config.budgetShare = *settings.secondShare;
        model.weights = weighHcn(model.network(), model.config);
        report.figures.emplace_back(drawingOf(model, settings, progress.cancelOnly())).key +=
            "-second";
    }
    return report;
}

} // namespace

const Analysis& hcnDrawingAnalysis()
{
    static const Analysis analysis = ofHcn("hcn-drawing", "HCN drawing", "", drawingReport);
    return analysis;
}

} // namespace contactscope
