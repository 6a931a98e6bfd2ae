#include "core/graph/igraph_calls.h"

#include <igraph.h>

#include <condition_variable>
#include <mutex>
#include <stdexcept>

namespace contactscope {
namespace {

/// Only one thread may be inside igraph. This waits to be it, and then seeds igraph and lets it be
/// cancelled.
class IgraphLock {
public:
    IgraphLock(const Progress& progress, std::uint64_t seed) : m_progress(progress)
    {
        progress.checkpoint();
        std::unique_lock waiting(shared().mutex);
        while (!shared().free.wait_for(waiting, std::chrono::milliseconds(5),
                                       [] { return shared().holder == nullptr; })) {
            progress.checkpoint();
        }
        shared().holder = this;
        // By default, an error aborts the process.
        igraph_set_error_handler(igraph_error_handler_ignore);
        igraph_set_warning_handler(igraph_warning_handler_ignore);
#if IGRAPH_VERSION_MAJOR >= 1
        igraph_set_interruption_handler(isCancelled);
#else
        igraph_set_interruption_handler(
            [](void*) { return isCancelled() ? IGRAPH_INTERRUPTED : IGRAPH_SUCCESS; });
#endif
        igraph_rng_seed(igraph_rng_default(), seed);
    }
    IgraphLock(const IgraphLock&) = delete;
    IgraphLock& operator=(const IgraphLock&) = delete;
    ~IgraphLock()
    {
        const std::scoped_lock lock(shared().mutex);
        shared().holder = nullptr;
        shared().free.notify_one();
    }

    void check(igraph_error_t status) const
    {
        if (m_cancelled) { // Some functions report success after an interruption.
            throw Cancelled{};
        }
        if (status == IGRAPH_ENOMEM) {
            throw std::bad_alloc{};
        }
        if (status != IGRAPH_SUCCESS) {
            throw std::runtime_error(std::string("igraph failed: ") + igraph_strerror(status));
        }
    }

private:
    struct Shared {
        std::mutex mutex;
        std::condition_variable free;
        IgraphLock* holder = nullptr;
    };

    static Shared& shared()
    {
        static Shared state;
        return state;
    }

    static bool isCancelled()
    {
        IgraphLock& lock = *shared().holder;
        try {
            if (++lock.m_polls % 16 == 0) {
                lock.m_progress.checkpoint();
            }
            return false;
        } catch (const Cancelled&) {
            lock.m_cancelled = true;
#if IGRAPH_VERSION_MAJOR < 1
            IGRAPH_FINALLY_FREE();
#endif
            return true;
        }
    }

    const Progress& m_progress;
    std::size_t m_polls = 0;
    bool m_cancelled = false;
};

template <typename Object, void (*Destroy)(Object*)>
struct Owned {
    template <typename Initialise>
    Owned(const IgraphLock& lock, const Initialise& initialise)
    {
        lock.check(initialise(&object));
    }
    Owned(const Owned&) = delete;
    Owned& operator=(const Owned&) = delete;
    ~Owned() { Destroy(&object); }

    Object object{};
};

using OwnedGraph = Owned<igraph_t, igraph_destroy>;

template <typename View, typename Item>
View makeView(const auto& igraphView, const std::vector<Item>& values)
{
    static constexpr Item nothing = 0; // igraph refuses a null pointer.
    const Item* const first = values.empty() ? &nothing : values.data();
#if IGRAPH_VERSION_MAJOR >= 1
    return igraphView(first, std::ssize(values));
#else
    View view;
    igraphView(&view, first, std::ssize(values));
    return view;
#endif
}

igraph_vector_int_t viewOf(const std::vector<igraph_integer_t>& values)
{
    return makeView<igraph_vector_int_t>(igraph_vector_int_view, values);
}

igraph_vector_t viewOf(const std::vector<double>& values)
{
    return makeView<igraph_vector_t>(igraph_vector_view, values);
}

/// The edges with a positive weight, as igraph takes them.
struct EdgeList {
    EdgeList(const Graph& graph, const std::vector<double>& allWeights)
        : strengths(strengthsIn(graph, allWeights))
    {
        for (std::size_t e = 0; e < graph.edges.size(); ++e) {
            if (const double weight = allWeights.empty() ? 1 : allWeights[e]; weight > 0) {
                const auto [i, j] = graph.edges[e];
                ends.insert(ends.end(), {i, j});
                weights.push_back(weight);
            }
        }
    }

    [[nodiscard]] OwnedGraph build(const IgraphLock& lock) const
    {
        const igraph_vector_int_t view = viewOf(ends);
        return {lock, [&](igraph_t* graph) {
                    return igraph_create(graph, &view, std::ssize(strengths), false);
                }};
    }

