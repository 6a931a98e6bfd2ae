#include "core/analyses/people_analyses.h"

#include "core/analyses/common.h"
#include "core/analyses/people_pictures.h"
#include "core/analysis/comparison.h"
#include "core/base/input_error.h"
#include "core/base/statistics.h"
#include "core/base/text.h"
#include "core/contacts/aggregated_graph.h"
#include "core/reach/components.h"
#include "core/reach/person_reach.h"

#include <format>

namespace contactscope {
namespace {

constexpr double mostListedPairs = 5e9;
constexpr std::size_t mostMixedClasses = 400;

void requireFewEnoughPairs(const ContactNetwork& network, const Progress& progress)
{
    const auto& members = network.index<Components>(progress).members;
    double pairs = 0;
    for (std::size_t component = 0; component < members.size(); ++component) {
        pairs += std::pow(members[component].size(), 2);
    }
    if (pairs > mostListedPairs) {
        throw InputError(std::format("This would go through up to {} pairs of people; the limit is "
                                     "{}. Select fewer people or a shorter time.",
                                     describeCount(pairs), describeCount(mostListedPairs)));
    }
}

Report peopleReport(const Context& context, const PeopleSettings& settings)
{
    const ContactNetwork& network = context.network;
    const ChosenDelta delta(settings.delta, network);
    requireFewEnoughPairs(network, context.progress.cancelOnly());
    const PeopleAxis axis(network.people(), 0);
    const PersonReach reach =
        personReach(network, delta.value, axis.rowOf, axis.rows(), context.progress);
    const auto& graph = network.index<AggregatedGraph>(context.progress.cancelOnly());
    const std::size_t count = network.personCount();
    std::vector<double> contacts(count);
    std::vector<double> partners(count);
    for (std::size_t e = 0; e < graph.edges.size(); ++e) {
        const Pair edge = graph.edges[e];
        const bool counted = !network.isMutual() && edge.source > edge.target
                             && std::ranges::binary_search(graph.edges, edge.reversed());
        for (const PersonId person : {edge.source, edge.target}) {
            contacts[person] += graph.contactCounts[e];
            partners[person] += counted ? 0 : 1;
        }
    }
    const auto seconds = [](const std::vector<std::optional<Duration>>& times, Duration from) {
        return tabulate(times.size(),
                        [&](auto i) { return times[i] ? toSeconds(*times[i] - from) : missing; });
    };
    Table table{"people", "People", personColumns(network.people())};
    table.columns.insert(
        table.columns.end(),
        {{"contacts", "Contacts", Unit::Count, contacts},
         {"partners", "Partners", Unit::Count, partners},
         {"reaches", "Can reach", Unit::Count, {reach.reaches.begin(), reach.reaches.end()}},
         {"reached_by",
          "Reached by",
          Unit::Count,
          {reach.reachedBy.begin(), reach.reachedBy.end()}},
         {"time_to_half", "Time to reach half", Unit::Seconds,
          seconds(reach.halfAt, network.start())}});
    std::vector<double> sorted = *table["reaches"].numbers;
    std::ranges::sort(sorted);
    const std::uint32_t quickest = table["time_to_half"].sortedRows(false).front();
    Report report;
    report.headline = std::format(
        "With {}, the median person can reach {} of the {} others. {}", delta.label,
        describeNumber(quantileOf(sorted, 0.5), 7), describeCount(static_cast<double>(count - 1)),
        reach.halfAt[quickest] ? std::format("{} is the first to reach half, after {}.",
                                             network.people().labels[quickest],
                                             describe(*reach.halfAt[quickest] - network.start()))
                               : "Nobody reaches half.");
    report.summary = {{"median_reach", "", Unit::Number, quantileOf(sorted, 0.5)}};
    delta.record(network, report);
    const HeatMap map = axis.heatMap(seconds(reach.arrivals, network.start()), "From", "To",
                                     {"First arrival", Unit::Seconds});
    report.tables = {std::move(table),
                     cellTable(map, "arrivals", "First arrivals, " + caption({axis.note()}))};
    report.figures.push_back({"arrivals", "Accessibility matrix",
                              delta.label + "\n" + axis.note() + "\nblank: never", "arrivals",
                              map});
    return report;
}

Report mixingReport(const Context& context, const NoSettings& /*settings*/)
{
    const ContactNetwork& network = context.network;
    Report report;
    if (network.people().attributes.empty()
        || network.people().attributes[0].values.size() > mostMixedClasses) {
        report.headline = std::format(
            "A mixing matrix needs people in 1 to {} classes. A roster can give them some.",
            mostMixedClasses);
        return report;
    }
    const Attribute& classes = network.people().attributes[0];
    std::vector<std::string> names = classes.values;
    if (std::ranges::contains(classes.valueOf, Attribute::unknown)) {
        names.emplace_back("(none)");
    }
    const std::size_t side = names.size();
    const auto classOf = [&](PersonId person) {
        return std::min<std::size_t>(classes.valueOf[person], side - 1);
    };
    const auto& graph = network.index<AggregatedGraph>(context.progress);
    std::vector<double> cells(side * side);
    double within = 0;
    for (std::size_t e = 0; e < graph.edges.size(); ++e) {
        const std::size_t from = classOf(graph.edges[e].source);
        const std::size_t to = classOf(graph.edges[e].target);
        cells[from * side + to] += graph.contactCounts[e];
        cells[to * side + from] += network.isMutual() && from != to ? graph.contactCounts[e] : 0;
        within += from == to ? graph.contactCounts[e] : 0;
    }
    HeatMap map{share(std::move(cells)),
                names,
                {},
                network.isMutual() ? classes.name : "From",
                network.isMutual() ? classes.name : "To",
                {"Contacts", Unit::Count, true}};
    for (std::size_t row = 0; row < side; ++row) {
        map.bands.push_back({names[row], static_cast<double>(row), static_cast<double>(row + 1)});
    }
    const double inside = within / static_cast<double>(network.contacts().size());
    report.headline = describeShare(inside) + " of the contacts are within a class.";
    report.summary = {
        {"within_class", "Contacts within a class, at all times", Unit::Share, inside}};
    report.tables = {cellTable(map, "mixing", "Contacts between classes")};
    report.figures.push_back({"mixing", "Mixing matrix", "all times", "mixing", map});
    return report;
}

} // namespace

const Fields<PeopleSettings>& PeopleSettings::fields()
{
    static const Fields<PeopleSettings> table(deltaField(&PeopleSettings::delta));
    return table;
}

const Analysis& peopleAnalysis()
{
    static const Analysis analysis = perDataset(
        "people", "People", "Each person's contacts and reach, and the matrix of first arrivals",
        peopleReport);
    return analysis;
}

const Analysis& mixingAnalysis()
{
    static const Analysis analysis =
        perDataset("mixing", "Mixing", "The contacts between each two classes", mixingReport);
    return analysis;
}

} // namespace contactscope
