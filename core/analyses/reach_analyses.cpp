#include "core/analyses/reach_analyses.h"

#include "core/analyses/common.h"
#include "core/analyses/estimate_reports.h"
#include "core/analyses/null_bands.h"
#include "core/analyses/refining.h"
#include "core/base/text.h"
#include "core/contacts/delta_grid.h"
#include "core/reach/accessibility.h"
#include "core/reach/static_reach.h"

#include <format>

namespace contactscope {
namespace {

double allPairsOf(const ContactNetwork& network)
{
    return static_cast<double>(network.personCount()) * static_cast<double>(network.personCount());
}

/// Turns the pairs that start from a sample's people into those of everybody.
class PairScale {
public:
    PairScale(const ContactNetwork& network, SourceSample sample, const Progress& progress = {})
        : m_sample(sample), m_people(network.personCount()),
          m_staticPairs(static_cast<double>(network.index<StaticReach>(progress).pairs))
    {
        const Groups<PersonId>& members = network.index<Components>().members;
        for (std::size_t component = 0; component < members.size(); ++component) {
            m_mostEach = std::max(m_mostEach, static_cast<double>(members[component].size()));
        }
    }

    [[nodiscard]] double staticPairs() const { return m_staticPairs; }

    [[nodiscard]] Estimate of(std::uint64_t pairs, double whole = 1) const
    {
        const Estimate all = m_sample.total(static_cast<double>(pairs), m_mostEach, m_people);
        // No more can be joined than the static graph joins. NaN stays.
        const auto share = [&](double count) { return std::min(count, m_staticPairs) / whole; };
        return {share(all.mean), all.error / whole, share(all.low), share(all.high), all.isExact};
    }

