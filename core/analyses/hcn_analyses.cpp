#include "core/analyses/comparison.h"
#include "core/analyses/hcn_model.h"
#include "core/analyses/people_pictures.h"
#include "core/analyses/registry.h"
#include "core/base/input_error.h"
#include "core/base/statistics.h"
#include "core/base/text.h"
#include "core/graph/layout.h"

#include <fmt/format.h>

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
    ParamSpec attribute{.key = "attribute",
                        .label = "Which attribute",
                        .help =
                            "The attribute, by number, that colours people and sorts the matrix",
                        .kind = ParamKind::Integer,
                        .initial = "1",
                        .least = 1,
                        .most = HcnConfig::mostAttributes};
    ParamSpec second{.key = "second-share",
                     .label = "Second T, as share",
                     .help = "Draw a second budget beside the first: the share of people for whom "
                             "it is enough, such as 0.2",
                     .kind = ParamKind::Real,
                     .unset = "none",
                     .most = 1};
};

std::optional<std::size_t> layerIn(const ParamSpec& spec, const Request& request,
                                   const HcnModel& model)
{
    const auto number = spec.integer(request.params);
    if (number > model.config.attributes.size()) {
        throw UsageError(fmt::format("{}: there are only {}.", spec.key,
                                     counted(model.config.attributes.size(), "attribute")));
    }
    return number ? std::optional{*number - 1} : std::nullopt;
}

Table hcnPeopleTable(const LayeredGraph& network, const HcnWeights& weights)
{
    std::vector<double> degrees(network.graph.people);
    for (const auto [i, j] : network.graph.edges) {
        ++degrees[i];
        ++degrees[j];
    }
    Table table{"people", "People", personColumns(network.people)};
    table.columns.insert(
        table.columns.end(),
        {{"degree", "Edges", Unit::Count, degrees},
         {"needed", "Time needed", Unit::Number, weights.neededStrength},
         {"scale", "Scale ν", Unit::Number, weights.scale},
         {"agreed", "Time agreed", Unit::Number, weights.agreedStrength},
         {"over_budget", "Over T", Unit::Count, tabulate(degrees.size(), [&](auto i) {
              return weights.isOverBudget(static_cast<PersonId>(i));
          })}});
    return table;
}

Report layersReport(const Request& request, const Progress& progress, const Publish& /*publish*/)
{
    const HcnModel model(request, progress);
    const LayeredGraph& network = model.network();
    const HcnWeights& weights = model.weights;
    const std::size_t layers = weights.times.size();
    const auto unlayered = static_cast<std::size_t>(std::ranges::count(network.layersOf, 0U));
    const auto enough = static_cast<double>(std::ranges::count(weights.scale, 1.0))
                        / static_cast<double>(network.graph.people);
    Report report;
    report.title = model.structure->name;
    report.headline =
        fmt::format("T = {} is enough for {} of the people. After the {} compromise, {} over it.",
                    describeNumber(weights.budget), describeShare(enough), model.config.compromise,
                    counted(weights.overBudget(), "person is", "people are"));
    report.summary = {countFact("people", "People", network.graph.people),
                      countFact("edges", "Edges", network.graph.edges.size()),
                      {"budget", "Budget T", Unit::Number, weights.budget},
                      countFact("over_budget", "Over budget", weights.overBudget()),
                      countFact("unweighted_edges", "", unlayered)};
    for (std::size_t k = 0; k < layers; ++k) {
        if (network.people.attributes[k].name != model.config.attributes[k].name) {
            report.headline +=
                fmt::format(" “{}” takes the time of “{}”.", network.people.attributes[k].name,
                            model.config.attributes[k].name);
        }
    }
    report.warnings = model.structure->warnings;
    if (unlayered > 0) {
        report.warnings.push_back(
            counted(unlayered, "edge joins", "edges join")
            + " people who share no attribute. The model gives those no weight.");
    }
    const auto edgesIn = [&](std::size_t k) {
        return std::ranges::count_if(network.layersOf,
                                     [&](std::uint64_t bits) { return ((bits >> k) & 1U) != 0; });
    };
    report.tables.push_back(
        {"layers",
         "Layers",
         {{"attribute", "Attribute",
           tabulateText(layers, [&](auto k) { return network.people.attributes[k].name; })},
          {"clusters", "Clusters", Unit::Count,
           tabulate(layers, [&](auto k) { return network.people.attributes[k].values.size(); })},
          {"edges", "Edges", Unit::Count, tabulate(layers, edgesIn)},
          {"time", "Time t", Unit::Number, weights.times},
          {"priority", "Priority W", Unit::Number, weights.priorities},
          {"weight", "Layer weight ω", Unit::Number, weights.layerWeights}}});
    return report;
}

