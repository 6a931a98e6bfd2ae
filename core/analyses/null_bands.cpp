#include "core/analyses/null_bands.h"

#include "core/analyses/common.h"
#include "core/base/statistics.h"

#include <format>

namespace contactscope {

const Fields<BandSettings>& BandSettings::fields()
{
    static const Fields<BandSettings> table(
        field("bands", &BandSettings::shown, "Null-model band",
              "Lay the median and the 95% band of seeded shuffles over the chart"),
        field("null-model", &BandSettings::model, "Shuffle",
              "What is permuted. times: timestamps among contacts. snapshots: whole timestamps. "
              "timelines: whole histories among pairs"),
        field("replicates", &BandSettings::replicates, "Replicates",
              "How many shuffles make the band")
            .within(2, 10'000),
        seedField(&BandSettings::seed));
    return table;
}

Report withBands(const Context& context, const BandSettings& settings, const Report& report,
                 const BandRecipe& recipe)
{
    const Replicates replicates{settings.model, settings.seed, settings.replicates};
    const auto banded = [&](const Measurements& curves) {
        std::vector<std::vector<double>> sorted(recipe.x.size());
        for (std::size_t point = 0; point < sorted.size(); ++point) {
            sorted[point] = tabulate(curves.size(), [&](auto r) { return curves[r][point]; });
            std::ranges::sort(sorted[point]);
        }
        const auto quantile = [&](const char* key, const char* label, double share) {
            return Column(key, label, recipe.unit, tabulate(sorted.size(), [&](auto point) {
                              return quantileOf(sorted[point], share);
                          }));
        };
        Report result = report;
        Figure& figure = result.figures.back();
        const Table& table = result.tables.emplace_back(
            Table{figure.key + "_band",
                  figure.title + ", shuffled",
                  {recipe.x, quantile("median", "Median", 0.5), quantile("low", "2.5%", 0.025),
                   quantile("high", "97.5%", 0.975)}});
        figure.subtitle += std::format(
            "\n{}{} shuffles of {}, seed {}",
            curves.size() < replicates.count ? std::format("{} of ", curves.size()) : "",
            replicates.count, nameOf(replicates.model), replicates.seed);
        Plot& plot = std::get<Plot>(figure.content);
        plot.overlays = false;
        plot.series.front().name = "observed";
        plot.series.push_back({.name = "95% of shuffles",
                               .style = SeriesStyle::Band,
                               .x = recipe.plotX,
                               .y = table["low"],
                               .paletteIndex = 3,
                               .yHigh = table["high"]});
        plot.series.push_back(
            {"their median", recipe.medianStyle, recipe.plotX, table["median"], 3});
        return result;
    };
    context.publisher.offer([&] { return report; });
    return banded(measureReplicates(context.network, replicates, context.progress, recipe.measure,
                                    context.publisher.through<const Measurements&>(banded)));
}

} // namespace contactscope
