#include "core/analyses/contact_drawing.h"

#include "core/activity/person_totals.h"
#include "core/analyses/outbreak/rankings.h"
#include "core/analyses/people_pictures.h"
#include "core/base/input_error.h"
#include "core/contacts/aggregated_graph.h"
#include "core/graph/layout.h"
#include "core/graph/ranked_edge.h"
#include "core/settings/names.h"

namespace contactscope {
namespace {

/// With more edges, only each person's strongest few shape the layout, to save time.
constexpr std::size_t mostEdgesLaidOut = 1'000'000;

/// Their positions, ascending.
std::vector<std::uint32_t> edgesToLayOut(const AggregatedGraph& graph, std::size_t people,
                                         const Progress& progress)
{
    if (graph.edges.size() <= mostEdgesLaidOut) {
        return indices(graph.edges.size());
    }
    // The weakest comes first.
    std::vector<std::array<RankedEdge, 3>> strongest(people);
    Pacer pacer(progress, graph.edges.size());
    for (std::uint32_t edge = 0; edge < graph.edges.size(); ++edge) {
        const auto tie = RankedEdge::of(edge, graph.contactCounts[edge]);
        for (const PersonId person : {graph.edges[edge].source, graph.edges[edge].target}) {
            if (auto& own = strongest[person]; tie > own[0]) {
                own[0] = tie;
                std::ranges::sort(own);
            }
        }
        pacer.advance();
    }
    std::vector<bool> isKept(graph.edges.size());
    for (const RankedEdge& tie : strongest | std::views::join) {
        if (tie.strength > 0) {
            isKept[tie.edge] = true;
        }
    }
    return std::views::iota(0U, static_cast<std::uint32_t>(isKept.size()))
           | std::views::filter([&](std::uint32_t edge) { return isKept[edge]; })
           | std::ranges::to<std::vector>();
}

/// Of the whole recording, so that people stay put as time passes.
struct ContactLayout {
    ContactLayout(const ContactNetwork& network, const Progress& progress)
    {
        const auto& aggregated = network.index<AggregatedGraph>(progress.cancelOnly());
        const std::vector<std::uint32_t> kept =
            edgesToLayOut(aggregated, network.personCount(), progress.cancelOnly());
        const Graph listed{network.personCount(), picked(aggregated.edges, kept)};
        Graph graph = listed;
        std::ranges::transform(graph.edges, graph.edges.begin(), &Pair::ascending);
        sortDistinctPairs(graph.edges);
        const auto& attributes = network.people().attributes;
        const bool hasGroups =
            !attributes.empty() && attributes[0].values.size() * 3 < graph.people;

        Partition groups = hasGroups ? attributes[0].valueOf : Partition{};
        if (!hasGroups && graph.people > 500) {
            const std::vector<double> weights(std::from_range,
                                              picked(aggregated.contactCounts, kept));
            groups = detectCommunities(listed, weights,
                                       {.rounds = kept.size() < aggregated.edges.size() ? 1 : 3},
                                       progress.cancelOnly());
        }
        places = share(forceLayout(graph, groups, progress));
    }

    SharedList<Point> places;
};

const std::vector<std::string> measureNames{"partners", "minutes", "closeness", "betweenness"};

/// Kept, since every frame of a film has it.
struct PersonTable {
    PersonTable(const ContactNetwork& network, const Progress& /*progress*/)
        : table{"people", "People", personColumns(network.people())}
    {
    }

    Table table;
};

/// For the most recent grouping.
struct GroupLayout {

