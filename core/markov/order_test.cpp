#include "core/markov/order_test.h"

#include "core/contacts/aggregated_graph.h"

#include <Eigen/SparseCore>
#include <boost/math/distributions/chi_squared.hpp>
#include <boost/math/distributions/normal.hpp>

namespace contactscope {
namespace {

/// Boost's series fail to converge far beyond this, where Wilson and Hilferty's cube root is
/// already good to five digits.
constexpr double mostExactFreedom = 1e9;

/// An overflow inside Boost's gamma function is harmless here: the tail is then 1.
using ChiSquared = boost::math::chi_squared_distribution<
    double, boost::math::policies::policy<
                boost::math::policies::overflow_error<boost::math::policies::ignore_error>>>;

} // namespace

LayerFreedom::LayerFreedom(const ContactNetwork& network, const Progress& progress)
{
    const auto people = static_cast<Eigen::Index>(network.personCount());
    const std::vector<Pair>& edges = network.index<AggregatedGraph>(progress).edges;
    // The edges are sorted, so they fill the rows in order. A mutual pair is stored once.
    Eigen::SparseMatrix<double, Eigen::RowMajor> adjacency(people, people);
    adjacency.reserve(std::ssize(edges));
    auto edge = edges.begin();
    for (Eigen::Index person = 0; person < people; ++person) {
        adjacency.startVec(person);
        for (; edge != edges.end() && std::cmp_equal(edge->source, person); ++edge) {
            adjacency.insertBack(person, edge->target) = 1;
        }
    }
    adjacency.finalize();

    Eigen::VectorXd walksEnding = Eigen::VectorXd::Ones(people);
    Eigen::VectorXd outDegree = adjacency * walksEnding;
    if (network.isMutual()) {
        outDegree += adjacency.transpose() * walksEnding;
    }
    const Eigen::VectorXd choices = (outDegree.array() - 1).max(0);
    added.push_back(static_cast<double>(people - 1));
    for (std::size_t order = 1; order <= highestOrder; ++order) {
        added.push_back(walksEnding.dot(choices));
        Eigen::VectorXd longer = adjacency.transpose() * walksEnding;
        if (network.isMutual()) {
            longer += adjacency * walksEnding;
        }
        walksEnding = longer;
        progress.checkpoint(order, highestOrder);
    }
}

std::size_t OrderTest::optimalOrder(double alpha) const
{
    std::size_t order = orders.size();
    while (order > 1 && orders[order - 1].pValue.value_or(1) >= alpha) {
        --order;
    }
    return order;
}

std::vector<double> likelihoodRatios(const std::vector<OrderFit>& fits)
{
    std::vector<double> ratios(fits.size());
    for (std::size_t k = 1; k < fits.size(); ++k) {
        const double gain = fits[k].logLikelihood - fits[k - 1].logLikelihood;
        // Equal likelihoods, summed in different orders, differ by rounding.
        ratios[k] = gain > 1e-12 * std::abs(fits[k].logLikelihood) ? 2 * gain : 0;
    }
    return ratios;
}

OrderTest testOrders(const ContactNetwork& network, const PathForest& forest, std::size_t maxOrder,
                     const Progress& progress)
{
    const std::vector<double>& added = network.index<LayerFreedom>(progress.slice(0, 0.2)).added;
    const std::vector<OrderFit> fits = fitOrders(forest, maxOrder, progress.slice(0.2, 1));
    const std::vector<double> ratios = likelihoodRatios(fits);
    OrderTest test;
    double freedom = added[0];
    for (std::size_t k = 0; k < maxOrder; ++k) {
        freedom += added.at(k + 1);
        OrderRow& row =
            test.orders.emplace_back(OrderRow{fits[k], freedom, added[k + 1], ratios[k], {}});
        if (k > 0 && fits[k].transitions > 0 && row.addedFreedom > 0) {
            row.pValue = chiSquaredTail(row.statistic, row.addedFreedom);
        }
    }
    return test;
}

double chiSquaredTail(double statistic, double freedom)
{
    if (freedom <= mostExactFreedom) {
        return cdf(complement(ChiSquared(freedom), statistic));
    }
    const double variance = 2 / (9 * freedom);
    return std::erfc((std::cbrt(statistic / freedom) - 1 + variance) / std::sqrt(2 * variance)) / 2;
}

double chiSquaredThreshold(double alpha, double freedom)
{
    if (freedom <= 1e6) {
        return quantile(complement(ChiSquared(freedom), alpha));
    }
    const double variance = 2 / (9 * freedom);
    return freedom
           * std::pow(1 - variance
                          + quantile(complement(boost::math::normal{}, alpha))
                                * std::sqrt(variance),
                      3);
}

double shufflePValue(double observed, const std::vector<double>& shuffles)
{
    // Values that differ only by rounding count as equal.
    const auto reaching = std::ranges::count_if(
        shuffles, [&](double value) { return value >= observed * (1 - 1e-9); });
    return static_cast<double>(1 + reaching) / static_cast<double>(1 + shuffles.size());
}

} // namespace contactscope
