#include "core/analyses/path_analyses.h"

#include "core/analyses/common.h"
#include "core/analyses/estimate_reports.h"
#include "core/analyses/null_bands.h"
#include "core/analyses/refining.h"
#include "core/base/input_error.h"
#include "core/base/text.h"
#include "core/contacts/delta_grid.h"
#include "core/contacts/workload.h"
#include "core/paths/all_paths.h"
#include "core/paths/first_paths.h"
#include "core/reach/accessibility.h"

#include "core/base/parallel.h"
#include <algorithm>
#include <format>

namespace contactscope {
namespace {

constexpr std::size_t usualMaxLength = 10;
constexpr std::size_t mostCurves = 5;

/// The shares that the sweep draws, by their names in its legend.
std::vector<std::pair<std::string, double>> sharesDrawn(const PathCounts& counts,
                                                        std::size_t maxLength)
{
    const std::size_t drawn = std::min(maxLength, mostCurves);
    std::vector<std::pair<std::string, double>> shares;
    for (std::size_t length = 1; length <= drawn; ++length) {
        shares.emplace_back(std::format("l = {}", length), counts.share(length));
    }
    shares.emplace_back(std::format("l > {}", drawn), counts.shareLongerThan(drawn));
    return shares;
}

/// Counts the chosen paths, and says what that costs and how to name it.
struct PathCounter {
    explicit PathCounter(const PathChoice& choice)
        : rule(choice.rule), firstRule{choice.ties, choice.noReturns},
          chosenLength(choice.maxLength), maxLength(chosenLength.value_or(usualMaxLength))
    {
        if (choice.noReturns && rule != PathRule::First) {
            throw UsageError("no-returns: it applies to the rule “first” only. Choose that rule, "
                             "or allow returns.");
        }
    }

    [[nodiscard]] bool isAll() const { return rule == PathRule::All; }

    [[nodiscard]] PathCounts count(const ContactNetwork& network, Duration delta,
                                   SourceSample sample, const Progress& progress) const
    {
        if (rule == PathRule::Shortest) {
            return shortestPaths(network, delta, progress, sample);
        }
        return isAll() ? allPaths(network, delta, maxLength, progress)
                       : firstPaths(network, delta, firstRule, progress);
    }

    [[nodiscard]] std::vector<PathCounts> sweep(const ContactNetwork& network,
                                                const std::vector<Duration>& deltas,
                                                SourceSample sample, const Progress& progress) const
    {
        if (rule == PathRule::First) {
            return firstPathSweep(network, deltas, maxLength, firstRule, progress);
        }
        std::vector<PathCounts> all(deltas.size());
        const auto countAt = [&](std::size_t i) {
            all[i] = count(network, deltas[i], sample, progress.cancelOnly());
        };
        // A small sample alone would leave a core idle.
        sample.isEverybody() ? forEachPass(network, deltas.size(), progress, countAt)
                             : parallelFor(deltas.size(), progress, countAt);
        return all;
    }

    /// Only the shortest paths need a search from each person.
    [[nodiscard]] SearchWork work(const Context& context, std::size_t deltas) const
    {
        return rule == PathRule::Shortest
                   ? SearchWork{distanceCost(context.network, context.progress.cancelOnly())
                                    * static_cast<double>(deltas),
                                2UZ * sourcesPerDistanceBlock}
                   : SearchWork{};
    }

    [[nodiscard]] std::string label() const
    {
        if (rule == PathRule::First) {
            return describeFirstRule(firstRule);
        }
        return isAll() ? std::format("rule “all”, lengths up to {}", maxLength)
                       : std::format("rule “{}”", nameOf(rule));
    }

    /// Whether the counts stop short, where a double can no longer hold them.
    [[nodiscard]] bool overflows(const PathCounts& counts) const
    {
        return isAll() && counts.byLength.size() < maxLength;
    }

    PathRule rule;
    FirstRule firstRule;
    std::optional<std::size_t> chosenLength;
    std::size_t maxLength;
};

std::string overflowWarning(const std::string& where, const PathCounts& counts)
{
    return std::format(
        "{}, the number of paths passes 10³⁰⁸, the largest that can be held, at length {}. "
        "Totals and shares cover only the shorter lengths.",
        where, counts.byLength.size() + 1);
}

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
    const std::size_t rows =
        counter.isAll() ? counts.byLength.size()
                        : counter.chosenLength.value_or(std::max(usualMaxLength, counts.longest()));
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
    for (const auto& [name, share] : sharesDrawn(counts, counter.maxLength)) {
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

Plot sweepPlot(const Table& table, const std::vector<PathCounts>& sweep, const PathCounter& counter)
{
    const std::size_t lengths = counter.maxLength;
    Plot plot{deltaAxis(), {"Share of paths, P(l, δ)", Unit::Share}, {}};
    const Values deltas = Values(table["delta"]).slice(0, sweep.size(), lengths);
    const auto shares = sweep | std::views::transform([&](const PathCounts& counts) {
                            return sharesDrawn(counts, lengths);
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

const Fields<PathChoice>& PathChoice::fields()
{
    static const Fields<PathChoice> table(
        field("rule", &PathChoice::rule, "Rule",
              "Which paths count. first: each contact hands on to just the next one. all: every "
              "causal path. shortest: the fewest contacts between each two people"),
        field("max-length", &PathChoice::maxLength, "Longest length",
              "The greatest length to list. By default 10, but one δ lists every length unless the "
              "rule is all. Under all, shares are of the paths up to this length")
            .within(1, 100)
            .folded(),
        tiesField(&PathChoice::ties),
        field("no-returns", &PathChoice::noReturns, "No returns",
              "Never hand on straight back, as in A → B → A. One long conversation is then no long "
              "path"),
        exactField(&PathChoice::exact));
    return table;
}

const Fields<PathSettings>& PathSettings::fields()
{
    static const Fields<PathSettings> table(deltaField(&PathSettings::delta),
                                            fieldsOf(&PathSettings::paths),
                                            fieldsOf(&PathSettings::bands));
    return table;
}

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

const Analysis& pathsAnalysis()
{
    static const Analysis analysis = perDataset(
        "paths", "Path lengths", "The lengths of the causal paths at one δ", pathsReport);
    return analysis;
}

const Analysis& sweepAnalysis()
{
    static const Analysis analysis =
        perDataset("sweep", "Path lengths against δ", "The lengths of the causal paths at every δ",
                   sweepReport);
    return analysis;
}

} // namespace contactscope
