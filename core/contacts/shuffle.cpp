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
        for (const std::uint32_t step : random.permutation(original.steps())) {
            moved.pairs.items.insert(moved.pairs.items.end(), original.pairs[step].begin(),
                                     original.pairs[step].end());
            moved.closeStep(original.times[moved.steps()]);
        }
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

Measurements measureReplicates(
    const ContactNetwork& network, const Replicates& replicates, const Progress& progress,
    const std::function<std::vector<double>(const ContactNetwork&, const Progress&)>& measure,
    const std::function<void(const Measurements&)>& soFar)
{
    using Clock = std::chrono::steady_clock;
    constexpr auto reportEvery = std::chrono::milliseconds(150);
    Measurements all(replicates.count);
    std::vector<std::size_t> done;
    std::mutex mutex;
    Clock::time_point nextReport = Clock::now() + reportEvery;
    const Progress inner = progress.cancelOnly();
    network.forEachPass(replicates.count, progress, [&](std::size_t r) {
        std::vector<double> values =
            measure(*shuffled(network, replicates.model, replicates.seed, r, inner), inner);
        const std::scoped_lock lock(mutex);
        all[r] = std::move(values);
        done.push_back(r);

        if (soFar && done.size() < all.size() && Clock::now() >= nextReport) {
            Measurements finished;
            finished.reserve(done.size());
            for (const std::size_t replicate : done) {
                finished.push_back(all[replicate]);
            }
            soFar(finished);
            nextReport = Clock::now() + reportEvery;
        }
    });
    return all;
}

} // namespace contactscope
