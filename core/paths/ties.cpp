#include "core/paths/ties.h"

#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/contacts/signatures.h"
#include "core/contacts/workload.h"
#include <bit>

namespace contactscope {
namespace {

/// Marks, for each person and snapshot, the arc with the highest lot of those that are not yet
/// chosen.
template <Standing Mark, typename LotOf>
void markHighest(const Arcs arcs, std::size_t people, Period period, const LotOf lotOf,
                 Standing* const standings, const Progress& progress)
{
    struct Leader {
        std::uint64_t lot = 0;
        /// One more than the arc, so that 0 lies before every snapshot.
        ArcId afterArc = 0;
    };
    std::vector<Leader> allLeaders(people);
    Leader* const leaders = allLeaders.data();
    Pacer pacer(progress, arcs.size());
    for (std::size_t snapshot = period.first; snapshot < period.end; ++snapshot) {
        const std::uint64_t salt = scramble(snapshot);
        arcs.forEachAt(snapshot, [=, begin = arcs.begin(snapshot)](ArcId arc, Pair pair) {
            if (Mark != Standing::Chosen && standings[arc] == Standing::Chosen) {
                return;
            }
            const Leader leader = leaders[pair.source];
            const std::uint64_t lot = lotOf(salt, pair);
            // Masks are faster than an `if` that the processor cannot predict.
            const auto ifRival = -static_cast<std::uint64_t>(leader.afterArc > begin);
            const auto ifWins = -static_cast<ArcId>(lot >= (leader.lot & ifRival));
            const ArcId loser =
                arc ^ ((arc ^ (leader.afterArc - 1)) & ifWins & static_cast<ArcId>(ifRival));
            standings[loser] = Standing::Other;
            standings[arc] = static_cast<Standing>(std::to_underlying(Mark) & ifWins);
            leaders[pair.source] = {std::max(lot, leader.lot & ifRival),
                                    leader.afterArc ^ ((leader.afterArc ^ (arc + 1)) & ifWins)};
        });
        pacer.advance(arcs.sizeAt(snapshot));
    }
}

} // namespace

std::vector<Standing> breakTies(const ContactNetwork& network, Ties ties, bool withRunnersUp,
                                const Progress& progress)
{
    const Arcs arcs = network.arcs();
    std::vector<Standing> standings(arcs.size(), Standing::Other);
    const std::vector<Period> periods =
        network.contacts().periods(std::min(mostPeriods(network), coreCount()));
    const Progress inner = progress.cancelOnly();
    const auto markBy = [&](const auto& lotOf) {
        parallelFor(periods.size(), progress, [&](std::size_t i) {
            markHighest<Standing::Chosen>(arcs, network.personCount(), periods[i], lotOf,
                                          standings.data(), inner);
            if (withRunnersUp) {
                markHighest<Standing::RunnerUp>(arcs, network.personCount(), periods[i], lotOf,
                                                standings.data(), inner);
            }
        });
    };
    if (ties == Ties::Name) {
        markBy([](std::uint64_t /*salt*/, Pair pair) { return ~std::uint64_t{pair.target}; });
    } else {
        const std::span<const std::uint64_t> signatures = network.index<Signatures>(inner).ofPerson;
        // The two people enter in different ways, so that a → b and b → a get unrelated lots.
        markBy([signatures](std::uint64_t salt, Pair pair) {
            return ((salt + signatures[pair.source]) ^ std::rotl(signatures[pair.target], 32))
                   * 0x9e3779b97f4a7c15U;
        });
    }
    return standings;
}

} // namespace contactscope
