#include "core/activity/person_totals.h"
#include "core/analyses/common.h"
#include "core/analyses/estimate_reports.h"
#include "core/analyses/outbreak/outbreak_analyses.h"
#include "core/analyses/outbreak/outbreak_plan.h"
#include "core/analyses/outbreak/rankings.h"
#include "core/analyses/people_pictures.h"
#include "core/base/input_error.h"
#include "core/base/statistics.h"

#include <format>

namespace contactscope {
namespace {

/// Of the highest by one column, the share that is among the highest by the other. Ties at the edge
/// count.
double topOverlap(const Column& column, const Column& other, std::size_t top)
{
    const double edge = (*other.numbers)[other.sortedRows(true)[top - 1]];
    const auto shared =
        std::ranges::count_if(column.sortedRows(true) | std::views::take(top),
                              [&](std::uint32_t row) { return (*other.numbers)[row] >= edge; });
    return static_cast<double>(shared) / static_cast<double>(top);
}

Figure againstPartners(const Table& table, const std::string& key, const std::string& subtitle)
{
    const Table sorted = Table{"", "", {table["partners"], table[key]}}.withRows(
        table["partners"].sortedRows(false));
    return {key, table[key].label + " against partners", subtitle + "\neach dot is a person",
            table.key,
            Plot{{"Partners", Unit::Count},
                 {table[key].label},
                 {{"", SeriesStyle::Points, sorted["partners"], sorted[key]}}}};
}

/// Whether people differ by more than the errors of their estimates. A sample leaves most outbreak
/// sizes unknown.
bool canRankBy(const Table& table, const Column& column)
{
    const auto hasGaps = [](const Column& each) {
        return std::ranges::any_of(*each.numbers, [](double value) { return std::isnan(value); });
    };
    if (hasGaps(column)) {
        return false;
    }
    const bool isSampled =
        column.key == "risk"
            ? hasGaps(table["outbreak_size"])
            : column.key != "outbreak_size"
                  && std::ranges::contains(table.columns, column.key + "_low", &Column::key);
    if (!isSampled) {
        return true;
    }
    double squaredErrors = 0;
    for (const auto [low, high] : std::views::zip(*table[column.key + "_low"].numbers,
                                                  *table[column.key + "_high"].numbers)) {
        squaredErrors += std::pow((high - low) / (2 * intervalWidth), 2);
    }
    return 2 * squaredErrors / static_cast<double>(table.rows())
           < std::pow(momentsOf(*column.numbers).deviation, 2);
}

Report describeCentralities(const Table& table, std::vector<std::string> warnings,
                            const std::string& disease)
{
    const std::size_t top = std::min((table.rows() + 4) / 5, 10UZ);
    std::vector<const Column*> measures;
    std::vector<std::string> tooRough;
    for (const Column& column : table.columns) {
        if (!isOneOf(column.key, "minutes closeness betweenness risk outbreak_size")) {
            continue;
        }
        if (canRankBy(table, column)) {
            measures.push_back(&column);
        } else {
            tooRough.push_back(lowercase(column.label));
        }
    }
    if (!tooRough.empty()) {
        warnings.push_back("Known too roughly to rank people by: " + join(tooRough, "; ") + ".");
    }
    const Table agreement{
        "agreement",
        "How far each ranking differs from that by partners",
        {{"measure", "Ranked by",
          tabulateText(measures.size(), [&](auto i) { return measures[i]->key; })},
         {"correlation", "Rank correlation", Unit::Number,
          tabulate(measures.size(),
                   [&](auto i) {
                       return rankCorrelation(*measures[i]->numbers, *table["partners"].numbers);
                   })},
         {"top_shared", std::format("Of its top {}, also top by partners", top), Unit::Share,
          tabulate(measures.size(),
                   [&](auto i) { return topOverlap(*measures[i], table["partners"], top); })}}};
    const auto highestBy = [&](const Column& column) {
        return table["person"].textAt(column.sortedRows(true).front());
    };
    Report report;
    report.headline = std::format("{} has the most partners.", highestBy(table["partners"]));
    for (const auto [row, measure] : measures | std::views::enumerate) {
        report.summary.push_back({measure->key + "_correlation", "", Unit::Number,
                                  (*agreement["correlation"].numbers)[row]});
        if (isOneOf(measure->key, "betweenness outbreak_size")) {
            report.headline += std::format(
                " By {}, {} is first, and {:.0f} of the top {} are also top by partners.",
                lowercase(measure->label), highestBy(*measure),
                (*agreement["top_shared"].numbers)[row] * static_cast<double>(top), top);
            report.figures.push_back(
                againstPartners(table, measure->key, measure->key == "betweenness" ? "" : disease));
        }
    }
    report.tables = {table, agreement};
    report.warnings = std::move(warnings);
    return report;
}

/// Some columns of the table, which get better from stage to stage.
struct StagedMeasure {
    std::string name;
    std::vector<Stage> stages;
    std::function<void(Table&, SourceSample, const Progress&)> addTo;

