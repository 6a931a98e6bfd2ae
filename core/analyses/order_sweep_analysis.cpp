#include "core/analyses/common.h"
#include "core/analyses/order_analyses.h"
#include "core/base/text.h"
#include "core/contacts/delta_grid.h"
#include "core/contacts/workload.h"
#include "core/markov/order_test.h"

#include <format>

namespace contactscope {
namespace {

/// K_opt at ascending values of δ, among them each one at which it changes.
using OrderCurve = std::vector<std::pair<Duration, std::size_t>>;

Report describeOrderCurve(const OrderCurve& curve, const ChiSquaredSettings& test)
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
    report.headline = changes.empty()
                          ? std::format("The best order is {} at every δ tried, up to {}.",
                                        curve[0].second, describe(curve.back().first))
                          : "The best order is " + join(phrases, ", then ") + ".";
    report.summary = {
        {"first_change", "It first changes at", Unit::Seconds,
         changes.empty() ? missing : changes[0].value,
         changes.empty() ? "no change" : "δ = " + spellDuration(fromSeconds(changes[0].value))}};
    const Table table{
        "k_opt",
        "The best order against the longest wait",
        {{"delta", "δ", Unit::Seconds, deltas}, {"k_opt", "Best order", Unit::Count, orders}}};
    report.tables = {table};
    changes.resize(std::min<std::size_t>(changes.size(), 4));
    const double top = std::ranges::max(orders) + 1;
    report.figures.push_back(
        {"k_opt", "The best order against the longest wait",
         std::format("{}\nχ² test alone, α = {}", describeFirstRule({test.ties}),
                     spellNumber(test.alpha)),
         table.key,
         Plot{deltaAxis(),
              {.label = "Best order", .unit = Unit::Count, .range = Range{0, top}},
              {curveAgainstDelta("k_opt", table["delta"], table["k_opt"])},
              changes,
              true}});
    return report;
}

Report orderSweepReport(const Context& context, const OrderSweepSettings& settings)
{
    const ContactNetwork& network = context.network;
    const ChiSquaredSettings& test = settings.test;
    const Progress own = settings.bands.forObserved(context.progress);
    const auto orderOf = [&](const ContactNetwork& contacts, Duration delta) {
        const Progress inner = context.progress.cancelOnly();
        return testOrders(contacts, PathForest(contacts, delta, test.ties, inner), test.maxOrder,
                          inner)
            .optimalOrder(test.alpha);
    };
    const auto orderAt = [&](Duration delta) { return orderOf(network, delta); };
    const std::vector<Duration> grid = logGrid(network, sweepEnd(network), 32);
    // A large network takes one δ at a time, and shows the curve as it grows.
    std::vector<std::size_t> onGrid(passesTakeTurns(network) ? 0 : grid.size());
    forEachPass(network, onGrid.size(), own.slice(0, 0.8),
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
            own.checkpoint(i + 1, grid.size());
            context.publisher.offer([&] {
                Report soFar = describeOrderCurve(curve, test);
                soFar.summary.clear();
                soFar.figures[0].subtitle += "\nso far";
                return soFar;
            });
        }
    }
    Report report = describeOrderCurve(curve, test);
    if (!settings.bands.shown) {
        return report;
    }
    const std::vector<Duration> fewer = logGrid(network, sweepEnd(network), mostBandDeltas);
    return withBands(context, settings.bands, report,
                     bandAgainstDelta(fewer, Unit::Number,
                                      [&](const ContactNetwork& replicate, const Progress&) {
                                          return tabulate(fewer.size(), [&](auto i) {
                                              return orderOf(replicate, fewer[i]);
                                          });
                                      }));
}

} // namespace

const Fields<OrderSweepSettings>& OrderSweepSettings::fields()
{
    static const Fields<OrderSweepSettings> table(fieldsOf(&OrderSweepSettings::test),
                                                  fieldsOf(&OrderSweepSettings::bands));
    return table;
}

const Analysis& orderSweepAnalysis()
{
    static const Analysis analysis =
        perDataset("order-sweep", "Markov order against δ",
                   "The best Markov order at every δ, and where it changes", orderSweepReport);
    return analysis;
}

} // namespace contactscope
