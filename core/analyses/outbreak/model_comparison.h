#pragma once

#include "core/analyses/estimate_reports.h"
#include "core/analyses/outbreak/outbreak_plan.h"

namespace contactscope {

using DescribeComparison = std::function<Report(const ComparedRuns&)>;

/// Runs the models on a share of the plan's runs, and publishes as the result sharpens.
[[nodiscard]] inline Report reportComparison(const Context& context, const OutbreakPlan& plan,
                                             const std::vector<OutbreakModel>& models,
                                             const std::vector<std::size_t>& rivals,
                                             std::size_t divisor,
                                             const DescribeComparison& describe)
{
    return describe(compareModels(plan.network(), models, rivals, plan.query(divisor),
                                  context.progress,
                                  context.publisher.through<const ComparedRuns&>(describe)));
}

/// The mean size and the chance of a major outbreak, for each model.
inline void addOutcomes(Table& table, const ComparedRuns& comparison)
{
    const std::size_t count = comparison.models.size();
    addEstimates(table, "mean_size", "Mean size", Unit::Number, estimatesOf(count, [&](auto i) {
                     return comparison.models[i].size.ofCountsOver(comparison.runs);
                 }));
    addEstimates(table, "major", "Chance of a major outbreak", Unit::Share,
                 estimatesOf(count, [&](auto i) {
                     return chanceOf(comparison.models[i].majors, comparison.runs);
                 }));
}

/// A difference that may have either sign, for each model.
inline void addDifferences(Table& table, const std::string& key, const std::string& label,
                           const ComparedRuns& comparison, Tally ComparedRuns::Sums::* difference)
{
    addEstimates(table, key, label, Unit::Number,
                 estimatesOf(comparison.models.size(), [&](auto i) {
                     return (comparison.models[i].*difference).over(comparison.runs);
                 }));
}

/// By the column "averted". The first row is what the others are held against, so it never wins.
[[nodiscard]] inline std::size_t rowAvertingMost(const Table& table)
{
    const std::vector<double>& averted = *table["averted"].numbers;
    return static_cast<std::size_t>(std::max_element(averted.begin() + 1, averted.end())
                                    - averted.begin());
}

} // namespace contactscope
