#include "core/analyses/people/people_analyses.h"

#include "core/analyses/common.h"
#include "core/analyses/people_pictures.h"
#include "core/analysis/comparison.h"
#include "core/base/statistics.h"
#include "core/base/text.h"
#include "core/reach/person_reach.h"

#include "core/activity/person_totals.h"
#include "core/analyses/estimate_reports.h"
#include "core/analyses/refining.h"
#include "core/reach/accessibility.h"
#include <format>

namespace contactscope {
namespace {

/// A step for each pair that might be connected, and those of the search.
SearchWork workOf(const ContactNetwork& network, Duration delta, const Progress& progress)
{
    const double search = delta == unlimited ? 0 : searchCost(network, sourcesPerBlock, progress);
    return {network.index<Components>(progress).pairs() + search, 2UZ * sourcesPerBlock};
}

std::vector<double> secondsSince(Duration start, const std::vector<std::optional<Duration>>& times)
{
    return tabulate(times.size(),
                    [&](auto i) { return times[i] ? toSeconds(*times[i] - start) : missing; });
}

/// Whom a person can reach is known only if they are in the sample.
Table reachTable(const ContactNetwork& network, const PersonReach& reach, SourceSample sample,
                 const Progress& progress)
{
    const std::size_t people = network.personCount();
    std::vector<double> reaches(people, missing);
    for (const PersonId person : sample.among(people)) {
        reaches[person] = reach.reaches[person];
    }
    const auto& totals = network.index<PersonTotals>(progress);
    Table table{"people", "People", personColumns(network.people())};
    table.columns.insert(table.columns.end(),
                         {{"contacts", "Contacts", Unit::Count, totals.contacts},
                          {"partners", "Partners", Unit::Count, totals.partners},
                          {"reaches", "Can reach", Unit::Count, reaches}});
    addEstimates(table, "reached_by", "Reached by",
                 sample.isEverybody() ? Unit::Count : Unit::Number,
                 estimatesOf(people, [&](auto person) {
                     // Only the others count.
                     const SourceSample others{sample.sizeAmong(people)
                                               - (std::isnan(reaches[person]) ? 0 : 1)};
                     return others.total(reach.reachedBy[person], 1, people - 1);
                 }));
    table.columns.emplace_back("time_to_half", "Time to reach half", Unit::Seconds,
                               secondsSince(network.start(), reach.halfAt));
    return table;
}

/// A sample's interval lies between two of its own values.
Estimate medianReach(std::vector<double> reaches, SourceSample sample)
{
    std::erase_if(reaches, [](double value) { return std::isnan(value); });
    std::ranges::sort(reaches);
    const Estimate half = shareOf(0.5, static_cast<double>(reaches.size()));
    return sample.isEverybody() ? Estimate::exactly(quantileOf(reaches, 0.5))
                                : Estimate{.mean = quantileOf(reaches, 0.5),
                                           .low = quantileOf(reaches, half.low),
                                           .high = quantileOf(reaches, half.high)};
}

Report describePeople(const Context& context, const ChosenDelta& delta, SourceSample sample,
                      const Progress& progress)
{
    const ContactNetwork& network = context.network;
    const PeopleAxis axis(network.people(), context.groups());
    const PersonReach reach =
        personReach(network, delta.value, axis.rowOf, axis.rows(), progress, sample);
    Table table = reachTable(network, reach, sample, progress.cancelOnly());
    const Estimate median = medianReach(*table["reaches"].numbers, sample);
    Report report;
    report.headline = std::format(
        "With {}, the median person can reach {} of the {} others.", delta.label,
        median.isExact ? describeNumber(median.mean, 7) : describeEstimate(median, Unit::Count),
        describeCount(static_cast<double>(network.personCount() - 1)));
    if (sample.isEverybody()) {
        const std::uint32_t quickest = table["time_to_half"].sortedRows(false).front();
        report.headline += reach.halfAt[quickest]
                               ? std::format(" {} is the first to reach half, after {}.",
                                             network.people().labels[quickest],
                                             describe(*reach.halfAt[quickest] - network.start()))
                               : " Nobody reaches half.";
    }
    addEstimate(report, "median_reach", "", Unit::Number, median);
    delta.record(network, report);
    const HeatMap map = axis.heatMap(secondsSince(network.start(), reach.arrivals), "From", "To",
                                     {"First arrival", Unit::Seconds});
    report.tables = {std::move(table),
                     cellTable(map, "arrivals", "First arrivals, " + caption({axis.note()}))};
    report.figures.push_back(
        {"arrivals", "Accessibility matrix",
         delta.label + "\n" + axis.note()
             + (sample.isEverybody() ? "\nblank: never" : "\nblank: never, or not in the sample"),
         "arrivals", map});
    return report;
}

Report peopleReport(const Context& context, const PeopleSettings& settings)
{
    const ChosenDelta delta(settings.delta, context.network);
    return refine(context, workOf(context.network, delta.value, context.progress.cancelOnly()),
                  settings.exact,
                  [&](SourceSample sample, const Progress& progress) {
                      return describePeople(context, delta, sample, progress);
                  })
        .report;
}

} // namespace

const Fields<PeopleSettings>& PeopleSettings::fields()
{
    static const Fields<PeopleSettings> table(deltaField(&PeopleSettings::delta),
                                              exactField(&PeopleSettings::exact));
    return table;
}

const Analysis& peopleAnalysis()
{
    static const Analysis analysis = perDataset(
        "people", "People", "Each person's contacts and reach, and the matrix of first arrivals",
        peopleReport);
    return analysis;
}

} // namespace contactscope
