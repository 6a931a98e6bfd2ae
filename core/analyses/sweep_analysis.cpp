#include "core/analyses/common.h"
#include "core/analyses/estimate_reports.h"
#include "core/analyses/path_analyses.h"
#include "core/base/text.h"
#include "core/contacts/delta_grid.h"

#include <format>

namespace contactscope {
namespace {

Plot sweepPlot(const Table& table, const std::vector<PathCounts>& sweep, const PathCounter& counter)
{
    const std::size_t lengths = counter.maxLength;
    Plot plot{deltaAxis(), {"Share of paths, P(l, δ)", Unit::Share}, {}};
    const Values deltas = Values(table["delta"]).slice(0, sweep.size(), lengths);
    const auto shares = sweep | std::views::transform([&](const PathCounts& counts) {
                            return counter.sharesDrawn(counts);
                        })
                        | std::ranges::to<std::vector>();
    for (std::size_t curve = 0; curve < shares.front().size(); ++curve) {
        const std::string& name = shares.front()[curve].first;
        Series& series = plot.series.emplace_back(curveAgainstDelta(
            name, deltas,
            Values(tabulate(sweep.size(), [&](auto i) { return shares[i][curve].second; }))));
        series.name = name;
        series.paletteIndex = curve;
    }
    return plot;
}

Report describeSweep(const PathCounter& counter, const std::vector<Duration>& deltas,
                     const std::vector<PathCounts>& sweep)
{
    const std::size_t lengths = counter.maxLength;
    const std::size_t rows = deltas.size() * lengths;
    const auto isKnown = [&](std::size_t row) {
        const PathCounts& counts = sweep[row / lengths];
        return !counter.overflows(counts) || row % lengths < counts.byLength.size();
    };
    Table table{"sweep",
                "Paths by δ and length",
                {{"delta", "δ", Unit::Seconds,
                  tabulate(rows, [&](auto row) { return toSeconds(deltas[row / lengths]); })},
                 {"length", "Length", Unit::Count,
                  tabulate(rows, [&](auto row) { return row % lengths + 1; })},
                 {"count", "Paths", Unit::Count, tabulate(rows, [&](auto row) {
                      return isKnown(row) ? std::round(sweep[row / lengths].at(row % lengths + 1))
                                          : missing;
                  })}}};
    addEstimates(table, "probability", "Share", Unit::Share, estimatesOf(rows, [&](auto row) {
                     return isKnown(row) ? sweep[row / lengths].estimatedShare(row % lengths + 1)
                                         : Estimate::exactly(missing);
                 }));
    Report report;
    report.headline =
        std::format("Single contacts are {} of the paths at δ = {}, and {} at δ = {}.",
                    describeShare(sweep.front().share(1)), describe(deltas.front()),
                    describeShare(sweep.back().share(1)), describe(deltas.back()));
    report.summary = {textFact("rule", "", nameOf(counter.rule)),
                      countFact("deltas", "", deltas.size())};
    const auto overflow = std::ranges::find_if(
        sweep, [&](const PathCounts& counts) { return counter.overflows(counts); });
    if (overflow != sweep.end()) {
        report.warnings.push_back(overflowWarning(
            "From δ = " + describe(deltas[static_cast<std::size_t>(overflow - sweep.begin())]),
            *overflow));
    }
    report.tables = {table};
    report.figures.push_back({"sweep", "Path lengths against δ", counter.label(), table.key,
                              sweepPlot(table, sweep, counter)});
    return report;
}

Report sweepReport(const Context& context, const SweepSettings& settings)
{
    const ContactNetwork& network = context.network;
    const PathCounter counter(settings.paths);
    const std::vector<Duration> deltas =
        settings.step
            ? linearGrid(network, *settings.step)
            : logGrid(network, sweepEnd(network), counter.rule == PathRule::First ? 240 : 40);

    const auto [report, sample] =
        refine(context, counter.work(context, deltas.size()), settings.paths.exact,
               [&](const Stage& stage, const Progress& progress) {
                   const std::vector<Duration> grid = stage.gridFrom(deltas);
                   return describeSweep(
                       counter, grid,
                       counter.sweep(network, grid, stage, settings.bands.forObserved(progress)));
               });
    if (!settings.bands.shown) {
        return report;
    }
    // The band is that of the single contacts.
    const std::vector<Duration> fewer = logGrid(network, deltas.back(), mostBandDeltas);
    return withBands(
        context, settings.bands, report,
        bandAgainstDelta(fewer, Unit::Share,
                         [&](const ContactNetwork& replicate, const Progress& progress) {
                             const std::vector<PathCounts> own =
                                 counter.sweep(replicate, fewer, sample, progress);
                             return tabulate(own.size(), [&](auto i) { return own[i].share(1); });
                         }));
}

} // namespace

const Fields<SweepSettings>& SweepSettings::fields()
{
    static const Fields<SweepSettings> table(
        fieldsOf(&SweepSettings::paths),
        field("step", &SweepSettings::step, "Sweep step",
              "Sweep δ from the shortest gap to the longest in steps of this. By default the "
              "values are spread on a log scale")
            .positive()
            .unsetMeans("log grid")
            .folded(),
        fieldsOf(&SweepSettings::bands));
    return table;
}

const Analysis& sweepAnalysis()
{
    static const Analysis analysis =
        perDataset("sweep", "Path lengths against δ", "The lengths of the causal paths at every δ",
                   sweepReport);
    return analysis;
}

} // namespace contactscope
