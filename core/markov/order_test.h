#pragma once

#include "core/markov/layers.h"

#include <optional>
#include <vector>

namespace contactscope {

inline constexpr std::size_t highestOrder = 10;

/// The degrees of freedom that each layer adds: over all walks of k − 1 arcs in the aggregated
/// graph, the last person's out-degree less one. Layer 0 has N − 1.
struct LayerFreedom {
    LayerFreedom(const ContactNetwork& network, const Progress& progress);

    /// Layers 0 to highestOrder.
    std::vector<double> added;
};

struct OrderRow {
    OrderFit fit;
    /// Cumulative.
    double freedom = 0;
    double addedFreedom = 0;
    /// 2 (log L_K − log L_{K−1}). Zero for order 1.
    double statistic = 0;
    /// Empty for order 1, and if no path is this long or the layer adds no freedom.
    std::optional<double> pValue;
};

struct OrderTest {
    /// From order 1.
    std::vector<OrderRow> orders;

    /// The highest order with p < α, or else 1.
    [[nodiscard]] std::size_t optimalOrder(double alpha) const;
};

/// `forest` is the network's own, at some δ.
[[nodiscard]] OrderTest testOrders(const ContactNetwork& network, const PathForest& forest,
                                   std::size_t maxOrder, const Progress& progress = {});

/// The statistic of each order from 1.
[[nodiscard]] std::vector<double> likelihoodRatios(const std::vector<OrderFit>& fits);

/// P(χ² ≥ statistic), and the statistic at which that is `alpha`, for any positive freedom.
[[nodiscard]] double chiSquaredTail(double statistic, double freedom);
[[nodiscard]] double chiSquaredThreshold(double alpha, double freedom);

/// (1 + shuffles that reach the observed statistic) / (1 + shuffles).
[[nodiscard]] double shufflePValue(double observed, const std::vector<double>& shuffles);

} // namespace contactscope
