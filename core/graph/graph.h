#pragma once

#include "core/contacts/timeline.h"

#include <vector>

namespace contactscope {

/// A simple undirected graph. Each edge stands once, with the lower id first.
struct Graph {
    std::size_t people = 0;
    std::vector<Pair> edges;
};

struct Neighbour {
    PersonId person;
    std::uint32_t edge;
};

[[nodiscard]] Groups<Neighbour> neighboursOf(const Graph& graph, const Progress& progress = {});

/// For each person, the sum over their edges. Empty `weights` count every edge as 1.
[[nodiscard]] std::vector<double> strengthsIn(const Graph& graph,
                                              const std::vector<double>& weights);

/// For each person, a group number.
using Partition = std::vector<std::uint32_t>;

/// Numbered in the order of their lowest ids. Edges may repeat, and their direction is ignored.
[[nodiscard]] Partition connectedComponents(std::size_t people, const std::vector<Pair>& edges,
                                            const Progress& progress = {});

/// The same groups, numbered from 0 by falling size. Returns how many there are.
std::size_t renumberBySize(Partition& partition);

/// Newman's modularity. Empty `weights` count every edge as 1. Zero if there is no weight.
[[nodiscard]] double modularity(const Graph& graph, const std::vector<double>& weights,
                                const Partition& partition);

/// The mean local clustering of those with two neighbours or more, from 250,000 random pairs of
/// neighbours, so to within 0.002. The edges must be sorted.
[[nodiscard]] double sampledClustering(const Graph& graph, const Progress& progress = {});

struct MeanDistance {
    /// Over the connected pairs; zero if there are none.
    double value = 0;
    bool exact = true;
};

/// Exact while that takes under about 10⁸ steps; beyond, from evenly spaced sources.
[[nodiscard]] MeanDistance meanDistance(const Graph& graph, const Progress& progress = {});

} // namespace contactscope
