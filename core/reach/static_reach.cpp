#include "core/reach/static_reach.h"

#include "core/base/parallel.h"
#include "core/contacts/aggregated_graph.h"
#include "core/reach/spread_kernels.h"

#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/strong_components.hpp>

#include <atomic>
#include <bitset>

namespace contactscope {
namespace {

/// For each person, their strongly connected component. Every arc leads to an equal or lower one.
std::vector<std::uint32_t> strongComponents(std::size_t people, const std::vector<Pair>& edges)
{
    std::vector<std::pair<PersonId, PersonId>> links;
    links.reserve(edges.size());
    for (const Pair edge : edges) {
        links.emplace_back(edge.source, edge.target);
    }
    using None = boost::no_property;
    const boost::compressed_sparse_row_graph<boost::directedS, None, None, None, PersonId> graph(
        boost::edges_are_sorted, links.begin(), links.end(), static_cast<PersonId>(people));
    std::vector<std::uint32_t> strong(people);
    boost::strong_components(
        graph, boost::make_iterator_property_map(strong.begin(), get(boost::vertex_index, graph)));
    return strong;
}

std::uint64_t oneWayPairs(const ContactNetwork& network, const Progress& progress)
{
    const auto& components = network.index<Components>(progress.cancelOnly());
    const std::vector<Pair>& edges = network.index<AggregatedGraph>(progress.cancelOnly()).edges;
    const std::vector<std::uint32_t> strong = strongComponents(network.personCount(), edges);

    // Renumber the strong components within each weak one, keeping their order.
    std::vector<std::uint32_t> weakOf(strong.size(), UINT32_MAX);
    std::vector<std::uint32_t> population(strong.size(), 0);
    for (PersonId person = 0; person < strong.size(); ++person) {
        weakOf[strong[person]] = components.componentOf[person];
        ++population[strong[person]];
    }
    std::vector<std::vector<std::uint32_t>> sizes(components.members.size());
    std::vector<std::uint32_t> local(strong.size());
    for (std::size_t group = 0; group < strong.size() && population[group] > 0; ++group) {
        local[group] = static_cast<std::uint32_t>(sizes[weakOf[group]].size());
        sizes[weakOf[group]].push_back(population[group]);
    }
    std::vector<std::vector<Pair>> links(sizes.size());
    for (const Pair edge : edges) {
        if (strong[edge.source] != strong[edge.target]) {
            links[components.componentOf[edge.source]].push_back(
                {local[strong[edge.source]], local[strong[edge.target]]});
        }
    }
    for (std::vector<Pair>& list : links) {
        sortDistinctPairs(list);
    }

    // Here a block's bits are targets. In ascending order, a row is final before it is read.
    const std::vector<SourceBlock> blocks = sourceBlocks(components.members, sourcesPerBlock);
    std::atomic<std::uint64_t> pairs = 0;
    parallelFor(blocks.size(), progress, [&](std::size_t i) {
        const SourceBlock block = blocks[i];
        const std::vector<std::uint32_t>& size = sizes[block.component];
        std::vector<std::bitset<sourcesPerBlock>> reaches(size.size());
        for (std::uint32_t bit = 0; bit < block.count; ++bit) {
            reaches[local[strong[components.members[block.component][block.first + bit]]]].set(bit);
        }
        for (const Pair link : links[block.component]) {
            reaches[link.source] |= reaches[link.target];
        }
        std::uint64_t found = 0;
        for (std::size_t group = 0; group < size.size(); ++group) {
            found += size[group] * reaches[group].count();
        }
        pairs += found;
    });
    return pairs;
}

} // namespace

StaticReach::StaticReach(const ContactNetwork& network, const Progress& progress)
{
    if (!network.isMutual()) {
        pairs = oneWayPairs(network, progress);
        return;
    }
    const auto& members = network.index<Components>(progress).members;
    for (std::size_t component = 0; component < members.size(); ++component) {
        pairs += members[component].size() * members[component].size();
    }
}

} // namespace contactscope
