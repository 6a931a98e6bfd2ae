#include "core/analyses/transition_analysis.h"

#include "core/analyses/common.h"
#include "core/base/label_table.h"
#include "core/base/text.h"
#include "core/contacts/groups.h"
#include "core/markov/order_test.h"
#include "core/markov/transitions.h"

#include <format>

namespace contactscope {
namespace {

constexpr std::size_t mostLinksBanded = 100;

/// The people, or their groups.
struct Nodes {
    Nodes(const Context& context, const std::vector<std::string>& attributes)
    {
        if (attributes.empty()) {
            labels = context.network.people().labels;
            return;
        }
        Grouping groups(context.groupsBy(attributes), context.network.personCount());
        labels = std::move(groups.names);
        groupOf = std::move(groups.groupOf);
    }

    [[nodiscard]] HigherOrderNetwork linksOf(const PathForest& forest, const TransitionQuery& query,
                                             const Progress& progress) const
    {
        return groupOf.empty() ? higherOrderNetwork(forest, query, progress)
                               : higherOrderNetworkOfGroups(forest, query, groupOf, progress);
    }

    std::vector<std::string> labels;
    std::vector<std::uint32_t> groupOf;
};

/// How many paths take each of the first links in a shuffle.
Report withLinkBands(const Context& context, const TransitionSettings& settings, const Nodes& nodes,
                     const HigherOrderNetwork& found, const Report& report)
{
    std::map<std::vector<PersonId>, std::size_t> rowOf;
    for (const Transition& link : found.listed | std::views::take(mostLinksBanded)) {
        rowOf.emplace(std::span(found.people).subspan(link.firstPerson, settings.order + 1)
                          | std::ranges::to<std::vector>(),
                      rowOf.size());
    }
    const Table first = report.tables.back().withRows(indices(rowOf.size()));
    const Duration delta = resolve(settings.delta, context.network.gaps());
    const auto count = [&](const ContactNetwork& replicate, const Progress& progress) {
        const HigherOrderNetwork own =
            nodes.linksOf(PathForest(replicate, delta, settings.ties, progress),
                          {settings.order, SIZE_MAX, settings.withReturns}, progress);
        std::vector<double> paths(rowOf.size());
        std::vector<PersonId> people;
        for (const Transition& link : own.listed) {
            people.assign_range(
                std::span(own.people).subspan(link.firstPerson, settings.order + 1));
            if (const auto row = rowOf.find(people); row != rowOf.end()) {
                paths[row->second] = link.count;
            }
        }
        return paths;
    };
    return withBands(context, settings.bands, report,
                     {{first["source"], first["target"], first["weight"]},
                      {},
                      Unit::Number,
                      SeriesStyle::Points,
                      count});
}

Report transitionsReport(const Context& context, const TransitionSettings& settings)
{
    const ChosenDelta delta(settings.delta, context.network);
    const std::size_t order = settings.order;
    const Nodes among(context, settings.by);
    const Progress own = settings.bands.forObserved(context.progress);
    const auto [found, returns] = [&] {
        const PathForest forest(context.network, delta.value, settings.ties, own.slice(0, 0.25));
        return std::pair{among.linksOf(forest, {order, settings.maxLinks, settings.withReturns},
                                       own.slice(0.25, 0.9)),
                         forest.shareOfReturns()};
    }();
    const std::vector<Transition>& links = found.listed;
    const std::size_t rows = links.size();
    const Progress listing = own.slice(0.9, 1);
    Pacer pacer(listing, 2 * rows);

    const auto& labels = among.labels;
    // Most nodes have several links, so each one's text is held once.
    const auto nodeColumn = [&](const char* key, const char* label, std::size_t skipped) {
        LabelTable nodes;
        std::vector<std::uint32_t> picks;
        picks.reserve(rows);
        std::string text;
        for (const Transition& link : links) {
            const PersonId* const people = &found.people[link.firstPerson + skipped];
            text = labels[people[0]];
            for (std::size_t i = 1; i < order; ++i) {
                text.append(" → ").append(labels[people[i]]);
            }
            picks.push_back(nodes.idOf(text));
            pacer.advance();
        }
        return Column(key, label, nodes.labels(), std::move(picks));
    };
    const auto column = [&](const char* key, const char* label, Unit unit,
                            double Transition::* member) {
        return Column(key, label, unit, tabulate(rows, [&](auto i) { return links[i].*member; }));
    };
    Report report;
    report.headline = std::format("At {}, G({}) has {} and {}.", delta.label, order,
                                  counted(found.nodes, "node"), counted(found.links, "link"))
                      + describeReturns(returns);
    const bool hidesReturns = !settings.withReturns && order > 1;
    report.headline += hidesReturns && returns > 0
                           ? " The table leaves those out; the setting returns shows them."
                           : "";
    report.summary = {countFact("nodes", std::format("Nodes at order {}", order), found.nodes),
                      countFact("links", std::format("Links of G({})", order), found.links)};
    delta.record(context.network, report);
    report.summary.push_back({"returns", "", Unit::Share, returns});
    if (rows < found.eligible) {
        report.warnings.push_back(std::format("Of {} of G({}), the {} that carry the most memory "
                                              "are listed. Raise max-links for more.",
                                              counted(found.eligible, "link"), order,
                                              describeCount(static_cast<double>(rows))));
    }
    report.tables.push_back(
        {"transitions",
         std::format("Transitions of G({}){}{}, as a weighted edge list", order,
                     settings.by.empty() ? "" : " by " + join(settings.by, " and "),
                     hidesReturns ? " without returns" : ""),
         {nodeColumn("source", "From", 0), nodeColumn("target", "To", 1),
          column("weight", "Paths", Unit::Count, &Transition::count),
          column("probability", "Observed P", Unit::Number, &Transition::probability),
          column("first_order", "First-order P", Unit::Number, &Transition::firstOrder),
          column("gain", "Log-likelihood gained", Unit::Number, &Transition::gain)}});
    return settings.bands.shown ? withLinkBands(context, settings, among, found, report) : report;
}

} // namespace

const Fields<TransitionSettings>& TransitionSettings::fields()
{
    static const Fields<TransitionSettings> table(
        deltaField(&TransitionSettings::delta),
        field("order", &TransitionSettings::order, "Order of the transitions",
              "The order of the higher-order network whose transitions are listed")
            .within(1, highestOrder),
        field("max-links", &TransitionSettings::maxLinks, "Most links listed",
              "Of a larger network, only the links that carry the most memory are listed")
            .within(1, 400'000'000)
            .folded(),
        field("returns", &TransitionSettings::withReturns, "List returns",
              "Also list the transitions that go straight back, as in A → B → A")
            .folded(),
        field("by", &TransitionSettings::by, "Sum by",
              "Sum the transitions over the people of each group of this attribute, such as role")
            .unsetMeans("person")
            .ofData(),
        tiesField(&TransitionSettings::ties), fieldsOf(&TransitionSettings::bands));
    return table;
}

const Analysis& transitionsAnalysis()
{
    static const Analysis analysis = perDataset(
        "transitions", "Higher-order network",
        "The links of G(k), with their observed and first-order probabilities", transitionsReport);
    return analysis;
}

} // namespace contactscope