    Table latest{};
    SourceSample sample{};
    /// One measure that cannot be computed must not hide the others.
    std::string failure{};

    void advanceTo(SourceSample next, const Progress& progress)
    {
        try {
            latest = {};
            addTo(latest, next, progress);
            sample = next;
        } catch (const UsageError&) {
            throw;
        } catch (const InputError& error) {
            failure = error.what();
            sample = {};
        }
    }
};

/// Returns words for the disease.
std::string addOutbreaks(Table& table, const Context& context, const CentralitySettings& settings,
                         SourceSample sample, const Progress& progress)
{
    const std::size_t people = context.network.personCount();
    const OutbreakPlan plan(context,
                            RunSettings{.disease = settings.disease, .seed = settings.seed});
    const auto risks =
        risksOn(context.network, plan.baseline(), settings.runsEach, sample, progress);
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
    return plan.describe(risks->runs / sample.sizeAmong(people)) + " each";
}

Report reportOf(const Context& context, const std::vector<StagedMeasure>& measures,
                const std::string& disease, bool isLast)
{
    const ContactNetwork& network = context.network;
    const auto& totals = network.index<PersonTotals>(context.progress.cancelOnly());
    Table table{"centrality", "Who matters", personColumns(network.people())};
    table.columns.insert(table.columns.end(),
                         {{"partners", "Partners", Unit::Count, totals.partners},
                          {"minutes", "Minutes", Unit::Number, totals.minutes}});
    std::vector<std::string> failures;
    std::vector<std::string> samples;
    for (const StagedMeasure& measure : measures) {
        table.columns.append_range(measure.latest.columns);
        if (!measure.failure.empty()) {
            failures.push_back(measure.failure);
        } else if (!measure.sample.isEverybody()) {
            samples.push_back(std::format("{} for {}",
                                          describeCount(static_cast<double>(measure.sample.size)),
                                          measure.name));
        }
    }
    Report report = describeCentralities(table, failures, disease);
    if (!samples.empty()) {
        const std::string plain = report.headline;
        markAsEstimate(report, {table.title,
                                std::format("some of the {} ({})",
                                            counted(network.personCount(), "person", "people"),
                                            join(samples, ", ")),
                                isLast});
        // With no ranking to chart, the sentence speaks only of partners, and those are exact.
        report.headline = report.figures.empty() ? plain : report.headline;
    }
    return report;
}

Report centralityReport(const Context& context, const CentralitySettings& settings)
{
    const ContactNetwork& network = context.network;
    const Progress planning = context.progress.cancelOnly();
    const ChosenDelta delta(settings.delta, network);
    std::string disease;
    std::vector<StagedMeasure> measures{
        {"closeness", stagesOf(context, closenessWork(network, planning), settings.exact),
         [&](Table& table, SourceSample sample, const Progress& progress) {
             addEstimates(table, "closeness",
                          delta.value == unlimited ? "Closeness" : "Closeness, " + delta.label,
                          Unit::Number, closenessFrom(sample, network, delta.value, progress));
         }},
        {"betweenness", stagesOf(context, betweennessWork(network, planning), settings.exact),
         [&](Table& table, SourceSample sample, const Progress& progress) {
             addEstimates(table, "betweenness", "Betweenness", Unit::Number,
                          betweennessFrom(sample, network, progress));
         }}};
    if (settings.runsEach != 0) {
        measures.emplace_back("outbreaks",
                              stagesOf(context, outbreaksWork(network, planning),
                                       settings.exact || settings.runsEach),
                              [&](Table& table, SourceSample sample, const Progress& progress) {
                                  disease =
                                      addOutbreaks(table, context, settings, sample, progress);
                              });
    }
    // Every measure answers once before any is refined.
    std::vector<std::pair<std::size_t, StagedMeasure*>> steps;
    for (StagedMeasure& measure : measures) {
        for (std::size_t stage = 0; stage < measure.stages.size(); ++stage) {
            steps.emplace_back(stage, &measure);
        }
    }
    std::ranges::sort(steps);
    for (const auto [done, step] : steps | std::views::enumerate) {
        const auto [stage, measure] = step;
        if (done > 1) {
            context.publisher.offer([&] { return reportOf(context, measures, disease, false); });
        }
        if (measure->failure.empty()) {
            measure->advanceTo(measure->stages[stage], context.progress.part(done, steps.size()));
        }
    }
    Report report = reportOf(context, measures, disease, true);
    delta.record(network, report);
    return report;
}

} // namespace

const Analysis& centralityAnalysis()
{
    static const Analysis analysis = perDataset("centrality", "Who matters",
                                                "Temporal closeness and betweenness, each person's "
                                                "risk, and the outbreak size that they cause",
                                                centralityReport);
    return analysis;
}

} // namespace contactscope
