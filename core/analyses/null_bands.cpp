#include "core/analyses/null_bands.h"

#include "core/analyses/common.h"
#include "core/base/statistics.h"

#include <format>

namespace contactscope {
namespace {

struct BandParams {
    ParamSpec bands{.key = "bands",
                    .label = "Null-model band",
                    .help = "Lay the median and the 95% band of seeded shuffles over the chart",
                    .kind = ParamKind::Flag,
                    .initial = "false"};
    ParamSpec model{.key = "null-model",
                    .label = "Shuffle",
                    .help = "What is permuted. times: timestamps among contacts. snapshots: whole "
                            "timestamps. timelines: whole histories among pairs",
                    .kind = ParamKind::Choice,
                    .initial = "times",
                    .choices = {"times", "snapshots", "timelines"}};
    ParamSpec replicates{.key = "replicates",
                         .label = "Replicates",
                         .help = "How many shuffles make the band",
                         .kind = ParamKind::Integer,
                         .initial = "100",
                         .least = 2,
                         .most = 10'000};
};

} // namespace

ParamSpecs withBandParams(ParamSpecs own)
{
    const BandParams specs;
    own.insert(own.end(), {specs.bands, specs.model, specs.replicates, seedParam()});
    return own;
}

bool wantsBands(const Context& context)
{
    return BandParams().bands.flag(context.params);
}

Report withBands(const Context& context, const Report& report, const BandRecipe& recipe)
{
    const BandParams specs;
    const std::string name = specs.model.text(context.params);
    const Replicates replicates{static_cast<NullModel>(std::ranges::find(specs.model.choices, name)
                                                       - specs.model.choices.begin()),
                                *seedParam().integer(context.params),
                                *specs.replicates.integer(context.params)};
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
            replicates.count, name, replicates.seed);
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
    context.publish(report);
    return banded(
        measureReplicates(context.network, replicates, context.progress, recipe.measure,
                          [&](const Measurements& soFar) { context.publish(banded(soFar)); }));
}

} // namespace contactscope
