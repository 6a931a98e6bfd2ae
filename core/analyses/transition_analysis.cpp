#include "core/analyses/transition_analysis.h"

#include "core/analyses/common.h"
#include "core/base/label_table.h"
#include "core/base/text.h"
#include "core/markov/order_test.h"
#include "core/markov/transitions.h"

#include <format>

namespace contactscope {
namespace {

Report transitionsReport(const Context& context, const TransitionSettings& settings)
{
    const ChosenDelta delta(settings.delta, context.network);
    const std::size_t order = settings.order;
    const HigherOrderNetwork found = higherOrderNetwork(
        context.network, delta.value, order, settings.maxLinks, context.progress.slice(0, 0.9));
    const std::vector<Transition>& links = found.listed;
    const std::size_t rows = links.size();
    const Progress listing = context.progress.slice(0.9, 1);
    Pacer pacer(listing, 2 * rows);

    const auto& labels = context.network.people().labels;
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
                                  counted(found.nodes, "node"), counted(found.links, "link"));
    report.summary = {countFact("nodes", std::format("Nodes of G({})", order), found.nodes),
                      countFact("links", std::format("Links of G({})", order), found.links)};
    delta.record(context.network, report);
    if (rows < found.links) {
        report.warnings.push_back(std::format("Of the {} of G({}), the {} that carry the most "
                                              "memory are listed. Raise max-links for more.",
                                              counted(found.links, "link"), order,
                                              describeCount(static_cast<double>(rows))));
    }
    report.tables.push_back(
        {"transitions",
         std::format("Transitions of G({}), as a weighted edge list", order),
         {nodeColumn("source", "From", 0), nodeColumn("target", "To", 1),
          column("weight", "Paths", Unit::Count, &Transition::count),
          column("probability", "Observed P", Unit::Number, &Transition::probability),
          column("first_order", "First-order P", Unit::Number, &Transition::firstOrder),
          column("gain", "Log-likelihood gained", Unit::Number, &Transition::gain)}});
    return report;
}

} // namespace

const Fields<TransitionSettings>& TransitionSettings::fields()
{
    static const Fields<TransitionSettings> table(
        deltaField(&TransitionSettings::delta),
        field("order", &TransitionSettings::order, "Order k of G(k)",
              "The order of the higher-order network whose transitions are listed")
            .within(1, highestOrder),
        field("max-links", &TransitionSettings::maxLinks, "Most links listed",
              "Of a larger network, only the links that carry the most memory are listed")
            .within(1, 400'000'000));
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
