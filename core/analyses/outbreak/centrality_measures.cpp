#include "core/analyses/outbreak/centrality_measures.h"

#include "core/analyses/common.h"
#include "core/analyses/estimate_reports.h"
#include "core/analyses/outbreak/outbreak_plan.h"
#include "core/analyses/outbreak/rankings.h"
#include "core/base/input_error.h"
#include "core/reach/accessibility.h"
#include "core/reach/betweenness.h"

namespace contactscope {
namespace {

std::vector<Estimate> exactly(const std::vector<double>& values)
{
    return {std::from_range, values | std::views::transform(&Estimate::exactly)};
}

MeasuredColumns closenessColumns(const Context& context, const CentralitySettings& settings,
                                 SourceSample sample, const Progress& progress)
{
    const ContactNetwork& network = context.network;
    const ChosenDelta delta(settings.delta, network);
    Table table;
    addEstimates(table, "closeness",
                 delta.value == unlimited ? "Closeness" : "Closeness, " + delta.label, Unit::Number,
                 sample.isEverybody() ? exactly(exactCloseness(network, delta.value, progress))
                                      : estimateCloseness(network, delta.value, sample, progress));
    return {table, {"closeness"}};
}

MeasuredColumns betweennessColumns(const Context& context, const CentralitySettings& /*settings*/,
                                   SourceSample sample, const Progress& progress)
{
    const ContactNetwork& network = context.network;
    Table table;
    addEstimates(table, "betweenness", "Betweenness", Unit::Number,
                 sample.isEverybody() ? exactly(network.index<Betweenness>(progress).ofPerson)
                                      : estimateBetweenness(network, sample, progress));
    requireFiniteBetweenness(*table["betweenness"].numbers);
    return {table, {"betweenness"}};
}

MeasuredColumns outbreakColumns(const Context& context, const CentralitySettings& settings,
                                SourceSample sample, const Progress& progress)
{
    const std::size_t people = context.network.personCount();
    const OutbreakPlan plan(context,
                            RunSettings{.disease = settings.disease, .seed = settings.seed});
    // A sample was sized for the usual number of runs.
    const auto risks =
        risksOn(context.network, plan.baseline(),
                sample.isEverybody() ? settings.runsEach : std::nullopt, sample, progress);
    Table table;
    addEstimates(
        table, "risk", "Risk of infection", Unit::Share, estimatesOf(people, [&](auto person) {
            const Estimate risk = risks->riskOf(static_cast<PersonId>(person));
            // The runs from one first case are alike, so a sample is worth no more than its people.
            return sample.isEverybody() ? risk
                                        : shareOf(risk.mean, static_cast<double>(sample.size));
        }));
    addEstimates(table, "outbreak_size", "Outbreak size caused", Unit::Number,
                 estimatesOf(people, [&](auto person) {
                     return risks->sizeFrom(static_cast<PersonId>(person));
                 }));
    return {table,
            {"risk", "outbreak_size"},
            plan.describe(risks->runs / sample.sizeAmong(people)) + " each"};
}

/// The last stage of each measure, so that a change to one's settings leaves the others alone.
struct FinalColumns {
    /// By the size of the sample, and the settings that matter to the measure.
    using Kept = Latest<std::pair<std::size_t, CentralitySettings>, MeasuredColumns>;

    Kept closeness;
    Kept betweenness;
    Kept outbreaks;
};

} // namespace

void StagedMeasure::advanceTo(SourceSample sample, const Progress& progress)
{
    try {
        latest = compute(sample, progress);
        latest->sample = sample;
    } catch (const UsageError&) {
        throw;
    } catch (const InputError& error) {
        failure = error.what();
        latest.reset();
    }
}

std::vector<StagedMeasure> measuresFor(const Context& context, const CentralitySettings& settings)
{
    const ContactNetwork& network = context.network;
    const Progress planning = context.progress.cancelOnly();
    std::vector<StagedMeasure> measures;
    const auto add = [&](const char* name, auto columnsFrom, const FinalColumns::Kept& kept,
                         const CentralitySettings& relevant, std::vector<Stage> stages) {
        const std::pair last{stages.back().size, relevant};
        if (kept.holds(last)) {
            stages = {stages.back()};
        }
        measures.emplace_back(
            name, stages,
            [&context, &kept, columnsFrom, last](SourceSample sample, const Progress& progress) {
                const auto compute = [&] {
                    return std::make_shared<const MeasuredColumns>(
                        columnsFrom(context, last.second, sample, progress));
                };
                return *(sample.size == last.first ? kept.get(last, progress, compute) : compute());
            });
    };
    const auto& kept = network.index<FinalColumns>();
    add("closeness", closenessColumns, kept.closeness, {.delta = settings.delta},
        stagesOf(context, closenessWork(network, planning), settings.exact));
    add("betweenness", betweennessColumns, kept.betweenness, {},
        stagesOf(context, betweennessWork(network, planning), settings.exact));
    if (settings.runsEach != 0) {
        add("outbreaks", outbreakColumns, kept.outbreaks,
            {.disease = settings.disease, .runsEach = settings.runsEach, .seed = settings.seed},
            stagesOf(context, outbreaksWork(network, planning),
                     settings.exact || settings.runsEach));
    }
    return measures;
}

} // namespace contactscope
