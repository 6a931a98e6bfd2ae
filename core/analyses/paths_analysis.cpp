#include "core/analyses/common.h"
#include "core/analyses/estimate_reports.h"
#include "core/analyses/path_analyses.h"
#include "core/base/text.h"

#include <format>

namespace contactscope {
namespace {

std::string pathsHeadline(const PathCounter& counter, const PathCounts& counts,
                          const ChosenDelta& delta)
{
    if (counter.isAll()) {
        return std::format(
            "At {} there are {} causal paths of up to {}; {} of them are a single contact.",
            delta.label, describeCount(counts.total), counted(counts.byLength.size(), "contact"),
            describeShare(counts.share(1)));
    }
    if (counter.rule == PathRule::Shortest) {
        return std::format("At {}, causal paths join {} ordered pairs. {} of them meet directly, "
                           "and the farthest are {} apart.",
                           delta.label, describeCount(counts.total), describeShare(counts.share(1)),
                           counted(counts.longest(), "contact"));
    }
    return std::format("At {}, {} of the paths are a single contact, and the longest has {}.",
                       delta.label, describeShare(counts.share(1)),
                       counted(counts.longest(), "contact"));
}

/// Past this length, only those that have a path get a row: one endless conversation is a path
/// millions long.
constexpr std::size_t mostLengthsListed = 100'000;

Table lengthTable(const PathCounts& counts, std::size_t longest)
{
    std::vector<double> lengths;
    for (std::size_t length = 1; length <= longest; ++length) {
        if (length <= mostLengthsListed || counts.at(length) > 0) {
            lengths.push_back(static_cast<double>(length));
        }
    }
    const auto lengthAt = [&](std::size_t row) { return static_cast<std::size_t>(lengths[row]); };
    Table table{"lengths",
                "Paths by length",
                {{"length", "Length", Unit::Count, lengths},
                 {"count", "Paths", Unit::Count, tabulate(lengths.size(), [&](auto row) {
                      return std::round(counts.at(lengthAt(row)));
                  })}}};
    addEstimates(table, "probability", "Share", Unit::Share,
                 estimatesOf(lengths.size(),
                             [&](auto row) { return counts.estimatedShare(lengthAt(row)); }));
    return table;
}

Plot lengthPlot(const PathCounter& counter, const Table& table, const PathCounts& counts)
{
    const std::size_t shown = std::min(counter.maxLength, table.rows());
    Plot plot{.x = {"Contacts in the path, l", Unit::Count},
              .y = {"Share of paths, P(l)", Unit::Share},
              .series = {},
              .overlays = true};
    plot.series.push_back({"", SeriesStyle::Bars, Values(table["length"]).slice(0, shown),
                           Values(table["probability"]).slice(0, shown)});
    if (!counter.isAll()) {
        const double longer = counts.shareLongerThan(shown);
        plot.x.tickNames[static_cast<double>(shown + 1)] = std::format(">{}", shown);
        plot.series.push_back({std::format("all lengths over {}", shown), SeriesStyle::Bars,
                               Values({static_cast<double>(shown + 1)}), Values({longer}), 1});
    }
    addIntervalBand(plot, table, "probability");
    return plot;
}

Report describePaths(const ContactNetwork& network, const PathCounter& counter,
                     const ChosenDelta& delta, const PathCounts& counts)
{
    const std::size_t rows = counter.isAll() ? counts.byLength.size()
                                             : counter.chosenLength.value_or(std::max(
                                                   PathCounter::usualMaxLength, counts.longest()));
    const Table table = lengthTable(counts, rows);
    Report report;
    report.headline = pathsHeadline(counter, counts, delta);
    addEstimate(report, "paths",
                counter.isAll() ? std::format("“all” paths, l ≤ {}, {}", rows, delta.label)
                                : std::format("“{}” paths", nameOf(counter.rule)),
                Unit::Count,
                counts.intervals ? counts.intervals->total : Estimate::exactly(counts.total));
    report.summary.insert(report.summary.end(),
                          {countFact("longest", counter.isAll() ? "" : "Longest", counts.longest()),
                           textFact("rule", "", nameOf(counter.rule))});
    delta.record(network, report);
    for (const auto& [name, share] : counter.sharesDrawn(counts)) {
        delta.mark(report, name, share);
    }
    if (counter.overflows(counts)) {
        report.warnings.push_back(overflowWarning("At " + delta.label, counts));
    }
    report.tables = {table};
    const std::string subtitle = counter.label() + "\n" + delta.label;
    if (counter.isAll()) {
        report.figures.push_back(
            {"counts", "Number of paths", subtitle, table.key,
             Plot{.x = {"Contacts in the path, l", Unit::Count},
                  .y = {"Paths", Unit::Count, true},
                  .series = {{"", SeriesStyle::LinePoints, table["length"], table["count"]}},
                  .overlays = true}});
    }
    report.figures.push_back(
        {"lengths", "Path lengths", subtitle, table.key, lengthPlot(counter, table, counts)});
    return report;
}

Report pathsReport(const Context& context, const PathSettings& settings)
{
    const ContactNetwork& network = context.network;
    const PathCounter counter(settings.paths);
    const ChosenDelta delta(settings.delta, network);
    const auto [report, sample] =
        refine(context, counter.work(context, 1), settings.paths.exact,
               [&](SourceSample sources, const Progress& progress) {
                   return describePaths(network, counter, delta,
                                        counter.count(network, delta.value, sources,
                                                      settings.bands.forObserved(progress)));
               });
    if (!settings.bands.shown) {
        return report;
    }
    const Table& table = report.table("lengths");
    const Column lengths =
        table.withRows(indices(std::min(table.rows(), counter.maxLength)))["length"];
    return withBands(context, settings.bands, report,
                     {{lengths},
                      lengths,
                      Unit::Share,
                      SeriesStyle::LinePoints,
                      [&](const ContactNetwork& replicate, const Progress& progress) {
                          const PathCounts own =
                              counter.count(replicate, delta.value, sample, progress);
                          return tabulate(lengths.size(), [&](auto i) { return own.share(i + 1); });
                      }});
}

} // namespace

const Fields<PathSettings>& PathSettings::fields()
{
    static const Fields<PathSettings> table(deltaField(&PathSettings::delta),
                                            fieldsOf(&PathSettings::paths),
                                            fieldsOf(&PathSettings::bands));
    return table;
}

const Analysis& pathsAnalysis()
{
    static const Analysis analysis = perDataset(
        "paths", "Path lengths", "The lengths of the causal paths at one δ", pathsReport);
    return analysis;
}

} // namespace contactscope
