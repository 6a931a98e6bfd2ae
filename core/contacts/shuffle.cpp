#include "core/contacts/shuffle.h"

#include "core/base/parallel.h"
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
    const auto replicate = [&](std::size_t r) {
        return r < replicates.count ? shuffled(network, replicates.model, replicates.seed, r, inner)
                                    : nullptr;
    };
    const auto record = [&](std::size_t r, std::vector<double> values) {
        const std::scoped_lock lock(mutex);
        all[r] = std::move(values);
        done.push_back(r);

        if (soFar && done.size() < all.size() && Clock::now() >= nextReport) {
            Measurements finished;
            finished.reserve(done.size());
            for (const std::size_t i : done) {
                finished.push_back(all[i]);
            }
            soFar(finished);
            nextReport = Clock::now() + reportEvery;
        }
    };
    if (!network.isLarge()) {
        parallelFor(replicates.count, progress,
                    [&](std::size_t r) { record(r, measure(*replicate(r), inner)); });
        return all;
    }
    // One is measured at a time. A shuffle takes one core and little memory, so the next is made
    // meanwhile.
    NetworkPtr next = replicate(0);
    for (std::size_t r = 0; r < replicates.count; ++r) {
        NetworkPtr current = std::move(next);
        network.sideBySide([&] { record(r, measure(*current, inner)); },
                           [&] { next = replicate(r + 1); });
        progress.checkpoint(r + 1, replicates.count);
    }
    return all;
}

} // namespace contactscope
