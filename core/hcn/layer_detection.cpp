#include "core/hcn/layer_detection.h"

#include "core/base/random.h"
#include "core/base/statistics.h"

#include <Eigen/Cholesky>

#include <cmath>
#include <unordered_map>

namespace contactscope {
namespace {

using Layers = std::vector<Partition>;

/// Weakens each community's inner edges until it is no denser inside than towards the rest.
void weaken(const Graph& graph, const Partition& communities, std::vector<double>& weights)
{
    struct Community {
        double size = 0;
        double inside = 0;
        double leaving = 0;
    };
    std::vector<Community> all(graph.people);
    for (const std::uint32_t community : communities) {
        ++all[community].size;
    }
    for (std::size_t e = 0; e < graph.edges.size(); ++e) {
        Community& first = all[communities[graph.edges[e].source]];
        Community& second = all[communities[graph.edges[e].target]];
        (&first == &second ? first.inside : first.leaving) += weights[e];
        second.leaving += &first == &second ? 0 : weights[e];
    }
    for (std::size_t e = 0; e < graph.edges.size(); ++e) {
        const Community& own = all[communities[graph.edges[e].source]];
        if (&own == &all[communities[graph.edges[e].target]] && own.inside > 0) {
            const double outerDensity =
                own.leaving
                / std::max(1.0, own.size * (static_cast<double>(graph.people) - own.size));
            weights[e] *= std::min(1.0, outerDensity * std::max(1.0, own.size * (own.size - 1) / 2)
                                            / own.inside);
        }
    }
}

/// A "pattern" has bit k set if layer k holds a pair together.
std::size_t patternOf(const Layers& layers, Pair pair)
{
    std::size_t pattern = 0;
    for (std::size_t k = 0; k < layers.size(); ++k) {
        pattern |= static_cast<std::size_t>(layers[k][pair.source] == layers[k][pair.target]) << k;
    }
    return pattern;
}

/// Least squares for weight ≈ Σ τ_k over the layers that hold an edge together.
struct WeightFit {
    WeightFit(const Graph& graph, const std::vector<double>& weights, const Layers& layers)
        : edgesWith(std::size_t{1} << layers.size()), predicted(edgesWith.size())
    {
        std::vector<double> weightWith(edgesWith.size());
        for (std::size_t e = 0; e < graph.edges.size(); ++e) {
            const std::size_t pattern = patterns.emplace_back(patternOf(layers, graph.edges[e]));
            ++edgesWith[pattern];
            weightWith[pattern] += weights[e];
        }
        const auto count = std::ssize(layers);
        const auto rowOf = [&](std::size_t pattern) -> Eigen::VectorXd {
            return Eigen::VectorXd::NullaryExpr(
                count, [=](Eigen::Index k) { return static_cast<double>((pattern >> k) & 1U); });
        };
        // A tiny ridge term keeps the system solvable when two layers are the same.
        Eigen::MatrixXd normal = 1e-9 * Eigen::MatrixXd::Identity(count, count);
        Eigen::VectorXd moments = Eigen::VectorXd::Zero(count);
        for (std::size_t pattern = 0; pattern < edgesWith.size(); ++pattern) {
            const Eigen::VectorXd row = rowOf(pattern);
            normal += edgesWith[pattern] * row * row.transpose();
            moments += weightWith[pattern] * row;
        }
        const Eigen::VectorXd tau = normal.ldlt().solve(moments);
        for (std::size_t pattern = 0; pattern < edgesWith.size(); ++pattern) {
            predicted[pattern] = tau.dot(rowOf(pattern));
        }
        for (std::size_t e = 0; e < graph.edges.size(); ++e) {
            squaredError += std::pow(weights[e] - predicted[patterns[e]], 2);
        }
    }

