#include "core/analyses/common.h"
#include "core/analyses/registry.h"
#include "core/base/text.h"
#include "core/reach/accessibility.h"
#include "core/reach/static_reach.h"

#include <fmt/format.h>

namespace contactscope {
namespace {

double allPairsOf(const ContactNetwork& network)
{
    return static_cast<double>(network.personCount()) * static_cast<double>(network.personCount());
}

/// One row for each timestamp at which the number changes, and one for the last.
Table growthTable(const ContactNetwork& network, const Accessibility& growth)
{
    std::vector<double> times;
    std::vector<double> pairs;
    const auto& byStep = growth.pairsByStep;
    for (std::size_t step = 0; step < byStep.size(); ++step) {
        if (step == 0 || byStep[step] != byStep[step - 1] || step + 1 == byStep.size()) {
            times.push_back(toSeconds(network.contacts().times[step]));
            pairs.push_back(static_cast<double>(byStep[step]));
        }
    }
    std::vector<double> density =
        tabulate(pairs.size(), [&](auto i) { return pairs[i] / allPairsOf(network); });
    return {"growth",
            "Connected pairs over time",
            {{"time", "Time", Unit::Seconds, std::move(times)},
             {"pairs", "Pairs", Unit::Count, std::move(pairs)},
             {"density", "ρ", Unit::Number, std::move(density)}}};
}

Fact timeToConnectFact(const ContactNetwork& network, const Accessibility& growth, unsigned percent)
{
    Fact fact{fmt::format("t{}", percent), fmt::format("Time to {}%", percent), Unit::Percent,
              missing, "not reached"};
    if (const auto time = timeToConnect(network, growth, percent)) {
        fact.value =
            network.span() > Duration{0} ? 100 * toSeconds(*time) / toSeconds(network.span()) : 0;
        fact.text = fmt::format("{} ({} of T)", describe(*time), describeShare(fact.value / 100));
    }
    return fact;
}

Report reachReport(const Context& context)
{
    const ContactNetwork& network = context.network;
    const ChosenDelta delta(context);
    const Accessibility growth =
        accessibility(network, delta.value, context.progress.slice(0, 0.9));
    const auto staticPairs =
        static_cast<double>(network.index<StaticReach>(context.progress.slice(0.9, 1)).pairs);
    const auto pairs = static_cast<double>(growth.pairs());

    Report report;
    report.headline = fmt::format("With {}, causal paths join {} of all pairs. That is {} of those "
                                  "that the static graph joins.",
                                  delta.label, describeShare(pairs / allPairsOf(network)),
                                  describeShare(pairs / staticPairs));
    report.summary = {countFact("pairs", "Connected pairs", pairs),
                      countFact("static_pairs", "Static pairs", staticPairs),
                      {"density", "Final ρ", Unit::Number, pairs / allPairsOf(network)},
                      {"gamma", "Causal fidelity γ", Unit::Number, pairs / staticPairs}};
    for (const unsigned percent : {25U, 50U, 75U, 90U}) {
        report.summary.push_back(timeToConnectFact(network, growth, percent));
    }
    delta.record(network, report);
    const Table& table = report.tables.emplace_back(growthTable(network, growth));
    const TimeAxis time(context);
    report.figures.push_back(
        {"growth", "Accessibility over time", delta.label, table.key,
         Plot{.x = time.axis,
              .y = {"ρ(𝒫ₙ)", Unit::Number},
              .series = {{"", SeriesStyle::Steps, time.of(table["time"]), table["density"]}},
              .guides = {{"static level", staticPairs / allPairsOf(network)}},
              .overlays = true}});
    return report;
}

} // namespace

Analysis reachAnalysis()
{
    return {"reach",
            "Reachability",
            "How the share of causally connected pairs grows, and the causal fidelity γ",
            {deltaParam(true), timeAxisParam()},
            perDataset(reachReport)};
}

} // namespace contactscope