    std::vector<igraph_integer_t> ends;
    std::vector<double> weights;
    std::vector<double> strengths;
};

} // namespace

Partition detectCommunities(const Graph& graph, const std::vector<double>& weights,
                            const Detection& detection, const Progress& progress)
{
    const EdgeList edges(graph, weights);
    Partition partition = indices(graph.people);
    if (edges.weights.empty()) {
        return partition;
    }
    const IgraphLock lock(progress, detection.seed);
    const OwnedGraph built = edges.build(lock);
    Owned<igraph_vector_int_t, igraph_vector_int_destroy> members(
        lock, [](auto* vector) { return igraph_vector_int_init(vector, 0); });
    const igraph_vector_t edgeWeights = viewOf(edges.weights);
    if (detection.method == CommunityMethod::Louvain) {
        lock.check(igraph_community_multilevel(&built.object, &edgeWeights, detection.resolution,
                                               &members.object, nullptr, nullptr));
    } else {
        // Strengths as node weights, with the resolution over their sum, make it modularity.
        const igraph_vector_t nodeWeights = viewOf(edges.strengths);
        igraph_integer_t count = 0;
        lock.check(igraph_community_leiden(&built.object, &edgeWeights, &nodeWeights,
#if IGRAPH_VERSION_MAJOR >= 1
                                           nullptr, // In-weights, which only a directed graph has.
#endif
                                           detection.resolution / igraph_vector_sum(&nodeWeights),
                                           0.01, false, detection.rounds, &members.object, &count,
                                           nullptr));
    }
    for (std::size_t person = 0; person < graph.people; ++person) {
        partition[person] = static_cast<std::uint32_t>(VECTOR(members.object)[person]);
    }
    renumberBySize(partition);
    return partition;
}

Agreement agreement(Partition left, Partition right, const Progress& progress)
{
    const std::size_t groups = renumberBySize(left);
    // igraph gives NaN for two equal partitions that are one group, or all singletons.
    if (renumberBySize(right) == groups && (groups == 1 || groups == left.size())) {
        return {1, 1};
    }
    const std::vector<igraph_integer_t> first(left.begin(), left.end());
    const std::vector<igraph_integer_t> second(right.begin(), right.end());
    const IgraphLock lock(progress, 0);
    const igraph_vector_int_t firstView = viewOf(first);
    const igraph_vector_int_t secondView = viewOf(second);
    Agreement scores;
    lock.check(igraph_compare_communities(&firstView, &secondView, &scores.ari,
                                          IGRAPH_COMMCMP_ADJUSTED_RAND));
    lock.check(
        igraph_compare_communities(&firstView, &secondView, &scores.nmi, IGRAPH_COMMCMP_NMI));
    return scores;
}

double meanClustering(const Graph& graph, const Progress& progress)
{
    const EdgeList edges(graph, {});
    const IgraphLock lock(progress, 0);
    const OwnedGraph built = edges.build(lock);
    double mean = 0;
    lock.check(
        igraph_transitivity_avglocal_undirected(&built.object, &mean, IGRAPH_TRANSITIVITY_NAN));
    return std::isnan(mean) ? 0 : mean;
}

void relaxLayout(const Graph& graph, const std::vector<double>& weights, std::vector<Point>& points,
                 int rounds, const Progress& progress)
{
    const EdgeList edges(graph, weights);
    const IgraphLock lock(progress, 1);
    const OwnedGraph built = edges.build(lock);
    Owned<igraph_matrix_t, igraph_matrix_destroy> places(
        lock, [&](auto* matrix) { return igraph_matrix_init(matrix, std::ssize(points), 2); });
    for (igraph_integer_t i = 0; i < std::ssize(points); ++i) {
        MATRIX(places.object, i, 0) = points[i].x;
        MATRIX(places.object, i, 1) = points[i].y;
    }
    const igraph_vector_t edgeWeights = viewOf(edges.weights);
    lock.check(igraph_layout_fruchterman_reingold(
        &built.object, &places.object, true, rounds,
        std::sqrt(static_cast<double>(points.size())) / 8,
        points.size() > 500 ? IGRAPH_LAYOUT_GRID : IGRAPH_LAYOUT_NOGRID, &edgeWeights, nullptr,
        nullptr, nullptr, nullptr));
    for (igraph_integer_t i = 0; i < std::ssize(points); ++i) {
        points[i] = {MATRIX(places.object, i, 0), MATRIX(places.object, i, 1)};
    }
}

} // namespace contactscope
