#include "core/analyses/refining.h"

#include "core/base/text.h"

#include "core/contacts/workload.h"
#include <format>

namespace contactscope {
namespace {

/// Work of about two seconds, which is not worth an estimate.
constexpr double quickSteps = 4e8;

/// The work of the one estimate that is made when nobody listens.
constexpr double stepsOfOnlyEstimate = 1.5e9;
/// Each sample is this many times the one before. The first holds at most half of the people, and
/// the later ones at most an eighth, so several together add at most a sixth to the work.
constexpr std::size_t sampleGrowth = 4;

} // namespace

std::vector<Stage> stagesOf(const Context& context, const SearchWork& work, bool insists)
{
    const std::size_t people = context.network.personCount();
    const auto sourcesWithin = [&](double steps) {
        const auto sources =
            static_cast<std::size_t>(static_cast<double>(people) * steps / work.steps);
        return std::max(1UZ, sources / work.width) * work.width;
    };
    const bool isHeard = context.publisher.isHeard();
    Stage last;
    if (!insists && work.steps > work.mostSteps && (!isHeard || work.limitsListeners)
        && 2 * sourcesWithin(stepsOfOnlyEstimate) <= people) {
        last.size = sourcesWithin(stepsOfOnlyEstimate);
    }
    std::vector<Stage> stages;
    // Outside the cache, a step takes about six times as long.
    if (const double quick = quickSteps / (people > peopleInCache ? 6 : 1);
        isHeard && work.steps > quick) {
        for (std::size_t sources = sourcesWithin(quick / 2);
             sources * (stages.empty() ? 2 : 2 * sampleGrowth) <= last.sizeAmong(people);
             sources *= sampleGrowth) {
            stages.push_back({{sources}, sources == work.width});
        }
    }
    stages.push_back(last);
    return stages;
}

RefinedReport refine(const Context& context, const SearchWork& work, bool insists,
                     const std::function<Report(Stage, const Progress&)>& reportFrom)
{
    const std::size_t people = context.network.personCount();
    const std::vector<Stage> stages = stagesOf(context, work, insists);
    const auto sourcesOf = [&](const Stage& stage) {
        return static_cast<double>(stage.sizeAmong(people));
    };
    const double all =
        std::ranges::fold_left(stages | std::views::transform(sourcesOf), 0.0, std::plus{});
    double done = 0;
    const auto reportOf = [&](const Stage& stage, bool isLast) {
        const double before = std::exchange(done, done + sourcesOf(stage));
        Report report = reportFrom(stage, context.progress.slice(before / all, done / all));
        if (!stage.isEverybody()) {
            markAsEstimate(report, {report.figures.back().title,
                                    std::format("the paths that start at {} of the {}",
                                                describeCount(sourcesOf(stage)),
                                                counted(people, "person", "people")),
                                    isLast});
            report.summary.push_back(countFact("sampled_people", "", stage.size));
        }
        return report;
    };
    for (const Stage& stage : stages | std::views::take(stages.size() - 1)) {
        context.publisher.offer([&] { return reportOf(stage, false); });
    }
    RefinedReport last{reportOf(stages.back(), true), stages.back()};
    if (last.sample.isEverybody() && work.steps > work.mostSteps) {
        markAsInsisted(last.report);
    }
    return last;
}

std::vector<Duration> Stage::gridFrom(const std::vector<Duration>& deltas) const
{
    if (!isHurried) {
        return deltas;
    }
    constexpr std::size_t mostPoints = 10;
    const std::size_t points = std::min(deltas.size(), mostPoints);
    return std::views::iota(0UZ, points) | std::views::transform([&](std::size_t i) {
               return deltas[i * (deltas.size() - 1) / std::max(points - 1, 1UZ)];
           })
           | std::ranges::to<std::vector>();
}

void markAsInsisted(Report& report)
{
    report.provenance.settings["exact"] = textOf(true);
}

void markAsEstimate(Report& report, const Estimated& estimated)
{
    auto sampled = report.figures | std::views::filter([&](const Figure& figure) {
                       return !std::ranges::contains(estimated.exactFigures, figure.key);
                   });
    if (!sampled.empty()) {
        report.headline = "Estimate: " + report.headline;
    }
    const std::string sentence = std::format("“{}” was estimated from {}, drawn at random.",
                                             estimated.what, estimated.basis);
    report.warnings.push_back(sentence
                              + (estimated.isLast
                                     ? " For the exact result, use the setting “exact”."
                                     : " A better answer is on its way."));
    report.provenance.method = sentence;
    for (Figure& figure : sampled) {
        figure.subtitle += "\nestimated from " + estimated.basis;
        // Otherwise another report's exact points would be drawn into these curves.
        if (Plot* const plot = std::get_if<Plot>(&figure.content)) {
            for (Series& series : plot->series) {
                series.id = {};
            }
        }
    }
    for (Table& table : report.tables) {
        // As a column, it survives CSV and stacking. Clock times stay last.
        table.columns.emplace(
            std::ranges::find_if(table.columns,
                                 [](const Column& column) { return column.clock != nullptr; }),
            "estimated", "Estimated", Unit::YesNo, std::vector(table.rows(), 1.0));
    }
    // And these points into its exact curves.
    report.curvePoints.clear();
}

} // namespace contactscope