Report listsReport(const Request& request, const Progress& progress, const Publish& /*publish*/)
{
    const HcnModel model(request, progress);
    const LayeredGraph& network = model.network();
    const HcnWeights& weights = model.weights;
    const std::vector<Pair>& edges = network.graph.edges;
    Table table{
        "edges",
        "Edges",
        {{"source", "From",
          tabulateText(edges.size(),
                       [&](auto e) { return network.people.labels[edges[e].source]; })},
         {"target", "To",
          tabulateText(edges.size(),
                       [&](auto e) { return network.people.labels[edges[e].target]; })},
         {"weight", "Agreed", Unit::Number, weights.agreed},
         {"needed", "Needed", Unit::Number, weights.needed},
         {"source_offer", "From offers", Unit::Number,
          tabulate(edges.size(),
                   [&](auto e) { return weights.needed[e] * weights.scale[edges[e].source]; })},
         {"target_offer", "To offers", Unit::Number, tabulate(edges.size(), [&](auto e) {
              return weights.needed[e] * weights.scale[edges[e].target];
          })}}};
    for (std::size_t k = 0; k < weights.times.size(); ++k) {
        table.columns.emplace_back(fmt::format("layer_{}", k + 1),
                                   "In " + network.people.attributes[k].name, Unit::Number,
                                   tabulate(edges.size(), [&](auto e) {
                                       return network.inLayer(e, k) ? weights.layerPart(e, k) : 0;
                                   }));
        progress.checkpoint();
    }
    if (!model.structure->observed.empty()) {
        table.columns.emplace_back("observed", "Observed", Unit::Seconds,
                                   model.structure->observed);
    }
    Report report;
    report.tables = {std::move(table), hcnPeopleTable(network, weights)};
    return report;
}