    std::vector<std::size_t> patterns;
    /// By pattern.
    std::vector<double> edgesWith;
    std::vector<double> predicted;
    double squaredError = 0;
};

/// How many pairs of people have each pattern, without listing the pairs.
std::vector<double> pairsByPattern(const Layers& layers)
{
    std::vector<double> pairs(std::size_t{1} << layers.size());
    const std::function<void(std::size_t, std::size_t, const Partition&)> refine =
        [&](std::size_t pattern, std::size_t from, const Partition& cells) {
            std::vector<double> sizes(cells.size());
            for (const std::uint32_t cell : cells) {
                pairs[pattern] += sizes[cell]++;
            }
            for (std::size_t k = from; k < layers.size(); ++k) {
                std::unordered_map<std::uint64_t, std::uint32_t> ids;
                Partition finer(cells.size());
                for (std::size_t person = 0; person < cells.size(); ++person) {
                    finer[person] =
                        ids.try_emplace(Pair{cells[person], layers[k][person]}.key(), ids.size())
                            .first->second;
                }
                refine(pattern | (std::size_t{1} << k), k + 1, finer);
            }
        };
    refine(0, 0, Partition(layers[0].size()));
    // From "together in at least these layers" to "in exactly these".
    for (std::size_t bit = 1; bit < pairs.size(); bit *= 2) {
        for (std::size_t pattern = 0; pattern < pairs.size(); ++pattern) {
            pairs[pattern] -= (pattern & bit) == 0 ? pairs[pattern | bit] : 0;
        }
    }
    return pairs;
}

/// P(edge) = 1 − (1 − noise) Π (1 − p_k) over the layers that hold the pair together, fitted by EM.
struct EdgeChances {
    EdgeChances(const std::vector<double>& edgesWith, const Layers& layers)
        : chances(layers.size(), 0.3)
    {
        chances.push_back(0.01); // The noise is one more cause, which every pair has.
        const std::vector<double> pairsWith = pairsByPattern(layers);
        for (int step = 0; step < 20; ++step) {
            std::vector<double> next = chances;
            for (std::size_t cause = 0; cause < chances.size(); ++cause) {
                double caused = 0;
                double exposed = 0;
                for (std::size_t pattern = 0; pattern < pairsWith.size(); ++pattern) {
                    if (applies(cause, pattern)) {
                        caused += edgesWith[pattern] * chances[cause] / of(pattern);
                        exposed += pairsWith[pattern];
                    }
                }
                next[cause] = std::clamp(caused / std::max(exposed, 1.0), 1e-4, 0.95);
            }
            chances = next;
        }
    }

    [[nodiscard]] bool applies(std::size_t cause, std::size_t pattern) const
    {
        return cause + 1 == chances.size() || ((pattern >> cause) & 1U) != 0;
    }

    [[nodiscard]] double of(std::size_t pattern) const
    {
        double none = 1;
        for (std::size_t cause = 0; cause < chances.size(); ++cause) {
            none *= applies(cause, pattern) ? 1 - chances[cause] : 1;
        }
        return 1 - none;
    }

