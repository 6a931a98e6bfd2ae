#include "core/graph/graph.h"

#include "core/base/parallel.h"

#include "core/base/random.h"
#include <atomic>

namespace contactscope {

Groups<Neighbour> neighboursOf(const Graph& graph, const Progress& progress)
{
    const auto arc = [&](std::size_t i) {
        return i % 2 == 0 ? graph.edges[i / 2] : graph.edges[i / 2].reversed();
    };
    return groupBy(
        2 * graph.edges.size(), graph.people, [&](std::size_t i) { return arc(i).source; },
        [&](std::size_t i) { return Neighbour{arc(i).target, static_cast<std::uint32_t>(i / 2)}; },
        progress);
}

std::vector<double> strengthsIn(const Graph& graph, const std::vector<double>& weights)
{
    std::vector<double> strengths(graph.people);
    for (const auto [e, edge] : graph.edges | std::views::enumerate) {
        const double weight = weights.empty() ? 1 : weights[e];
        strengths[edge.source] += weight;
        strengths[edge.target] += weight;
    }
    return strengths;
}

Partition connectedComponents(std::size_t people, const std::vector<Pair>& edges,
                              const Progress& progress)
{
    std::vector<PersonId> parent = indices(people);
    const auto root = [&](PersonId person) {
        while (parent[person] != person) {
            person = parent[person] = parent[parent[person]];
        }
        return person;
    };
    std::size_t count = people;
    Pacer pacer(progress, edges.size());
    for (auto edge = edges.begin(); edge != edges.end() && count > 1; ++edge) {
        const Pair roots = Pair{root(edge->source), root(edge->target)}.ascending();
        if (roots.source != roots.target) {
            parent[roots.target] = roots.source;
            --count;
        }
        pacer.advance();
    }
    Partition components(people);
    std::uint32_t next = 0;
    for (PersonId person = 0; person < people; ++person) {
        // A root is its component's lowest id, so it is met first.
        components[person] = root(person) == person ? next++ : components[root(person)];
    }
    return components;
}

std::size_t renumberBySize(Partition& partition)
{
    std::vector<std::size_t> sizes(partition.empty() ? 0 : std::ranges::max(partition) + 1);
    for (const std::uint32_t group : partition) {
        ++sizes[group];
    }
    std::vector<std::uint32_t> order = indices(sizes.size());
    std::ranges::stable_sort(order, std::greater{},
                             [&](std::uint32_t group) { return sizes[group]; });
    std::vector<std::uint32_t> rank(order.size());
    for (std::uint32_t i = 0; i < order.size(); ++i) {
        rank[order[i]] = i;
    }
    for (std::uint32_t& group : partition) {
        group = rank[group];
    }
    return sizes.size() - static_cast<std::size_t>(std::ranges::count(sizes, 0U));
}

double modularity(const Graph& graph, const std::vector<double>& weights,
                  const Partition& partition)
{
    std::vector<double> strengths(std::ranges::max(partition) + 1);
    double total = 0;
    double inside = 0;
    for (std::size_t e = 0; e < graph.edges.size(); ++e) {
        const double weight = weights.empty() ? 1 : weights[e];
        const auto [i, j] = graph.edges[e];
        total += weight;
        inside += partition[i] == partition[j] ? weight : 0;
        strengths[partition[i]] += weight;
        strengths[partition[j]] += weight;
    }
    const double squares =
        std::inner_product(strengths.begin(), strengths.end(), strengths.begin(), 0.0);
    return total > 0 ? inside / total - squares / (4 * total * total) : 0;
}

double sampledClustering(const Graph& graph, const Progress& progress)
{
    constexpr int samples = 250'000;
    const Groups<Neighbour> neighbours = neighboursOf(graph, progress.cancelOnly());
    std::vector<PersonId> centres = indices(graph.people);
    std::erase_if(centres, [&](PersonId person) { return neighbours[person].size() < 2; });
    Random random(1);
    Pacer pacer(progress, samples);
    double closed = 0;
    for (int sample = 0; sample < samples && !centres.empty(); ++sample) {
        const auto around = neighbours[centres[random.below(centres.size())]];
        const std::size_t first = random.below(around.size());
        const std::size_t second = (first + 1 + random.below(around.size() - 1)) % around.size();
        closed += std::ranges::binary_search(
                      graph.edges, Pair{around[first].person, around[second].person}.ascending())
                      ? 1
                      : 0;
        pacer.advance();
    }
    return closed / samples;
}

MeanDistance meanDistance(const Graph& graph, const Progress& progress)
{
    const Groups<Neighbour> neighbours = neighboursOf(graph, progress.cancelOnly());
    const std::size_t affordable = 100'000'000 / (graph.people + 2 * graph.edges.size());
    const std::size_t sources = std::min(graph.people, std::max<std::size_t>(affordable, 32));
    std::atomic<std::uint64_t> sum = 0;
    std::atomic<std::uint64_t> pairs = 0;
    parallelFor(sources, progress, [&](std::size_t i) {
        std::vector<std::uint32_t> distance(graph.people, UINT32_MAX);
        std::vector<PersonId> queue{static_cast<PersonId>(i * graph.people / sources)};
        distance[queue[0]] = 0;
        std::uint64_t own = 0;
        for (std::size_t head = 0; head < queue.size() && queue.size() < graph.people; ++head) {
            for (const Neighbour next : neighbours[queue[head]]) {
                if (distance[next.person] == UINT32_MAX) {
                    own += distance[next.person] = distance[queue[head]] + 1;
                    queue.push_back(next.person);
                }
            }
        }
        sum += own;
        pairs += queue.size() - 1;
    });
    return {pairs > 0 ? static_cast<double>(sum) / static_cast<double>(pairs) : 0,
            sources == graph.people};
}

} // namespace contactscope
