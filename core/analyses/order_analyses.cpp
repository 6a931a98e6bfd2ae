#include "core/analyses/order_analyses.h"

#include "core/analyses/common.h"
#include "core/analyses/shuffle_ensemble.h"
#include "core/base/statistics.h"
#include "core/base/text.h"
#include "core/contacts/delta_grid.h"
#include "core/contacts/workload.h"
#include "core/markov/order_test.h"

#include <format>

namespace contactscope {
namespace {

constexpr double shuffleLevel = 0.05;

/// The χ² test at one δ, and the shuffles that have arrived.
struct OrderEvidence {
    const OrderTest& test;
    double alpha;
    const Measurements& shuffles;
    std::size_t shufflesWanted;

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
                   ? shufflePValue(test.orders[row].statistic, shuffledAt(row))
                   : missing;
    }

    [[nodiscard]] double shuffleMedian(std::size_t row) const
    {
        return test.orders[row].pValue && !shuffles.empty() ? quantileOf(shuffledAt(row), 0.5)
                                                            : missing;
    }
};

std::string verdict(const OrderEvidence& evidence, const ChosenDelta& delta)
{
    const std::size_t best = evidence.test.optimalOrder(evidence.alpha);
    if (std::ranges::none_of(evidence.test.orders,
                             [](const OrderRow& row) { return row.pValue.has_value(); })) {
        return std::format("At {} no order above 1 can be tested, so K_opt = 1.", delta.label);
    }
    const std::string start = std::format("At {} the χ² test gives K_opt = {}", delta.label, best);
    if (evidence.shuffles.size() < evidence.shufflesWanted) {
        return std::format("{}. Checking it against time shuffles: {} of {} done…", start,
                           evidence.shuffles.size(), evidence.shufflesWanted);
    }
    if (1 / static_cast<double>(evidence.shufflesWanted + 1) > shuffleLevel) {
        return start
               + ". Alone it can report memory in data that has none; checking it takes at least "
                 "19 shuffles.";
    }
    const std::size_t row = std::max<std::size_t>(best, 2) - 1;
    const double p = evidence.shuffleP(row);
    if (std::isnan(p)) {
        return start + ".";
    }
    const std::string against =
        std::format("order {} {} in time-shuffled data (p = {}, read at the {:g}% level)", row + 1,
                    p <= shuffleLevel ? "gains more than" : "gains no more than",
                    describeNumber(p, 2), 100 * shuffleLevel);
    if (best > 1) {
        return p <= shuffleLevel
                   ? std::format("{}, and {}: both tests find memory.", start, against)
                   : std::format("{}, but {}: this is no evidence of memory.", start, against);
    }
    return p <= shuffleLevel
               ? std::format(
                     "{}, but {}: there is structure in time that the χ² test is too weak to see.",
                     start, against)
               : std::format("{}, and {}: neither test finds memory.", start, against);
}

Table orderTable(const OrderEvidence& evidence, std::size_t people)
{
    const std::vector<OrderRow>& rows = evidence.test.orders;
    const auto column = [&](const char* key, const char* label, Unit unit, const auto& valueOf) {
        return Column(key, label, unit, tabulate(rows.size(), valueOf));
    };
    return {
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
                (static_cast<double>(r) + 0.5) / static_cast<double>(evidence.shufflesWanted) - 0.5;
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
    if (evidence.shufflesWanted > 0) {
        plot.series.push_back({"time shuffles", SeriesStyle::Points, Values(shuffledOrders),
                               Values(shuffledValues), 1});
    }
    return plot;
}

Report describeOrders(const Context& context, const ChosenDelta& delta,
                      const OrderEvidence& evidence)
{
    Report report;
    report.headline = verdict(evidence, delta);
    report.summary = {countFact("k_opt", "K_opt by χ²", evidence.test.optimalOrder(evidence.alpha)),
                      countFact("shuffles", "Shuffles", evidence.shuffles.size())};
    delta.record(context.network, report);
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
    report.figures.push_back({"orders", "Evidence for each order", "rule “first”\n" + delta.label,
                              table.key, statisticPlot(evidence, table)});
    return report;
}

Report orderReport(const Context& context, const OrderSettings& settings)
{
    const ChosenDelta delta(settings.delta, context.network);
    const auto [maxOrder, alpha] = settings.test;
    const Replicates replicates{NullModel::Times, settings.shuffles.seed, settings.shuffles.count};
    const OrderTest test =
        testOrders(context.network, delta.value, maxOrder, context.progress.slice(0, 0.1));
    const auto reportWith = [&](const Measurements& shuffles) {
        return describeOrders(context, delta, {test, alpha, shuffles, replicates.count});
    };
    context.publisher.offer([&] { return reportWith({}); });
    return reportWith(measureReplicates(
        context.network, replicates, context.progress.slice(0.1, 1),
        [&](const ContactNetwork& replicate, const Progress& progress) {
            return likelihoodRatios(
                fitOrders(PathForest(replicate, delta.value, progress), maxOrder, progress));
        },
        context.publisher.through<const Measurements&>(reportWith)));
}

/// K_opt at ascending values of δ, among them each one at which it changes.
using OrderCurve = std::vector<std::pair<Duration, std::size_t>>;

Report describeOrderCurve(const OrderCurve& curve, double alpha)
{
    std::vector<Guide> changes;
    std::vector<std::string> phrases{
        std::format("{} at δ = {}", curve[0].second, describe(curve[0].first))};
    for (std::size_t i = 1; i < curve.size(); ++i) {
        if (const auto [delta, order] = curve[i]; order != curve[i - 1].second) {
            changes.push_back({describe(delta), toSeconds(delta), true});
            phrases.push_back(std::format("{} from δ = {}", order, spellDuration(delta)));
        }
    }
    const std::vector<double> deltas =
        tabulate(curve.size(), [&](auto i) { return toSeconds(curve[i].first); });
    const std::vector<double> orders =
        tabulate(curve.size(), [&](auto i) { return curve[i].second; });
    Report report;
    report.headline = changes.empty() ? std::format("K_opt is {} at every δ tried, up to {}.",
                                                    curve[0].second, describe(curve.back().first))
                                      : "K_opt is " + join(phrases, ", then ") + ".";
    report.summary = {
        {"first_change", "K_opt first changes at", Unit::Seconds,
         changes.empty() ? missing : changes[0].value,
         changes.empty() ? "no change" : "δ = " + spellDuration(fromSeconds(changes[0].value))}};
    const Table table{
        "k_opt",
        "K_opt against δ",
        {{"delta", "δ", Unit::Seconds, deltas}, {"k_opt", "K_opt", Unit::Count, orders}}};
    report.tables = {table};
    changes.resize(std::min<std::size_t>(changes.size(), 4));
    const double top = std::ranges::max(orders) + 1;
    report.figures.push_back(
        {"k_opt", "K_opt against δ",
         std::format("rule “first”\nχ² test alone, α = {}", spellNumber(alpha)), table.key,
         Plot{deltaAxis(),
              {.label = "K_opt", .unit = Unit::Count, .range = Range{0, top}},
              {{"", SeriesStyle::Steps, table["delta"], table["k_opt"]}},
              changes,
              true}});
    return report;
}

Report orderSweepReport(const Context& context, const ChiSquaredSettings& settings)
{
    const ContactNetwork& network = context.network;
    const double alpha = settings.alpha;
    const auto orderAt = [&](Duration delta) {
        return testOrders(network, delta, settings.maxOrder, context.progress.cancelOnly())
            .optimalOrder(alpha);
    };
    const std::vector<Duration> grid = logGrid(network, sweepEnd(network), 32);
    // A large network takes one δ at a time, and shows the curve as it grows.
    std::vector<std::size_t> onGrid(passesTakeTurns(network) ? 0 : grid.size());
    forEachPass(network, onGrid.size(), context.progress.slice(0, 0.8),
                [&](std::size_t i) { onGrid[i] = orderAt(grid[i]); });
    OrderCurve curve;
    for (std::size_t i = 0; i < grid.size(); ++i) {
        const std::size_t order = passesTakeTurns(network) ? orderAt(grid[i]) : onGrid[i];
        while (!curve.empty() && curve.back().second != order) {
            const Duration change =
                firstDeltaWhere(network, curve.back().first, grid[i], [&](Duration delta) {
                    return orderAt(delta) != curve.back().second;
                });
            curve.emplace_back(change, change == grid[i] ? order : orderAt(change));
        }
        if (curve.empty() || curve.back().first != grid[i]) {
            curve.emplace_back(grid[i], order);
        }
        if (passesTakeTurns(network)) {
            context.progress.checkpoint(i + 1, grid.size());
            context.publisher.offer([&] {
                Report soFar = describeOrderCurve(curve, alpha);
                soFar.summary.clear();
                soFar.figures[0].subtitle += "\nso far";
                return soFar;
            });
        }
    }
    return describeOrderCurve(curve, alpha);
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
            .within(1e-300, 0.5));
    return table;
}

const Fields<ShuffleSettings>& ShuffleSettings::fields()
{
    static const Fields<ShuffleSettings> table(field("shuffles", &ShuffleSettings::count,
                                                     "Time shuffles",
                                                     "How many time-shuffled copies to hold each "
                                                     "order's statistic against. 19 allow p = 0.05")
                                                   .within(0, 9999),
                                               seedField(&ShuffleSettings::seed));
    return table;
}

const Fields<OrderSettings>& OrderSettings::fields()
{
    static const Fields<OrderSettings> table(deltaField(&OrderSettings::delta),
                                             fieldsOf(&OrderSettings::test),
                                             fieldsOf(&OrderSettings::shuffles));
    return table;
}

const Analysis& orderAnalysis()
{
    static const Analysis analysis = perDataset(
        "order", "Markov order",
        "The Markov order of the paths at one δ, by the χ² test and against time shuffles",
        orderReport);
    return analysis;
}

const Analysis& orderSweepAnalysis()
{
    static const Analysis analysis =
        perDataset("order-sweep", "Markov order against δ",
                   "K_opt at every δ, and where it changes", orderSweepReport);
    return analysis;
}

} // namespace contactscope
