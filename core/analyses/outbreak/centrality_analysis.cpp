#include "core/activity/person_totals.h"
#include "core/analyses/common.h"
#include "core/analyses/outbreak/outbreak_analyses.h"
#include "core/analyses/people_pictures.h"
#include "core/base/statistics.h"

#include "core/analyses/outbreak/centrality_measures.h"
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

/// Whether people differ by more than the errors of their estimates. A gap makes it false, and a
/// sample leaves most outbreak sizes unknown.
bool isPreciseEnoughToRank(const Table& table, const std::string& key)
{
    const std::vector<double>& values = *table[key].numbers;
    if (std::ranges::any_of(values, [](double value) { return std::isnan(value); })) {
        return false;
    }
    double squaredErrors = 0;
    for (const auto [low, high] :
         std::views::zip(*table[key + "_low"].numbers, *table[key + "_high"].numbers)) {
        squaredErrors += std::pow((high - low) / (2 * intervalWidth), 2);
    }
    return 2 * squaredErrors / static_cast<double>(table.rows())
           < std::pow(momentsOf(values).deviation, 2);
}

/// A column to rank people by, and the subtitle of its chart.
struct RankedBy {
    Column column;
    std::string subtitle{};
};

Report describeCentralities(const Table& table, const std::vector<RankedBy>& rankings)
{
    const std::size_t top = std::min((table.rows() + 4) / 5, 10UZ);

    const Table agreement{
        "agreement",
        "How far each ranking differs from that by partners",
        {{"measure", "Ranked by",
          tabulateText(rankings.size(), [&](auto i) { return rankings[i].column.key; })},
         {"correlation", "Rank correlation", Unit::Number,
          tabulate(rankings.size(),
                   [&](auto i) {
                       return rankCorrelation(*rankings[i].column.numbers,
                                              *table["partners"].numbers);
                   })},
         {"top_shared", std::format("Of its top {}, also top by partners", top), Unit::Share,
          tabulate(rankings.size(), [&](auto i) {
              return topOverlap(rankings[i].column, table["partners"], top);
          })}}};
    const auto highestBy = [&](const Column& column) {
        return table["person"].textAt(column.sortedRows(true).front());
    };
    Report report;
    report.headline = std::format("{} has the most partners.", highestBy(table["partners"]));
    for (const auto [row, ranking] : rankings | std::views::enumerate) {
        const auto& [measure, subtitle] = ranking;
        report.summary.push_back({measure.key + "_correlation", "", Unit::Number,
                                  (*agreement["correlation"].numbers)[row]});
        if (isOneOf(measure.key, "betweenness outbreak_size")) {
            report.headline += std::format(
                " By {}, {} is first, and {:.0f} of the top {} are also top by partners.",
                lowercase(measure.label), highestBy(measure),
                (*agreement["top_shared"].numbers)[row] * static_cast<double>(top), top);
            report.figures.push_back(againstPartners(table, measure.key, subtitle));
        }
    }
    report.tables = {table, agreement};

    return report;
}

Report reportOf(const Context& context, const std::vector<StagedMeasure>& measures, bool isLast)
{
    const ContactNetwork& network = context.network;
    const auto& totals = network.index<PersonTotals>(context.progress.cancelOnly());
    Table table{"centrality", "Who matters", personColumns(network.people())};
    table.columns.insert(table.columns.end(),
                         {{"partners", "Partners", Unit::Count, totals.partners},
                          {"minutes", "Minutes", Unit::Number, totals.minutes}});
    std::vector<RankedBy> rankings{{table["minutes"]}};
    std::vector<std::string> warnings;
    std::vector<std::string> tooRough;
    std::vector<std::string> samples;
    std::vector<std::string> exactKeys;
    for (const StagedMeasure& measure : measures) {
        if (!measure.failure.empty()) {
            warnings.push_back(measure.failure);
        }
        if (!measure.latest) {
            continue;
        }
        const auto& [own, keys, subtitle, sample] = *measure.latest;
        table.columns.append_range(own.columns);
        if (sample.isEverybody()) {
            exactKeys.append_range(keys);
        } else {
            samples.push_back(std::format(
                "{} for {}", describeCount(static_cast<double>(sample.size)), measure.name));
        }
        for (const std::string& key : keys) {
            if (sample.isEverybody() || isPreciseEnoughToRank(own, key)) {
                rankings.emplace_back(own[key], subtitle);
            } else {
                tooRough.push_back(lowercase(own[key].label));
            }
        }
    }
    if (!tooRough.empty()) {
        warnings.push_back("Known too roughly to rank people by: " + join(tooRough, "; ") + ".");
    }
    Report report = describeCentralities(table, rankings);
    report.warnings = std::move(warnings);
    if (!samples.empty()) {
        markAsEstimate(report, {table.title,
                                std::format("some of the {} ({})",
                                            counted(network.personCount(), "person", "people"),
                                            join(samples, ", ")),
                                isLast, exactKeys});
    }
    return report;
}

Report centralityReport(const Context& context, const CentralitySettings& settings)
{
    const ContactNetwork& network = context.network;
    std::vector<StagedMeasure> measures = measuresFor(context, settings);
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
            context.publisher.offer([&] { return reportOf(context, measures, false); });
        }
        if (measure->failure.empty()) {
            measure->advanceTo(measure->stages[stage], context.progress.part(done, steps.size()));
        }
    }
    Report report = reportOf(context, measures, true);
    ChosenDelta(settings.delta, network).record(network, report);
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