    /// Adds a column `pairs`, and one of their share of `whole`. An estimate gets its interval.
    void addColumns(Table& table, std::span<const std::uint64_t> pairs, const char* key,
                    const char* label, double whole) const
    {
        table.columns.emplace_back(
            "pairs", "Pairs", Unit::Count,
            tabulate(pairs.size(), [&](auto i) { return std::round(of(pairs[i]).mean); }));
        addEstimates(table, key, label, Unit::Number,
                     estimatesOf(pairs.size(), [&](auto i) { return of(pairs[i], whole); }));
    }

private:
    SourceSample m_sample;
    std::size_t m_people;
    double m_staticPairs;
    double m_mostEach = 0;
};

/// One row for each timestamp at which the number changes, and one for the last.
Table growthTable(const ContactNetwork& network, const Accessibility& growth,
                  const PairScale& scale)
{
    std::vector<double> times;
    std::vector<std::uint64_t> pairs;
    const auto& bySnapshot = growth.pairsBySnapshot;
    for (std::size_t snapshot = 0; snapshot < bySnapshot.size(); ++snapshot) {
        if (snapshot == 0 || bySnapshot[snapshot] != bySnapshot[snapshot - 1]
            || snapshot + 1 == bySnapshot.size()) {
            times.push_back(toSeconds(network.contacts().times[snapshot]));
            pairs.push_back(bySnapshot[snapshot]);
        }
    }
    Table table{
        "growth", "Connected pairs over time", {{"time", "Time", Unit::Seconds, std::move(times)}}};
    scale.addColumns(table, pairs, "density", "ρ", allPairsOf(network));
    addClockColumn(table, network);
    return table;
}

Fact timeToConnectFact(const ContactNetwork& network, const Accessibility& growth, unsigned percent,
                       SourceSample sample)
{
    Fact fact{std::format("t{}", percent), std::format("Time to {}%", percent), Unit::Percent,
              missing, "not reached"};
    if (const auto time = timeToConnect(network, growth, percent, sample)) {
        fact.value =
            network.span() > Duration{0} ? 100 * toSeconds(*time) / toSeconds(network.span()) : 0;
        fact.text = std::format("{} ({} in)", describeLength(toSeconds(*time)),
                                describeShare(fact.value / 100));
    }
    return fact;
}

Report describeReach(const ContactNetwork& network, const ChosenDelta& delta, const TimeAxis& time,
                     SourceSample sample, const Progress& progress)
{
    const Accessibility growth =
        accessibility(network, delta.value, progress.slice(0, 0.9), sample);
    const PairScale scale(network, sample, progress.slice(0.9, 1));
    const double staticPairs = scale.staticPairs();
    const Estimate density = scale.of(growth.pairs(), allPairsOf(network));
    const Estimate gamma = scale.of(growth.pairs(), staticPairs);

    Report report;
    report.headline =
        std::format("With {}, causal paths join {} of all pairs. That is {} of those that the "
                    "static graph joins.",
                    delta.label, describeEstimate(density, Unit::Share), describeShare(gamma.mean));
    report.summary = {
        countFact("pairs", "Connected pairs", std::round(scale.of(growth.pairs()).mean)),
        countFact("static_pairs", "Static pairs", staticPairs)};
    addEstimate(report, "density", "Final reachability ρ", Unit::Number, density);
    addEstimate(report, "gamma", "Causal fidelity γ", Unit::Number, gamma);
    for (const unsigned percent : {25U, 50U, 75U, 90U}) {
        report.summary.push_back(timeToConnectFact(network, growth, percent, sample));
    }
    delta.record(network, report);
    delta.mark(report, "gamma", gamma.mean);
    const Table& table = report.tables.emplace_back(growthTable(network, growth, scale));
    Plot plot{.x = time.axis,
              .y = {"Share of pairs connected, ρ(𝒫ₙ)", Unit::Number},
              .series = {{"", SeriesStyle::Steps, time.of(table["time"]), table["density"]}},
              .guides = {{"static level", staticPairs / allPairsOf(network)}},
              .overlays = true};
    addIntervalBand(plot, table, "density");
    report.figures.push_back({"growth", "Accessibility over time", delta.label, table.key, plot});
    return report;
}

Report reachReport(const Context& context, const ReachSettings& settings)
{
    const ContactNetwork& network = context.network;
    const ChosenDelta delta(settings.delta, network);
    const TimeAxis time(settings.timeScale, network);
    // Without a limit on waiting, a step costs a tenth as much and most are skipped.
    const double steps = searchCost(network, sourcesPerBlock, context.progress.cancelOnly())
                         / (delta.value == unlimited ? 25 : 1);
    const auto [report, sample] =
        refine(context, {steps, 2UZ * sourcesPerBlock, 2e10}, settings.exact,
               [&](SourceSample sources, const Progress& progress) {
                   return describeReach(network, delta, time, sources,
                                        settings.bands.forObserved(progress));
               });
    if (!settings.bands.shown) {
        return report;
    }
    const PairScale scale(network, sample);

    const std::size_t snapshots = network.contacts().snapshots();
    const std::size_t points = std::min<std::size_t>(snapshots, 500);
    const auto timeAt = [&](std::size_t point) {
        return network.contacts().times[points == 1 ? 0 : point * (snapshots - 1) / (points - 1)];
    };
    Table times{"", "", {{"time", "Time", Unit::Seconds, tabulate(points, [&](auto point) {
                              return toSeconds(timeAt(point));
                          })}}};
    addClockColumn(times, network);
    return withBands(
        context, settings.bands, report,
        {times.columns, time.of(times["time"]), Unit::Number, SeriesStyle::Steps,
         [&](const ContactNetwork& replicate, const Progress& progress) {
             const Accessibility moved = accessibility(replicate, delta.value, progress, sample);
             return tabulate(points, [&](auto point) {
                 // Every shuffle has a contact at the first time.
                 const std::size_t latest = replicate.contacts().snapshotsUpTo(timeAt(point)) - 1;
                 return scale.of(moved.pairsBySnapshot[latest], allPairsOf(network)).mean;
             });
         }});
}

Report describeFidelity(const ContactNetwork& network, const std::vector<Duration>& deltas,
                        SourceSample sample, const Progress& progress)
{
    const std::vector<std::uint64_t> pairs = pairsByDelta(network, deltas, progress, sample);
    const PairScale scale(network, sample, progress.cancelOnly());
    const double staticPairs = scale.staticPairs();
    const auto holds = [&](std::uint64_t count) { return 10 * count >= 9 * pairs.back(); };
    const auto first = static_cast<std::size_t>(std::ranges::find_if(pairs, holds) - pairs.begin());
    const bool exact = sample.isEverybody();
    const Duration nearLimit =
        first > 0 && exact
            ? firstDeltaWhere(network, deltas[first - 1], deltas[first],
                              [&](Duration delta) {
                                  return holds(
                                      accessibility(network, delta, progress.cancelOnly()).pairs());
                              })
            : deltas[first];

    Table table{"fidelity",
                "Causal fidelity against δ",
                {{"delta", "δ", Unit::Seconds,
                  tabulate(deltas.size(), [&](auto i) { return toSeconds(deltas[i]); })}}};
    scale.addColumns(table, pairs, "gamma", "γ", staticPairs);
    Report report;
    report.headline = std::format("The causal fidelity reaches 90% of its limit, {}, {} δ = {}.",
                                  describeNumber(scale.of(pairs.back(), staticPairs).mean),
                                  exact ? "at" : "by", describe(nearLimit));
    report.summary = {secondsFact(
        "delta_90", exact ? "Near its limit from a wait of" : "Near its limit by a wait of",
        nearLimit)};
    report.tables = {table};
    Plot plot{deltaAxis(),
              {.label = "Causal fidelity γ", .range = Range{0, 1}},
              {curveAgainstDelta("gamma", table["delta"], table["gamma"])},
              {},
              true};
    addIntervalBand(plot, table, "gamma");
    report.figures.push_back({"fidelity", table.title, "", table.key, plot});
    return report;
}

Report fidelityReport(const Context& context, const FidelitySettings& settings)
{
    const ContactNetwork& network = context.network;
    const std::vector<Duration> deltas = logGrid(network, network.span(), 40);
    const double steps = searchCost(network, sourcesPerBlock, context.progress.cancelOnly())
                         * static_cast<double>(deltas.size());

    const auto [report, sample] =
        refine(context, {steps, sourcesPerBlock}, settings.exact,
               [&](const Stage& stage, const Progress& progress) {
                   return describeFidelity(network, stage.gridFrom(deltas), stage,
                                           settings.bands.forObserved(progress));
               });
    if (!settings.bands.shown) {
        return report;
    }
    const std::vector<Duration> fewer = logGrid(network, network.span(), mostBandDeltas);
    // Every shuffle keeps the static graph.

    const PairScale scale(network, sample);
    return withBands(
        context, settings.bands, report,
        bandAgainstDelta(fewer, Unit::Number,
                         [&](const ContactNetwork& replicate, const Progress& progress) {
                             const std::vector<std::uint64_t> pairs =
                                 pairsByDelta(replicate, fewer, progress, sample);
                             return tabulate(pairs.size(), [&](auto i) {
                                 return scale.of(pairs[i], scale.staticPairs()).mean;
                             });
                         }));
}

} // namespace

const Fields<ReachSettings>& ReachSettings::fields()
{
    static const Fields<ReachSettings> table(
        deltaField(&ReachSettings::delta), timeScaleField(&ReachSettings::timeScale),
        fieldsOf(&ReachSettings::bands), exactField(&ReachSettings::exact));
    return table;
}

const Fields<FidelitySettings>& FidelitySettings::fields()
{
    static const Fields<FidelitySettings> table(fieldsOf(&FidelitySettings::bands),
                                                exactField(&FidelitySettings::exact));
    return table;
}

const Analysis& reachAnalysis()
{
    static const Analysis analysis = perDataset(
        "reach", "Reachability",
        "How the share of causally connected pairs grows, and the causal fidelity γ", reachReport);
    return analysis;
}

const Analysis& fidelityAnalysis()
{
    static const Analysis analysis = perDataset(
        "fidelity", "Causal fidelity against δ",
        "γ at every δ: the time scale from which the static picture holds", fidelityReport);
    return analysis;
}

} // namespace contactscope