    std::vector<double> chances;
};

/// Moves single people of layer k to the community that makes their edges and weights likeliest.
void polishLayer(const Graph& graph, const Groups<Neighbour>& neighbours,
                 const std::vector<double>& weights, Layers& layers, std::size_t k, Random& random)
{
    const WeightFit fit(graph, weights, layers);
    const EdgeChances chances(fit.edgesWith, layers);
    const auto edges = static_cast<double>(weights.size());
    const double meanWeight = sumOf(weights) / edges;
    const double variance = std::max(fit.squaredError / edges, 0.01 * meanWeight * meanWeight);
    const double perMember = std::log1p(-chances.chances[k]);
    const std::size_t bit = std::size_t{1} << k;
    std::vector<double> pull(weights.size());
    for (std::size_t e = 0; e < weights.size(); ++e) {
        const std::size_t apart = fit.patterns[e] & ~bit;
        pull[e] = std::log(chances.of(apart | bit) / chances.of(apart)) - perMember
                  + (std::pow(weights[e] - fit.predicted[apart], 2)
                     - std::pow(weights[e] - fit.predicted[apart | bit], 2))
                        / (2 * variance);
    }
    Partition& communities = layers[k];
    std::vector<double> sizes(graph.people);
    std::vector<double> pullInto(graph.people);
    for (const std::uint32_t community : communities) {
        ++sizes[community];
    }
    bool moved = true;
    for (int sweep = 0; sweep < 3 && std::exchange(moved, false); ++sweep) {
        for (const PersonId person : random.permutation(graph.people)) {
            std::uint32_t best = communities[person];
            --sizes[best];
            for (const Neighbour other : neighbours[person]) {
                pullInto[communities[other.person]] += pull[other.edge];
            }
            const auto score = [&](std::uint32_t community) {
                return pullInto[community] + perMember * sizes[community];
            };
            for (const Neighbour other : neighbours[person]) {
                best = score(communities[other.person]) > score(best) ? communities[other.person]
                                                                      : best;
            }
            for (const Neighbour other : neighbours[person]) {
                pullInto[communities[other.person]] = 0;
            }
            moved |= std::exchange(communities[person], best) != best;
            ++sizes[best];
        }
    }
}

} // namespace

Layers peelByAttributes(const LayeredGraph& network, const HcnWeights& weights,
                        const Detection& detection, const Progress& progress)
{
    Layers credited(network.people.attributes.size());
    std::vector<std::uint32_t> remaining = indices(credited.size());
    while (!remaining.empty()) {
        std::vector<double> left(weights.agreed.size());
        for (const std::uint32_t k : remaining) {
            for (std::size_t e = 0; e < left.size(); ++e) {
                left[e] += network.inLayer(e, k) ? weights.layerPart(e, k) : 0;
            }
        }
        const Partition found =
            detectCommunities(network.graph, left, detection,
                              progress.part(credited.size() - remaining.size(), credited.size()));
        const auto closest = std::ranges::max_element(remaining, {}, [&](std::uint32_t k) {
            return agreement(found, network.clustersOf(k), progress).ari;
        });
        credited[*closest] = found;
        remaining.erase(closest);
    }
    return credited;
}

Layers detectLayersBlind(const Graph& graph, const std::vector<double>& weights, std::size_t count,
                         const Detection& detection, const Progress& progress)
{
    constexpr std::size_t starts = 20;
    constexpr int refinements = 5;
    constexpr int polishes = 10;
    Random random(detection.seed);
    Layers best(count, indices(graph.people));
    if (std::ranges::none_of(weights, [](double weight) { return weight > 0; })) {
        return best;
    }
    double leastError = std::numeric_limits<double>::infinity();
    for (std::size_t start = 0; start < starts; ++start) {
        // In the first round only the layers before k exist, which makes that round the peeling.
        Layers layers(count);
        for (int round = 0; round <= refinements; ++round) {
            for (std::size_t k = 0; k < count; ++k) {
                std::vector<double> rest = weights;
                for (std::size_t other = 0; other < count; ++other) {
                    if (other != k && !layers[other].empty()) {
                        weaken(graph, layers[other], rest);
                    }
                }
                layers[k] = detectCommunities(
                    graph, rest, {detection.method, detection.resolution, random.below(UINT32_MAX)},
                    progress.part(start, starts + 1));
            }
        }
        if (const double error = WeightFit(graph, weights, layers).squaredError;
            error < leastError) {
            leastError = error;
            best = layers;
        }
    }
    const Groups<Neighbour> neighbours = neighboursOf(graph);
    for (int round = 0; round < polishes; ++round) {
        for (std::size_t k = 0; k < count; ++k) {
            progress.checkpoint(starts, starts + 1);
            polishLayer(graph, neighbours, weights, best, k, random);
        }
    }
    return best;
}

Layers matchToAttributes(const Layers& found, const LayeredGraph& network, const Progress& progress)
{
    const std::size_t count = found.size();
    std::vector<double> scores;
    scores.reserve(count * count);
    for (std::size_t i = 0; i < count * count; ++i) {
        scores.push_back(agreement(found[i % count], network.clustersOf(i / count), progress).ari);
    }
    const auto total = [&](const std::vector<std::uint32_t>& order) {
        double sum = 0;
        for (std::size_t k = 0; k < count; ++k) {
            sum += scores[k * count + order[k]];
        }
        return sum;
    };
    std::vector<std::uint32_t> best = indices(count);
    for (std::vector<std::uint32_t> order = best; std::ranges::next_permutation(order).found;) {
        if (total(order) > total(best)) {
            best = order;
        }
    }
    Layers matched;
    for (const std::uint32_t layer : best) {
        matched.push_back(found[layer]);
    }
    return matched;
}

} // namespace contactscope
