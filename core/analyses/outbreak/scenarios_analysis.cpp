#include "core/analyses/outbreak/model_comparison.h"
#include "core/analyses/outbreak/outbreak_analyses.h"

#include <format>

namespace contactscope {
namespace {

using Scenario = NamedChoice<InterventionSettings>;

InterventionSettings exampleInterventions(const OutbreakPlan& plan)
{
    const bool hasGroups = plan.groups().count() > 1;
    return {.doses = plan.usualDoses(),
            .cohorting = hasGroups ? 0.5 : 0,
            .isolating = 0.5,
            .closeAfter = hasGroups ? std::optional{2UZ} : std::nullopt,
            .screenEvery = std::min(3 * oneDay, plan.baseline().horizon)};
}

/// Each kind of intervention that is set, alone, and then all together.
std::vector<Scenario> aloneAndTogether(const InterventionSettings& all)
{
    const InterventionSettings detection{.isolating = all.isolating,
                                         .isolationDelay = all.isolationDelay};
    const InterventionSettings screening{.screenEvery = all.screenEvery,
                                         .sensitivity = all.sensitivity};
    // A closure needs cases to be found.
    InterventionSettings closure = all.isolating > 0 ? detection : screening;
    closure.closeAfter = all.closeAfter;
    closure.closeFor = all.closeFor;
    std::vector<Scenario> scenarios;
    for (const InterventionSettings& each :
         {{all.vaccinated, all.doses, all.strategy, all.efficacy},
          {.cohorting = all.cohorting},
          detection,
          screening,
          closure,
          all}) {
        if (const std::string name = each.describe();
            !name.empty() && !std::ranges::contains(scenarios, name, &Scenario::name)) {
            scenarios.push_back({name, each});
        }
    }
    if (scenarios.size() > 1 && scenarios.back().values == all) {
        scenarios.back().name = "all of these";
    }
    return scenarios;
}

Report scenariosReport(const Context& context, const ScenarioSettings& settings)
{
    const InterventionSettings& chosen = settings.outbreak.interventions;
    const auto ranksOnHalf = [](const InterventionSettings& each) {
        return each.doses && each.rankedOn == RankedOn::FirstHalf;
    };
    const bool halves =
        ranksOnHalf(chosen) || std::ranges::any_of(settings.named, ranksOnHalf, &Scenario::values);
    const OutbreakPlan plan(context, settings.outbreak.runs,
                            halves ? RankedOn::FirstHalf : RankedOn::All);
    const bool showsExamples = chosen.describe().empty() && settings.named.empty();
    std::vector<Scenario> scenarios{{"nothing", {}}};
    scenarios.append_range(settings.named);
    scenarios.append_range(aloneAndTogether(showsExamples ? exampleInterventions(plan) : chosen));
    std::vector<OutbreakModel> models;
    models.reserve(scenarios.size());
    for (const Scenario& scenario : scenarios) {
        models.push_back(plan.with(scenario.values));
    }
    const std::size_t count = models.size();
    return reportComparison(context, plan, models, {}, 1, [&](const ComparedRuns& comparison) {
        Table table{"scenarios",
                    "Scenarios",
                    {{"scenario", "Scenario",
                      tabulateText(count, [&](auto i) { return scenarios[i].name; })}}};
        addDifferences(table, "averted", "Cases averted", comparison, &ComparedRuns::Sums::averted);
        table.columns.emplace_back("doses", "Doses", Unit::Count, tabulate(count, [&](auto i) {
                                       return dosesIn(models[i].interventions);
                                   }));
        addEstimates(table, "days_lost", "Person-days lost", Unit::Number,
                     estimatesOf(count, [&](auto i) {
                         return comparison.models[i]
                             .secondsLost.ofCountsOver(comparison.runs)
                             .times(1 / toSeconds(oneDay));
                     }));
        addOutcomes(table, comparison);
        table.columns.emplace_back(
            "interventions", "Interventions",
            tabulateText(count, [&](auto i) { return scenarios[i].values.describe(); }));
        const std::size_t best = rowAvertingMost(table);
        Report report;
        report.headline = std::format(
            "{}With nothing done, an outbreak infects {} on average. “{}” averts {}{} of them, for "
            "{} and {} person-days lost.",
            showsExamples ? "These are examples; set your own. " : "",
            describeNumber((*table["mean_size"].numbers)[0], 3), capitalised(scenarios[best].name),
            count > 2 ? "the most, " : "",
            describeEstimate(comparison.models[best].averted.over(comparison.runs), Unit::Number),
            counted(dosesIn(models[best].interventions), "dose"),
            describeNumber((*table["days_lost"].numbers)[best], 3));
        report.tables = {table};
        report.provenance.method =
            plan.method(
                comparison.runs,
                join(tabulateText(count - 1,
                                  [&](auto i) { return scenarios[i + 1].values.describe(); }),
                     "; "))
            + " Each scenario was compared with none, run by run and with the same random draws.";
        std::vector<std::uint32_t> rows = indices(std::min(count, RowChart::mostRows + 1));
        rows.erase(rows.begin());
        const std::string subtitle = plan.describe(comparison.runs) + "\n95% intervals";
        report.figures = {
            {"averted", "What each averts", subtitle, table.key,
             estimateBars(table.withRows(rows), "averted")},
            {"cost", "What each costs in isolation and closure", subtitle, table.key,
             estimateBars(table.withRows(rows), "days_lost", std::vector(rows.size(), 3U))}};
        return report;
    });
}

} // namespace

const Analysis& scenariosAnalysis()
{
    static const Analysis analysis = perDataset(
        "scenarios", "Scenarios",
        "Interventions side by side, alone and combined, with the cases averted and the cost",
        scenariosReport);
    return analysis;
}

} // namespace contactscope
