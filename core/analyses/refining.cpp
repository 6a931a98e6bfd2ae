#include "core/analyses/refining.h"

#include "core/base/text.h"

#include <format>

namespace contactscope {
namespace {

/// Work of about two seconds, which is not worth an estimate.
constexpr double quickSteps = 4e8;
/// With more people, a search no longer fits the cache, and a step takes about six times as long.
constexpr std::size_t peopleInCache = 50'000;
/// The work of the one estimate that is made when nobody listens.
constexpr double stepsOfOnlyEstimate = 1.5e9;
/// Each sample is this many times the one before. The first holds at most half of the people, and
/// the later ones at most an eighth, so several together add at most a sixth to the work.
constexpr std::size_t sampleGrowth = 4;

} // namespace

RefinedReport refine(const Context& context, const SearchWork& work, bool insists,
                     const std::function<Report(SourceSample, const Progress&)>& reportFrom)
{
    const std::size_t people = context.network.personCount();
    const auto sourcesWithin = [&](double steps) {
        const auto sources =
            static_cast<std::size_t>(static_cast<double>(people) * steps / work.steps);
        return std::max(1UZ, sources / work.width) * work.width;
    };
    const auto estimate = [&](std::size_t sources, const Progress& progress) {
        Report report = reportFrom({sources}, progress);
        markAsEstimate(report, std::format("the paths that start at {} of the {}",
                                           describeCount(static_cast<double>(sources)),
                                           counted(people, "person", "people")));
        report.summary.push_back(countFact("sampled_people", "", sources));
        return report;
    };
    if (context.publisher.isHeard()) {
        const double quick = quickSteps / (people > peopleInCache ? 6 : 1);
        std::size_t sources = work.steps > quick ? sourcesWithin(quick / 2) : people;
        for (bool isDue = 2 * sources <= people; isDue;
             sources *= sampleGrowth, isDue = 2 * sampleGrowth * sources <= people) {
            context.publisher.offer(
                [&] { return estimate(sources, context.progress.cancelOnly()); });
        }
    } else if (!insists && work.steps > work.mostSteps) {
        if (const std::size_t sources = sourcesWithin(stepsOfOnlyEstimate); 2 * sources <= people) {
            return {estimate(sources, context.progress), {sources}};
        }
    }
    return {reportFrom({}, context.progress), {}};
}

std::vector<Duration> gridFor(const Context& context, const SearchWork& work, SourceSample sample,
                              const std::vector<Duration>& deltas)
{
    if (!context.publisher.isHeard() || sample.size > work.width) {
        return deltas;
    }
    constexpr std::size_t mostPoints = 10;
    const std::size_t points = std::min(deltas.size(), mostPoints);
    return std::views::iota(0UZ, points) | std::views::transform([&](std::size_t i) {
               return deltas[i * (deltas.size() - 1) / std::max(points - 1, 1UZ)];
           })
           | std::ranges::to<std::vector>();
}

void markAsEstimate(Report& report, const std::string& basis)
{
    report.headline = "Estimate: " + report.headline;
    const std::string sentence = std::format("“{}” was estimated from {}, drawn at random.",
                                             report.figures.back().title, basis);
    report.warnings.push_back(
        sentence
        + " The window goes on until it is exact; elsewhere, the setting “exact” asks for that.");
    report.provenance.method = sentence;
    for (Figure& figure : report.figures) {
        figure.subtitle += "\nestimated from " + basis;
    }
    for (Table& table : report.tables) {
        // As a column, it survives CSV and stacking. Clock times stay last.
        table.columns.emplace(
            std::ranges::find_if(table.columns,
                                 [](const Column& column) { return column.clock != nullptr; }),
            "estimated", "Estimated", Unit::YesNo, std::vector(table.rows(), 1.0));
    }
    // Otherwise these estimated points would be drawn into another report's exact curve.
    report.curvePoints.clear();
}

} // namespace contactscope