Figure drawingOf(const HcnModel& model, const Request& request, const Progress& progress)
{
    const DrawingParams specs;
    const LayeredGraph& network = model.network();
    const HcnWeights& weights = model.weights;
    const std::vector<Pair>& edges = network.graph.edges;
    const std::string stage = specs.stage.text(request.params);
    const auto layer = layerIn(specs.layer, request, model);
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
    drawing.people = hcnPeopleTable(network, weights);
    Attribute colours = network.people.attributes[*layerIn(specs.attribute, request, model)];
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
        fmt::format("Time {}", stage),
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

/// Adds a table and a chart with a histogram of each list.
Plot& addHistogram(Report& report, const HcnModel& model, const std::string& key,
                   const std::string& title, const Axis& axis, const char* counted,
                   const std::vector<std::pair<std::string, const std::vector<double>*>>& lists)
{
    double top = 1e-300;
    for (const auto& list : lists) {
        top = std::accumulate(list.second->begin(), list.second->end(), top,
                              [](double a, double b) { return std::max(a, b); });
    }
    const double width = axis.unit == Unit::Count ? std::ceil(top / 40) : top / 24;
    const std::size_t bins = static_cast<std::size_t>(std::lround(top / width)) + 1;
    Table table{key,
                title,
                {{"middle", "Middle of bin", Unit::Number,
                  tabulate(bins, [&](auto bin) { return static_cast<double>(bin) * width; })}}};
    Plot plot{axis, {counted, Unit::Count}, {}};
    for (const auto& [name, values] : lists) {
        std::vector<double> counts(bins);
        for (const double value : *values) {
            ++counts[static_cast<std::size_t>(std::lround(value / width))];
        }
        const Column& column = table.columns.emplace_back(
            name, counted + (lists.size() > 1 ? ", " + name : ""), Unit::Count, std::move(counts));
        plot.series.push_back(
            {.name = lists.size() > 1 ? name : "",
             .style = plot.series.empty() ? SeriesStyle::Bars : SeriesStyle::LinePoints,
             .x = table["middle"],
             .y = column,
             .look = plot.series.size(),
             .extent = width});
    }
    report.tables.push_back(table);
    return std::get<Plot>(
        report.figures.emplace_back(Figure{key, title, model.caption(), key, plot}).content);
}

void addMatrix(Report& report, const HcnModel& model, std::size_t leading)
{
    const PeopleAxis axis(model.network().people, leading);
    std::vector<double> cells(axis.rows() * axis.rows());
    for (std::size_t e = 0; e < model.weights.agreed.size(); ++e) {
        for (const Pair arc :
             {model.network().graph.edges[e], model.network().graph.edges[e].reversed()}) {
            cells[axis.cellOf(arc.source, arc.target)] += model.weights.agreed[e]
                                                          / axis.peopleIn[axis.rowOf[arc.source]]
                                                          / axis.peopleIn[axis.rowOf[arc.target]];
        }
    }
    std::ranges::replace(cells, 0.0, missing);
    report.figures.push_back({"matrix", "Weighted adjacency matrix",
                              caption({model.caption(), axis.note()}), "edges",
                              axis.heatMap(std::move(cells), "Person", "Person", {"Time agreed"})});
}

void addObservedComparison(Report& report, const HcnModel& model)
{
    const std::vector<double>& observed = model.structure->observed;
    const Table all{"observed",
                    "Predicted weight and observed contact time",
                    {{"predicted", "Predicted weight", Unit::Number, model.weights.agreed},
                     {"observed", "Observed", Unit::Seconds, observed}}};
    const Table& table =
        report.tables.emplace_back(all.withRows(all["predicted"].sortedRows(false)));
    report.summary.push_back({"rank_correlation", "Spearman, with observed", Unit::Number,
                              rankCorrelation(model.weights.agreed, observed)});
    report.figures.push_back(
        {"observed", "Predicted against observed", model.caption(), "observed",
         Plot{{"Predicted weight"},
              {"Observed contact time", Unit::Seconds, true},
              {{"", SeriesStyle::Points, table["predicted"], table["observed"]}}}});
}

Report statisticsReport(const Request& request, const Progress& progress, const Publish& publish)
{
    const HcnModel model(request, progress.slice(0, 0.2));
    const Graph& graph = model.network().graph;
    const HcnWeights& weights = model.weights;
    Report report;
    addMatrix(report, model, *layerIn(DrawingParams().attribute, request, model));
    if (!model.structure->observed.empty()) {
        addObservedComparison(report, model);
    }
    addHistogram(report, model, "strength", "Strength", {"Time per person"}, "People",
                 {{"agreed", &weights.agreedStrength}, {"needed", &weights.neededStrength}})
        .guides.push_back({"T", weights.budget, true});
    addHistogram(report, model, "weight", "Weight", {"Time agreed per edge"}, "Edges",
                 {{"count", &weights.agreed}});
    const Numbers degrees = hcnPeopleTable(model.network(), weights)["degree"].numbers;
    addHistogram(report, model, "degree", "Degree", {"Edges per person", Unit::Count}, "People",
                 {{"count", degrees.get()}});
    const auto measures = model.structure->measures.get(progress, [&] {
        publish(report);
        return std::make_shared<const std::pair<double, MeanDistance>>(
            meanClustering(graph, progress.cancelOnly()),
            meanDistance(graph, progress.slice(0.3, 1)));
    });
    report.summary.push_back({"clustering", "Clustering", Unit::Number, measures->first});
    report.summary.push_back(
        {"mean_path_length",
         measures->second.exact ? "Mean path length" : "Mean path length (sampled)", Unit::Number,
         measures->second.value});
    return report;
}

} // namespace

Analysis hcnAnalysis()
{
    return {"hcn",
            "Human Communication Network",
            "Generate an HCN, or weight a real network",
            hcnParams().with({}),
            layersReport,
            false};
}

Analysis hcnDrawingAnalysis()
{
    const DrawingParams specs;
    return {"hcn-drawing",
            "HCN drawing",
            "",
            hcnParams().with({specs.stage, specs.layer, specs.colour, specs.attribute, specs.second,
                              hcnParams().method, hcnParams().resolution}),
            drawingReport,
            false};
}

Analysis hcnStatisticsAnalysis()
{
    return {"hcn-statistics",
            "HCN statistics",
            "",
            hcnParams().with({DrawingParams().attribute}),
            statisticsReport,
            false};
}

Analysis hcnListsAnalysis()
{
    return {"hcn-lists", "HCN edges and people", "", hcnParams().with({}), listsReport, false};
}

} // namespace contactscope
