#include "core/analyses/order_analyses.h"

#include "core/analyses/common.h"
#include "core/analyses/shuffle_ensemble.h"
#include "core/base/statistics.h"
#include "core/base/text.h"
#include "core/markov/order_test.h"

#include "core/analyses/refining.h"
#include "core/contacts/period_sample.h"
#include "core/contacts/workload.h"
#include <format>

namespace contactscope {
namespace {

constexpr double shuffleLevel = 0.05;

/// The χ² test at one δ, and the shuffles.
struct OrderEvidence {
    const OrderTest& test;
    double alpha;
    const Measurements& shuffles;

    NullModel model;
    Ties ties;
    double returns;
    /// Each order's statistic on the contacts that were shuffled: all of them, or a sample.
    const std::vector<double>& observed;
    bool isSampled;

    [[nodiscard]] std::vector<double> shuffledAt(std::size_t row) const
    {
        std::vector<double> values =
            tabulate(shuffles.size(), [&](auto r) { return shuffles[r][row]; });
        std::ranges::sort(values);
        return values;
    }

    [[nodiscard]] double shuffleP(std::size_t row) const
    {
        return test.orders[row].pValue && !shuffles.empty()
                   ? shufflePValue(observed[row], shuffledAt(row))
                   : missing;
    }

    [[nodiscard]] double shuffleMedian(std::size_t row) const
    {
        return test.orders[row].pValue && !shuffles.empty() ? quantileOf(shuffledAt(row), 0.5)
                                                            : missing;
    }

    [[nodiscard]] bool canTestMemory() const
    {
        return test.orders.size() > 1 && test.orders[1].pValue;
    }

