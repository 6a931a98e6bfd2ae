#include "core/reach/person_reach.h"

#include "core/reach/accessibility.h"

#include <oneapi/tbb/enumerable_thread_specific.h>

#include <bit>

namespace contactscope {

PersonReach personReach(const ContactNetwork& network, Duration delta,
                        const std::vector<std::uint32_t>& rowOf, std::size_t rows,
                        const Progress& progress, SourceSample sample)
{
    // Whole numbers, so that the sums do not depend on which thread took which block.
    __extension__ using TickSum = __int128;
    struct Sums {
        std::vector<std::uint32_t> reachedBy;
        /// By target, then source.
        std::vector<std::pair<TickSum, std::uint64_t>> cells;
    };
    const std::size_t people = network.personCount();
    const auto& components = network.index<Components>(progress.cancelOnly());
    PersonReach result{std::vector<std::uint32_t>(people),
                       std::vector<std::uint32_t>(people),
                       std::vector<std::optional<Duration>>(people),
                       {}};
    tbb::enumerable_thread_specific<Sums> perThread(
        [&] { return Sums{result.reachedBy, decltype(Sums::cells)(rows * rows)}; });
    // No two blocks share a source, so what is kept by source needs no guard.
    const auto listenerFor = [&](const Spread& spread) -> ArrivalListener {
        const std::span<const PersonId> everybody = components.members[spread.component];
        std::vector<PersonId> ofLane;
        ofLane.reserve(spread.sources.size());
        for (const std::uint32_t source : spread.sources) {
            ofLane.push_back(everybody[source]);
        }
        return [&, members = everybody, ofLane, &sums = perThread.local()](
                   std::uint32_t snapshot, std::uint32_t member, const SourceBits& sources) {
            const Duration time = network.contacts().times[snapshot];
            const auto cells = std::span(sums.cells).subspan(rowOf[members[member]] * rows, rows);
            std::uint32_t count = 0;
            for (std::size_t word = 0; word < sources.size(); ++word) {
                for (std::uint64_t bits = sources[word]; bits != 0; bits &= bits - 1, ++count) {
                    const PersonId source = ofLane[64 * word + std::countr_zero(bits)];
                    if (++result.reaches[source] == people / 2) {
                        result.halfAt[source] = time;
                    }
                    cells[rowOf[source]].first += time.count();
                    ++cells[rowOf[source]].second;
                }
            }
            sums.reachedBy[members[member]] += count;
        };
    };
    (void)accessibility(network, delta, progress, sample, listenerFor);
    for (const Sums& sums : perThread) {
        std::ranges::transform(result.reachedBy, sums.reachedBy, result.reachedBy.begin(),
                               std::plus{});
    }
    for (std::size_t cell = 0; cell < rows * rows; ++cell) {
        TickSum total = 0;
        std::uint64_t count = 0;
        for (const Sums& sums : perThread) {
            total += sums.cells[cell % rows * rows + cell / rows].first;
            count += sums.cells[cell % rows * rows + cell / rows].second;
        }
        result.arrivals.push_back(
            count == 0 ? std::nullopt
                       : std::optional{Duration{static_cast<std::int64_t>(total / count)}});
    }
    return result;
}

} // namespace contactscope
