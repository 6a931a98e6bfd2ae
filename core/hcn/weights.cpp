#include "core/hcn/weights.h"

#include "core/base/input_error.h"
#include "core/base/statistics.h"

#include <bit>
#include <cmath>
#include <format>
#include <utility>

namespace contactscope {
namespace {

void forEachLayer(std::uint64_t layers, const auto& visit)
{
    for (; layers != 0; layers &= layers - 1) {
        visit(std::countr_zero(layers));
    }
}

double budgetFor(std::vector<double> needs, double share)
{
    // 0.8 × 60 must not round up to 49.
    const double count = std::ceil(share * static_cast<double>(needs.size()) - 1e-9);
    const auto nth =
        needs.begin() + std::max<std::ptrdiff_t>(1, static_cast<std::ptrdiff_t>(count)) - 1;
    std::ranges::nth_element(needs, nth);
    if (*nth <= 0) {
        throw InputError(std::format(
            "budget_share: {} gives T = 0, because so many people have no weighted edge. Raise it, "
            "or give the budget as a value.",
            share));
    }
    return *nth;
}

double compromiseOf(Compromise rule, double x, double y)
{
    switch (rule) {
    case Compromise::Mean:
        return (x + y) / 2;
    case Compromise::Least:
        return std::min(x, y);
    case Compromise::Geometric:
        return std::sqrt(x * y);
    case Compromise::Harmonic:
        return 2 * x * y / (x + y);
    }
    std::unreachable();
}

} // namespace

std::size_t HcnWeights::overBudget() const
{
    return static_cast<std::size_t>(std::ranges::count_if(
        indices(scale.size()), [&](PersonId person) { return isOverBudget(person); }));
}

HcnWeights weighHcn(const LayeredGraph& network, const HcnConfig& config)
{
    const std::vector<Pair>& edges = network.graph.edges;
    HcnWeights weights;
    std::ranges::transform(config.attributes, std::back_inserter(weights.times),
                           &HcnAttribute::time);
    weights.needed.resize(edges.size());
    for (std::size_t e = 0; e < edges.size(); ++e) {
        forEachLayer(network.layersOf[e],
                     [&](int layer) { weights.needed[e] += weights.times[layer]; });
    }
    weights.neededStrength = strengthsIn(network.graph, weights.needed);
    weights.budget =
        config.budget ? *config.budget : budgetFor(weights.neededStrength, config.budgetShare);
    for (const double need : weights.neededStrength) {
        weights.scale.push_back(need > weights.budget ? weights.budget / need : 1);
    }

    weights.layerTotals.resize(weights.times.size());
    weights.agreed.resize(edges.size());
    for (std::size_t e = 0; e < edges.size(); ++e) {
        const double factor = compromiseOf(config.compromise, weights.scale[edges[e].source],
                                           weights.scale[edges[e].target]);
        weights.agreed[e] = factor * weights.needed[e];
        forEachLayer(network.layersOf[e], [&](int layer) { weights.layerTotals[layer] += factor; });
    }
    weights.agreedStrength = strengthsIn(network.graph, weights.agreed);
    const double allTimes = sumOf(weights.times);
    const double allAgreed = sumOf(weights.agreedStrength);
    for (std::size_t k = 0; k < weights.times.size(); ++k) {
        weights.layerTotals[k] *= 2 * weights.times[k];
        weights.priorities.push_back(allTimes > 0 ? weights.times[k] / allTimes : 0);
        weights.layerWeights.push_back(allAgreed > 0 && weights.times[k] > 0
                                           ? weights.layerTotals[k] / allAgreed
                                                 / weights.priorities[k]
                                           : 0);
    }
    return weights;
}

} // namespace contactscope