    Latest<Partition, std::vector<Point>> places;
};

SharedList<Point> placesFor(const Context& context, Arrangement layout, const Progress& progress)
{
    const ContactNetwork& network = context.unsplit;
    if (layout == Arrangement::Force) {
        return network.index<ContactLayout>(progress).places;
    }
    const Context whole{context.dataset,   network,  network,
                        context.selection, progress, context.publisher};
    const Grouping groups(whole.groups(), network.personCount());
    return network.index<GroupLayout>().places.get(groups.groupOf, progress, [&] {
        return share(groupLayout(groups.groupOf, network.index<PersonTotals>(progress).partners));
    });
}

/// Empty for the name of an attribute, which wins over that of a measure.
std::optional<Column> measureNamed(const std::string& name, const ContactNetwork& network,
                                   const Progress& progress)
{
    if (std::ranges::contains(network.people().attributes, name, &Attribute::name)
        || !std::ranges::contains(measureNames, name)) {
        return std::nullopt;
    }
    const auto column = [&](const std::vector<double>& values) {
        return Column("measure_" + name, capitalised(name), Unit::Number, values);
    };
    if (name == "closeness") {
        return column(affordableCloseness(network, progress));
    }
    if (name == "betweenness") {
        return column(affordableBetweenness(network, progress));
    }
    const auto& totals = network.index<PersonTotals>(progress);
    return column(name == "partners" ? totals.partners : totals.minutes);
}

Numbers sizesBy(const std::string& name, const ContactNetwork& network, const Progress& progress)
{
    std::vector<double> values;
    if (const std::optional<Column> measure = measureNamed(name, network, progress)) {
        values = *measure->numbers;
    } else {
        const Attribute& attribute = attributeNamed(name, network.people());
        values = tabulate(network.personCount(), [&](auto person) {
            return parseNumber<double>(attribute.textOf(static_cast<PersonId>(person))).value_or(0);
        });
    }
    std::ranges::replace_if(
        values, [](double value) { return !std::isfinite(value) || value < 0; }, 0);
    const double greatest = std::ranges::max(values);
    if (greatest == 0 && !std::ranges::contains(measureNames, name)) {
        throw UsageError("size-by: " + inQuotes(name)
                         + " holds no numbers above zero. Colour by it instead.");
    }
    return share(tabulate(
        values.size(), [&](auto person) { return greatest > 0 ? values[person] / greatest : 0; }));
}

} // namespace

const Fields<DrawingSettings>& DrawingSettings::fields()
{
    static const Fields<DrawingSettings> table(
        field("colour-by", &DrawingSettings::colourBy, "Colour by",
              "An attribute, or one of partners, minutes, closeness and betweenness")
            .offering(measureNames)
            .unsetMeans("group"),
        field("size-by", &DrawingSettings::sizeBy, "Size by",
              "A numeric attribute, or one of partners, minutes, closeness and betweenness")
            .offering(measureNames)
            .unsetMeans("nothing"),
        field("layout", &DrawingSettings::layout, "Layout",
              "force draws those who meet near each other. groups gives each group a disc, with "
              "its best connected in the middle"),
        field("names", &DrawingSettings::names, "Names",
              "Whose names are written, as far as they fit")
            .folded());
    return table;
}

NetworkDrawing drawingOfPeople(const Context& context, const DrawingSettings& settings,
                               const Progress& progress)
{
    const ContactNetwork& network = context.network;
    const SharedList<Point> places = placesFor(context, settings.layout, progress);
    NetworkDrawing drawing;
    drawing.places =
        &network == &context.unsplit
            ? places
            : share(picked(*places, idsWithin(context.unsplit.people(), network.people())));
    drawing.people = network.index<PersonTable>().table;
    drawing.names = settings.names;
    const std::optional<Column> measure =
        measureNamed(settings.colourBy, network, progress.cancelOnly());
    if (const auto groups = measure || settings.colourBy.empty()
                                ? context.groups()
                                : context.groupsBy({settings.colourBy})) {
        colourByAttribute(drawing, *groups);
    }
    if (measure) {
        drawing.shades = drawing.people.columns.emplace_back(*measure).numbers;
        drawing.shadeScale = {measure->label};
    }
    if (!settings.sizeBy.empty()) {
        drawing.sizes = sizesBy(settings.sizeBy, network, progress.cancelOnly());
    }
    return drawing;
}

} // namespace contactscope
