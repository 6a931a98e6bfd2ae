#include "core/paths/ties.h"

#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/contacts/signatures.h"
#include "core/contacts/workload.h"

namespace contactscope {
namespace {

/// Marks as `standing`, for each person and snapshot, the unmarked arc with the highest lot.
template <typename LotOf>
void markHighest(const Arcs arcs, std::size_t people, Period period, const LotOf& lotOf,
                 Standing standing, std::span<Standing> standings, const Progress& progress)
{
    struct Leader {
        /// Zero while there is none.
        std::uint64_t lot = 0;
        ArcId arc = 0;
    };
    std::vector<Leader> leaders(people);
    Pacer pacer(progress, arcs.size());
    for (std::size_t snapshot = period.first; snapshot < period.end; ++snapshot) {
        const std::uint64_t salt = scramble(snapshot);
        arcs.forEachAt(snapshot, [&](ArcId arc, Pair pair) {
            Leader& leader = leaders[pair.source];
            const std::uint64_t lot =
                standings[arc] == Standing::Other ? lotOf(salt, pair) | 1U : 0;
            // A mask is faster than an `if` that the processor cannot predict.
            leader.arc ^= (leader.arc ^ arc) & -static_cast<ArcId>(lot > leader.lot);
            leader.lot = std::max(leader.lot, lot);
        });
        arcs.forEachAt(snapshot, [&](ArcId arc, Pair pair) {
            Leader& leader = leaders[pair.source];
            const bool leads = leader.arc == arc && leader.lot != 0;
            standings[arc] =
                static_cast<Standing>(std::to_underlying(standings[arc])
                                      + (std::to_underlying(standing) * static_cast<int>(leads)));
            leader.lot *= static_cast<std::uint64_t>(!leads);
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
            markHighest(arcs, network.personCount(), periods[i], lotOf, Standing::Chosen, standings,
                        inner);
            if (withRunnersUp) {
                markHighest(arcs, network.personCount(), periods[i], lotOf, Standing::RunnerUp,
                            standings, inner);
            }
        });
    };
    if (ties == Ties::Name) {
        markBy(
            [](std::uint64_t /*salt*/, Pair pair) { return ~(std::uint64_t{pair.target} << 1U); });
    } else {
        const std::span<const std::uint64_t> signatures = network.index<Signatures>(inner).ofPerson;
        // Unlike a plain sum, this gives a → b and b → a unrelated lots.
        markBy([signatures](std::uint64_t salt, Pair pair) {
            return scramble(salt + (3 * signatures[pair.source]) + signatures[pair.target]);
        });
    }
    return standings;
}

} // namespace contactscope
