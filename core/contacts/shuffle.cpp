#include "core/contacts/shuffle.h"

#include "core/base/random.h"
#include "core/contacts/aggregated_graph.h"

namespace contactscope {

NetworkPtr shuffled(const ContactNetwork& network, NullModel model, std::uint64_t seed,
                    std::size_t replicate, const Progress& progress)
{
    const Timeline& original = network.contacts();
    Random random(seed, replicate);
    Timeline moved;
    if (model == NullModel::Snapshots) {
        moved.pairs.items.reserve(original.size());
        for (const std::uint32_t snapshot : random.permutation(original.snapshots())) {
            moved.pairs.items.insert(moved.pairs.items.end(), original.pairs[snapshot].begin(),
                                     original.pairs[snapshot].end());
            moved.pairs.offsets.push_back(static_cast<std::uint32_t>(moved.size()));
        }
        moved.times = original.times;
    } else if (model == NullModel::Times) {
        moved = original;
        random.shuffle(moved.pairs.items, progress);
    } else {
        const auto& graph = network.index<AggregatedGraph>(progress);
        std::vector<Pair> edges = graph.edges;
        random.shuffle(edges, progress);
        moved = original;
        std::ranges::transform(graph.edgeOfContact, moved.pairs.items.begin(),
                               [&](std::uint32_t edge) { return edges[edge]; });
    }
    return network.withContacts(std::move(moved), progress);
}

} // namespace contactscope
