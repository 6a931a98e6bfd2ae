#pragma once

#include "core/base/enum_names.h"
#include "core/graph/graph.h"

#include <cstdint>
#include <vector>

/// All that igraph does for us. It is not thread-safe, so these calls take turns; each is seeded,
/// and can be cancelled.
namespace contactscope {

enum class CommunityMethod { Leiden, Louvain };

template <>
inline constexpr auto enumNames<CommunityMethod> = spelled<CommunityMethod>(
    {{CommunityMethod::Leiden, "leiden"}, {CommunityMethod::Louvain, "louvain"}});

struct Detection {
    CommunityMethod method = CommunityMethod::Leiden;
    double resolution = 1;
    std::uint64_t seed = 1;
    /// Of Leiden's method.
    int rounds = 3;
};

/// Maximises modularity. Edges of weight 0 are ignored; empty `weights` count every edge as 1.
/// Communities are numbered by falling size.
[[nodiscard]] Partition detectCommunities(const Graph& graph, const std::vector<double>& weights,
                                          const Detection& detection,
                                          const Progress& progress = {});

struct Agreement {
    /// The adjusted Rand index: 1 for equal partitions, about 0 by chance.
    double ari = 0;
    /// 2 I / (H₁ + H₂).
    double nmi = 0;
};

[[nodiscard]] Agreement agreement(Partition left, Partition right, const Progress& progress = {});

/// The mean local clustering coefficient, over people with at least two neighbours.
[[nodiscard]] double meanClustering(const Graph& graph, const Progress& progress = {});

struct Point {
    double x = 0;
    double y = 0;
};

/// Fruchterman and Reingold's force layout, from the given start.
void relaxLayout(const Graph& graph, const std::vector<double>& weights, std::vector<Point>& points,
                 int rounds, const Progress& progress);

} // namespace contactscope
