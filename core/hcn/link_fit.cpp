#include "core/hcn/link_fit.h"

#include "core/base/statistics.h"
#include "core/hcn/bounded_newton.h"

#include <bit>
#include <map>
#include <unordered_map>

namespace contactscope {
namespace {

using Eigen::VectorXd;
using PairClass = LinkFit::PairClass;
using Parameters = std::vector<std::uint32_t>;

/// A chance of 1, as near as matters.
constexpr double highestRate = 25;

double chanceAt(double rate)
{
    return rate >= highestRate ? 1 : -std::expm1(-rate);
}

double rateOf(const PairClass& each, const auto& rates)
{
    return std::ranges::fold_left(each.parameters, 0.0,
                                  [&](double sum, std::uint32_t i) { return sum + rates[i]; });
}

Objective lossOf(const std::vector<PairClass>& classes)
{
    const auto value = [&classes](const VectorXd& rates) {
        double loss = 0;
        for (const PairClass& each : classes) {
            const double rate = rateOf(each, rates);
            loss += (each.pairs - each.linked) * rate
                    - (each.linked > 0 ? each.linked * std::log1p(-std::exp(-rate)) : 0);
        }
        return loss;
    };
    const auto shape = [&classes](const VectorXd& rates) {
        LocalShape local{VectorXd::Zero(rates.size()),
                         Eigen::MatrixXd::Zero(rates.size(), rates.size())};
        for (const PairClass& each : classes) {
            const double odds = each.linked > 0 ? 1 / std::expm1(rateOf(each, rates)) : 0;
            for (const std::uint32_t i : each.parameters) {
                local.gradient[i] += each.pairs - each.linked - each.linked * odds;
                for (const std::uint32_t j : each.parameters) {
                    local.hessian(i, j) += each.linked * odds * (1 + odds);
                }
            }
        }
        return local;
    };
    return {value, shape};
}

/// With `held` at its value in `start`, if there is one.
Minimum bestRates(const std::vector<PairClass>& classes, const VectorXd& start,
                  std::optional<std::uint32_t> held, const Progress& progress)
{
    // Not quite 0, so that no link is impossible.
    VectorXd low = VectorXd::Constant(start.size(), 1e-15);
    VectorXd high = VectorXd::Constant(start.size(), highestRate);
    if (held) {
        low[*held] = high[*held] = std::max(start[*held], low[*held]);
    }
    return minimiseWithin(lossOf(classes), start, low, high, 1e-9, progress.cancelOnly());
}

} // namespace

LinkFit::LinkFit(const LayeredGraph& network, bool perCluster, const Progress& progress)
    : m_perCluster(perCluster)
{
    for (const Attribute& attribute : network.people.attributes) {
        m_firstParameter.push_back(
            parameterOf(m_firstParameter.size() - 1, attribute.values.size() - 1) + 1);
    }
    m_classes = classesOf(network, progress);
    const Minimum best =
        bestRates(m_classes, VectorXd::Constant(m_firstParameter.back(), 0.05), {}, progress);
    m_converged = best.converged;
    m_rates.assign(best.point.begin(), best.point.end());
    std::ranges::replace_if(m_rates, [](double rate) { return rate <= 1e-15; }, 0);
}

std::vector<PairClass> LinkFit::classesOf(const LayeredGraph& network,
                                          const Progress& progress) const
{
    const std::vector<Attribute>& attributes = network.people.attributes;
    Parameters key;
    const auto sharedBy = [&](PersonId person, std::uint64_t layers) -> const Parameters& {
        for (key.clear(); layers != 0; layers &= layers - 1) {
            const int k = std::countr_zero(layers);
            key.push_back(parameterOf(k, attributes[k].valueOf[person]));
        }
        return key;
    };
    // The pairs who share at least a set of attributes are those within its joint cells.
    std::map<Parameters, double> atLeast;
    std::vector<Partition> cellsOf{Partition(network.graph.people)};
    for (std::uint64_t layers = 1; layers < 1ULL << attributes.size(); ++layers) {
        progress.checkpoint(layers, 1ULL << attributes.size());
        Partition cells = cellsOf[layers & (layers - 1)];
        std::unordered_map<std::uint64_t, std::pair<PersonId, double>> firstAndSize;
        for (PersonId person = 0; person < cells.size(); ++person) {
            auto& [first, size] =
                firstAndSize
                    .try_emplace(
                        Pair{cells[person], attributes[std::countr_zero(layers)].valueOf[person]}
                            .key(),
                        person, 0)
                    .first->second;
            cells[person] = first;
            ++size;
        }
        for (const auto [first, size] : firstAndSize | std::views::values) {
            if (size > 1) {
                atLeast[sharedBy(first, layers)] += size * (size - 1) / 2;
            }
        }
        // A set's cells are built from those of the set without its lowest layer. Sets that hold
        // layer 0 are thus never read again.
        cellsOf.push_back(layers % 2 == 0 ? std::move(cells) : Partition{});
    }
    // Inclusion and exclusion leave those who share just that set.
    std::map<Parameters, PairClass> exactly;
    for (const auto& [shared, pairs] : atLeast) {
        for (std::uint64_t subset = 1; subset < 1ULL << shared.size(); ++subset) {
            key.clear();
            for (std::uint64_t left = subset; left != 0; left &= left - 1) {
                key.push_back(shared[std::countr_zero(left)]);
            }
            exactly[key].pairs += (shared.size() - key.size()) % 2 == 0 ? pairs : -pairs;
        }
    }
    for (const auto [edge, layers] : std::views::zip(network.graph.edges, network.layersOf)) {
        ++exactly[sharedBy(edge.source, layers)].linked;
    }
    std::vector<PairClass> classes;
    for (const auto& [shared, each] : exactly) {
        if (each.pairs > 0) {
            classes.push_back({shared, each.pairs, each.linked});
        }
    }
    return classes;
}

double LinkFit::chance(std::size_t layer, std::size_t cluster) const
{
    return chanceAt(m_rates[parameterOf(layer, cluster)]);
}

Estimate LinkFit::estimate(std::size_t layer, std::size_t cluster, const Progress& progress) const
{
    const std::uint32_t own = parameterOf(layer, cluster);
    const VectorXd best = VectorXd::Map(m_rates.data(), std::ssize(m_rates));
    const double limit =
        lossOf(m_classes).value(best.cwiseMax(1e-15)) + intervalWidth * intervalWidth / 2;
    const auto isPlausible = [&](double p) {
        VectorXd start = best.cwiseMax(1e-3).cwiseMin(3);
        start[own] = std::min(-std::log1p(-p), highestRate);
        return bestRates(m_classes, start, own, progress).value <= limit;
    };
    const double p = chance(layer, cluster);
    const auto endToward = [&](double outside) {
        if (isPlausible(outside)) {
            return outside;
        }
        double inside = p;
        for (int halving = 0;
             halving < 60 && std::abs(outside - inside) > 1e-3 * std::abs(outside - p); ++halving) {
            const double middle = std::midpoint(inside, outside);
            (isPlausible(middle) ? inside : outside) = middle;
        }
        return inside;
    };
    return {.mean = p, .low = endToward(0), .high = endToward(1)};
}

double LinkFit::lossOn(const LayeredGraph& other) const
{
    double loss = 0;
    for (const PairClass& each : classesOf(other, {})) {
        const double margin = 0.5 / each.pairs;
        const double p = std::clamp(chanceAt(rateOf(each, m_rates)), margin, 1 - margin);
        loss -= each.linked * std::log(p) + (each.pairs - each.linked) * std::log1p(-p);
    }
    return loss;
}

} // namespace contactscope
