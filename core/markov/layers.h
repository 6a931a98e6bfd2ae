#pragma once

#include "core/markov/path_forest.h"

#include <functional>
#include <span>
#include <vector>

namespace contactscope {

/// The multi-order model of one order K, fitted to the `first` paths.
struct OrderFit {
    /// log P(v₀), then layer k for step k < K, and layer K for every later step, over all paths.
    double logLikelihood = 0;
    /// The links of the higher-order network G^(K): the distinct sub-paths with K arcs.
    std::uint64_t transitions = 0;
};

/// Gets a distinct sub-path as its people, how many times it occurs, and how many times the same
/// history goes on to anybody. Calls with different first people come from different threads.
using TransitionVisitor =
    std::function<void(std::span<const PersonId> people, double count, double historyCount)>;

/// Fits the orders 1 to `maxOrder`.
/// Cost: O(arcs × maxOrder), on all cores; the sums do not depend on them.
[[nodiscard]] std::vector<OrderFit> fitOrders(const PathForest& forest, std::size_t maxOrder,
                                              const Progress& progress = {},
                                              const TransitionVisitor& visit = {});

} // namespace contactscope
