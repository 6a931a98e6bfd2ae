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
        nullModelField(&BandSettings::model),
        field("replicates", &BandSettings::replicates, "Replicates",
              "How many shuffles make the band")
            .within(2, 10'000)
            .folded(),
        seedField(&BandSettings::seed));
    return table;
}

BandRecipe bandAgainstDelta(const std::vector<Duration>& deltas, Unit unit, Measure measure)
{
    const Column column("delta", "δ", Unit::Seconds,
                        tabulate(deltas.size(), [&](auto i) { return toSeconds(deltas[i]); }));
    // Points, because the median between them is not known.
    return {{column}, column, unit, SeriesStyle::Points, std::move(measure)};
}

Report withBands(const Context& context, const BandSettings& settings, const Report& report,
                 const BandRecipe& recipe)
{
    const Replicates replicates{settings.model, settings.seed, settings.replicates};
    const auto banded = [&](const Measurements& curves) {
        std::vector<std::vector<double>> sorted(recipe.points.front().size());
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
        Table table{report.tables.back().key + "_band", report.tables.back().title + ", shuffled",
                    recipe.points};
        table.columns.insert(table.columns.end(),
                             {quantile("median", "Median", 0.5), quantile("low", "2.5%", 0.025),
                              quantile("high", "97.5%", 0.975)});
        // Clock times stand last in every table.
        std::ranges::stable_partition(table.columns,
                                      [](const Column& column) { return !column.clock; });
        result.tables.push_back(table);
        if (result.figures.empty()) {
            return result;
        }
        Figure& figure = result.figures.back();
        figure.subtitle += std::format(
            "\n{}{} shuffles of {}, seed {}",
            curves.size() < replicates.count ? std::format("{} of ", curves.size()) : "",
            replicates.count, nameOf(replicates.model), replicates.seed);
        Plot& plot = std::get<Plot>(figure.content);
        plot.overlays = false;
        // Beside several curves, the band takes the colour of the one that it belongs to.
        const std::size_t shade =
            plot.series.size() - std::ranges::count(plot.series, SeriesStyle::Band, &Series::style)
                    > 2
                ? 0
                : 3;
        if (std::string& name = plot.series.front().name; name.empty()) {
            name = "observed";
        }
        plot.series.push_back({.name = "95% of shuffles",
                               .style = SeriesStyle::Band,
                               .x = recipe.plotX,
                               .y = table["low"],
                               .paletteIndex = shade,
                               .yHigh = table["high"]});
        plot.series.push_back(
            {"their median", recipe.medianStyle, recipe.plotX, table["median"], shade});
        return result;
    };
    context.publisher.offer([&] { return report; });
    return banded(measureReplicates(context.network, replicates, context.progress, recipe.measure,
                                    context.publisher.through<const Measurements&>(banded)));
}

} // namespace contactscope