    /// It rests on order 2 alone, so that the level holds. Empty while the shuffles are too few to
    /// tell.
    [[nodiscard]] std::optional<bool> hasMemory() const
    {
        if (test.orders.size() > 1 && !canTestMemory()) {
            return false;
        }
        if (!canTestMemory() || shuffles.size() < leastShuffles) {
            return std::nullopt;
        }
        return shuffleP(1) <= shuffleLevel;
    }
};

std::string verdict(const OrderEvidence& evidence, const ChosenDelta& delta)
{
    if (!evidence.canTestMemory()) {
        return std::format(
            "At {} memory cannot be tested, since no order above 1 can be. The best order is 1.",
            delta.label);
    }
    const std::optional<bool> memory = evidence.hasMemory();
    const std::size_t wanted = evidence.shuffles.size();
    if (!memory) {
        return std::format(
            "At {} the χ² test gives the best order as {}. To tell whether paths have "
            "memory takes at least 19 shuffles.",
            delta.label, evidence.test.optimalOrder(evidence.alpha));
    }
    const double p = evidence.shuffleP(1);
    const auto reaching = std::lround(p * static_cast<double>(wanted + 1)) - 1;
    const std::string among =
        std::format("{} (p = {})", counted(wanted, "shuffle"), describeNumber(p, 2));
    return *memory ? std::format("Paths have memory at {}: where something goes next depends on "
                                 "where it came from, more than in {} of {}.",
                                 delta.label,
                                 reaching == 0 ? "any" : std::format("all but {}", reaching), among)
                   : std::format("Paths show no memory at {}: where something goes next depends on "
                                 "where it came from at least as much in {} of {}.",
                                 delta.label, reaching, among);
}

Table orderTable(const OrderEvidence& evidence, std::size_t people)
{
    const std::vector<OrderRow>& rows = evidence.test.orders;
    const auto column = [&](const char* key, const char* label, Unit unit, const auto& valueOf) {
        return Column(key, label, unit, tabulate(rows.size(), valueOf));
    };
    Table table{
        "orders",
        "The test of each order",
        {column("order", "Order", Unit::Count, [](auto k) { return k + 1; }),
         column("log_likelihood", "Log-likelihood", Unit::Number,
                [&](auto k) { return rows[k].fit.logLikelihood; }),
         column("dof", "Degrees of freedom", Unit::Count, [&](auto k) { return rows[k].freedom; }),
         column("statistic", "Statistic", Unit::Number,
                [&](auto k) { return rows[k].pValue ? rows[k].statistic : missing; }),
         column("p_value", "p (χ²)", Unit::Number,
                [&](auto k) { return rows[k].pValue.value_or(missing); }),
         column("shuffle_median", "Shuffled median", Unit::Number,
                [&](auto k) { return evidence.shuffleMedian(k); }),
         column("shuffle_p", "p (shuffles)", Unit::Number,
                [&](auto k) { return evidence.shuffleP(k); }),
         column("nodes", "Nodes of G(k)", Unit::Count,
                [&](auto k) { return k == 0 ? people : rows[k - 1].fit.transitions; }),
         column("links", "Links of G(k)", Unit::Count,
                [&](auto k) { return rows[k].fit.transitions; })}};
    if (evidence.isSampled) {
        table.columns.push_back(
            column("sample_statistic", "Statistic of the sample", Unit::Number,
                   [&](auto k) { return rows[k].pValue ? evidence.observed[k] : missing; }));
    }
    return table;
}

Plot statisticPlot(const OrderEvidence& evidence, const Table& table)
{
    const std::size_t tested = table.rows() - 1;
    const Values orders = Values(table["order"]).slice(1, tested);
    std::vector<double> shuffledOrders;
    std::vector<double> shuffledValues;
    std::vector<double> thresholds;
    for (std::size_t row = 1; row <= tested; ++row) {
        const OrderRow& order = evidence.test.orders[row];
        thresholds.push_back(order.pValue ? chiSquaredThreshold(evidence.alpha, order.addedFreedom)
                                          : missing);
        for (std::size_t r = 0; order.pValue && r < evidence.shuffles.size(); ++r) {
            // Spread sideways, or they would hide one another.
            const double side =
                (static_cast<double>(r) + 0.5) / static_cast<double>(evidence.shuffles.size())
                - 0.5;
            shuffledOrders.push_back(static_cast<double>(row + 1) + 0.5 * side);
            shuffledValues.push_back(evidence.shuffles[r][row]);
        }
    }
    Plot plot{
        {.label = "Order K",
         .unit = Unit::Count,
         .range = Range{1.5, static_cast<double>(std::max<std::size_t>(table.rows(), 2)) + 0.5}},
        {"Statistic", Unit::Number, true},
        {{"observed", SeriesStyle::LinePoints, orders, Values(table["statistic"]).slice(1, tested),
          0},
         {std::format("χ² needs, at α = {}", spellNumber(evidence.alpha)), SeriesStyle::LinePoints,
          orders, Values(thresholds), 2}}};
    if (evidence.isSampled) {
        // Only the sample's statistic can be held against its shuffles.
        plot.series = {{"observed in the sample", SeriesStyle::LinePoints, orders,
                        Values(table["sample_statistic"]).slice(1, tested), 0}};
    }
    if (!evidence.shuffles.empty()) {
        plot.series.push_back({"shuffles of " + nameOf(evidence.model), SeriesStyle::Points,
                               Values(shuffledOrders), Values(shuffledValues), 1});
    }
    return plot;
}

Report describeOrders(const Context& context, const ChosenDelta& delta,
                      const OrderEvidence& evidence)
{
    Report report;
    const std::size_t optimal = evidence.test.optimalOrder(evidence.alpha);
    const std::optional<bool> memory = evidence.hasMemory();
    report.headline = verdict(evidence, delta) + describeReturns(evidence.returns);
    report.summary = {countFact("k_opt", "Best order by the χ² test", optimal),
                      countFact("shuffles", "Shuffles", evidence.shuffles.size())};
    delta.record(context.network, report);
    report.summary.push_back(
        {"memory", "Memory", Unit::YesNo, memory ? static_cast<double>(*memory) : missing});
    report.summary.push_back(
        {"returns", "Hand-ons that are returns", Unit::Share, evidence.returns});
    delta.mark(report, "k_opt", static_cast<double>(optimal));
    const auto& orders = evidence.test.orders;
    for (std::size_t k = 1; k < orders.size(); ++k) {
        if (orders[k].fit.transitions == 0) {
            report.warnings.push_back(
                std::format("Order {}{} cannot be tested: no path has {} contacts.", k + 1,
                            k + 1 < orders.size() ? " and above" : "", k + 1));
            break;
        }
        if (!orders[k].pValue) {
            report.warnings.push_back(
                std::format("Order {} cannot be tested: it adds no degrees of freedom.", k + 1));
        }
    }
    const Table& table =
        report.tables.emplace_back(orderTable(evidence, context.network.personCount()));
    report.figures.push_back({"orders", "Evidence for each order",
                              describeFirstRule({evidence.ties}) + "\n" + delta.label, table.key,
                              statisticPlot(evidence, table)});
    return report;
}

/// The contacts for an estimate: a listener's first answer, or the only one if it `mayReplace` the
/// exact result. Null if there is to be none.
NetworkPtr sampleToShuffle(const Context& context, const Replicates& replicates, bool mayReplace)
{
    constexpr std::size_t leastForFirstAnswer = 25'000;
    constexpr std::size_t mostForFirstAnswer = 250'000;
    constexpr std::size_t forOnlyAnswer = 1'000'000;
    const std::size_t all = context.network.contacts().size();
    const bool isHeard = context.publisher.isHeard();
    if (isHeard ? replicates.count < leastShuffles || all <= 2 * leastForFirstAnswer
                : !mayReplace) {
        return nullptr;
    }
    const std::size_t wanted =
        isHeard ? std::clamp(all / 40, leastForFirstAnswer, mostForFirstAnswer) : forOnlyAnswer;
    const NetworkPtr sample =
        sampleOfPeriods(context.network, wanted, replicates.seed, context.progress.cancelOnly());
    // A few endless encounters can make it far smaller or larger.
    const std::size_t size = sample->contacts().size();
    return size > wanted / 2 && size < 2 * wanted ? sample : nullptr;
}

Report orderReport(const Context& context, const OrderSettings& settings)
{
    const ChosenDelta delta(settings.delta, context.network);
    const ContactNetwork& network = context.network;
    const auto [maxOrder, alpha, ties] = settings.test;
    const Replicates replicates{
        settings.shuffles.model, settings.shuffles.seed,
        settings.shuffles.count.value_or(network.contacts().size() > 1'000'000 ? 19 : 99)};
    // The forest is freed before the shuffles make theirs.
    const auto [test, returns] = [&] {
        const PathForest forest(network, delta.value, ties, context.progress.slice(0, 0.04));
        return std::pair{testOrders(network, forest, maxOrder, context.progress.slice(0.04, 0.1)),
                         forest.shareOfReturns()};
    }();
    const Measure statisticsOf = [&](const ContactNetwork& contacts, const Progress& progress) {
        return likelihoodRatios(
            fitOrders(PathForest(contacts, delta.value, ties, progress), maxOrder, progress));
    };
    const auto reportOf = [&](const Measurements& shuffles, const std::vector<double>& observed,
                              bool isSampled) {
        return describeOrders(
            context, delta,
            {test, alpha, shuffles, replicates.model, ties, returns, observed, isSampled});
    };
    const auto estimate = [&](const ContactNetwork& sample, std::size_t shuffles,
                              const Progress& progress) {
        Report report =
            reportOf(measureReplicates(sample, {replicates.model, replicates.seed, shuffles},
                                       progress, statisticsOf),
                     statisticsOf(sample, progress.cancelOnly()), true);
        markAsEstimate(report,
                       {report.figures.back().title,
                        std::format("shuffles of {} of the {}, in eight periods",
                                    describeCount(static_cast<double>(sample.contacts().size())),
                                    counted(network.contacts().size(), "contact")),
                        !context.publisher.isHeard()});
        report.summary.push_back(countFact("sampled_contacts", "", sample.contacts().size()));
        return report;
    };

    const Progress shuffling = context.progress.slice(0.1, 1);

    const bool isPastLimit = replicates.count > 0 && passesTakeTurns(network);

    const NetworkPtr sample = sampleToShuffle(context, replicates, isPastLimit && !settings.exact);
    if (sample && !context.publisher.isHeard()) {
        return estimate(*sample, replicates.count, shuffling);
    }

    const std::vector<double> observed =
        tabulate(maxOrder, [&](auto k) { return test.orders[k].statistic; });
    const auto soFar = [&](const Measurements& shuffles) {
        Report report = reportOf(shuffles, observed, false);
        const std::string done =
            std::format("{} of {} shuffles done", shuffles.size(), replicates.count);
        report.headline = shuffles.size() < leastShuffles
                              ? std::format("Testing for memory at {}: {}…", delta.label, done)
                              : std::format("So far, with {}: {}", done, report.headline);
        return report;
    };
    // Until all contacts have a verdict, the sample's stays in view. A small network soon has one.
    const bool showsWaiting = !sample && fillsCores(network);
    if (sample || showsWaiting) {
        context.publisher.offer([&] {
            return sample ? estimate(*sample, leastShuffles, shuffling.cancelOnly()) : soFar({});
        });
    }
    const auto publish = [&](const Measurements& shuffles) {
        if (showsWaiting || shuffles.size() >= leastShuffles) {
            context.publisher.offer([&] { return soFar(shuffles); });
        }
    };
    Report report = reportOf(
        measureReplicates(network, replicates, shuffling, statisticsOf, publish), observed, false);
    if (isPastLimit) {
        markAsInsisted(report);
    }
    return report;
}

} // namespace

const Fields<ChiSquaredSettings>& ChiSquaredSettings::fields()
{
    static const Fields<ChiSquaredSettings> table(
        field("max-order", &ChiSquaredSettings::maxOrder, "Highest order",
              "The highest Markov order to test")
            .within(1, highestOrder),
        field("alpha", &ChiSquaredSettings::alpha, "Level α",
              "The χ² test prefers an order when its p-value is below this")
            .within(1e-300, 0.5)
            .folded(),
        tiesField(&ChiSquaredSettings::ties));
    return table;
}

const Fields<ShuffleSettings>& ShuffleSettings::fields()
{
    static const Fields<ShuffleSettings> table(
        field("shuffles", &ShuffleSettings::count, "Shuffles",
              "How many shuffled copies to hold the data against. By default 99, or 19 above a "
              "million contacts and for the paper")
            .within(0, 9999),
        nullModelField(&ShuffleSettings::model), seedField(&ShuffleSettings::seed));
    return table;
}

const Fields<OrderSettings>& OrderSettings::fields()
{
    static const Fields<OrderSettings> table(
        deltaField(&OrderSettings::delta), fieldsOf(&OrderSettings::test),
        fieldsOf(&OrderSettings::shuffles), exactField(&OrderSettings::exact));
    return table;
}

const Analysis& orderAnalysis()
{
    static const Analysis analysis =
        perDataset("order", "Markov order",
                   "Whether the paths at one δ have memory, and their Markov order by the χ² test",
                   orderReport);
    return analysis;
}

} // namespace contactscope
