#include "core/markov/path_forest.h"

#include "core/base/parallel.h"
#include "core/contacts/workload.h"
#include "core/paths/delta_window.h"

#include <cmath>

namespace contactscope {
namespace {

/// For each arc, in time order: twice the paths that are handed on to it, plus one if they go on.
using Flows = std::vector<std::uint32_t>;

/// An arc goes on if a later one leaves its head within δ.
Flows whichGoOn(const Arcs arcs, std::size_t people, Duration delta, const Progress& progress)
{
    Flows flows;
    growTo(flows, arcs.size(), progress);
    std::vector<ArcId> nextLeaving(people, UINT32_MAX);
    DeltaWindow window(arcs, delta, arcs.snapshots());
    Pacer pacer(progress, arcs.size());
    for (std::size_t snapshot = arcs.snapshots(); snapshot-- > 0;) {
        window.moveBackTo(snapshot);
        arcs.forEachAt(snapshot, [&, end = window.end()](ArcId arc, Pair pair) {
            flows[arc] = nextLeaving[pair.target] < end ? 1 : 0;
        });
        arcs.forEachAt(snapshot, [&](ArcId arc, Pair pair) { nextLeaving[pair.source] = arc; });
        pacer.advance(arcs.sizeAt(snapshot));
    }
    return flows;
}

struct PersonFlow {
    /// The paths that wait for their next departure.
    std::uint32_t waiting = 0;
    std::uint32_t starts = 0;
    std::uint64_t arrivals = 0;
};

std::vector<PersonFlow> handOnPaths(const Arcs arcs, std::size_t people,
                                    std::span<const Standing> standings, Flows& flows,
                                    const Progress& progress)
{
    std::vector<PersonFlow> flowsOfPeople(people);
    Pacer pacer(progress, arcs.size());
    for (std::size_t snapshot = 0; snapshot < arcs.snapshots(); ++snapshot) {
        // All leave before any arrives, because nothing is handed on within a timestamp.
        arcs.forEachAt(snapshot, [&](ArcId arc, Pair pair) {
            PersonFlow& from = flowsOfPeople[pair.source];
            const std::uint32_t inherited =
                from.waiting & -static_cast<std::uint32_t>(standings[arc] == Standing::Chosen);
            from.waiting -= inherited;
            from.starts += inherited == 0 ? 1 : 0;
            flows[arc] += 2 * inherited;
        });
        arcs.forEachAt(snapshot, [&](ArcId arc, Pair pair) {
            PersonFlow& to = flowsOfPeople[pair.target];
            const std::uint32_t paths = std::max(flows[arc] / 2, 1U);
            // Multiplying by 0 or 1 is faster than an `if` that the processor cannot predict.
            to.waiting += paths * (flows[arc] % 2);
            to.arrivals += paths;
        });
        pacer.advance(arcs.sizeAt(snapshot));
    }
    return flowsOfPeople;
}

double likelihoodOfStarts(const std::vector<PersonFlow>& flowsOfPeople)
{
    double visits = 0;
    for (const PersonFlow& person : flowsOfPeople) {
        visits += static_cast<double>(person.starts + person.arrivals);
    }
    double sum = 0;
    for (const PersonFlow& person : flowsOfPeople) {
        if (person.starts > 0) {
            sum += static_cast<double>(person.starts)
                   * std::log(static_cast<double>(person.starts + person.arrivals) / visits);
        }
    }
    return sum;
}

/// The part of the timeline whose arcs one core sorts by person.
struct Share {
    Period period;
    /// For each person, where their first departure from then on goes.
    std::vector<std::uint32_t> places;
};

std::vector<Share> planShares(const ContactNetwork& network, std::vector<std::uint32_t>& offsets,
                              const Progress& progress)
{
    const Arcs arcs = network.arcs();
    const std::size_t people = network.personCount();
    const std::size_t count = std::min(mostPeriods(network), coreCount());
    std::vector<Share> shares;
    offsets.assign(people + 1, 0);
    Pacer pacer(progress, arcs.size());
    for (const Period period : network.contacts().periods(count)) {
        shares.push_back({period, offsets});
        for (std::size_t snapshot = period.first; snapshot < period.end; ++snapshot) {
            arcs.forEachAt(snapshot, [&](ArcId /*arc*/, Pair pair) { ++offsets[pair.source]; });
            pacer.advance(arcs.sizeAt(snapshot));
        }
    }
    std::exclusive_scan(offsets.begin(), offsets.end(), offsets.begin(), 0U);
    for (Share& share : shares) {
        std::ranges::transform(share.places, offsets, share.places.begin(), std::plus{});
    }
    return shares;
}

void sortByPerson(const Arcs arcs, std::span<const Standing> standings, const Flows& flows,
                  const Share& share, std::span<Departure> departures, const Progress& progress)
{
    // A person's places in this snapshot. The chosen arc takes the first, and the others fill the
    // rest from the end.
    struct Places {
        std::uint32_t first;
        std::uint32_t freeEnd;
        std::uint32_t end;
    };
    std::vector<Places> placesOf;
    placesOf.reserve(share.places.size());
    for (const std::uint32_t place : share.places) {
        placesOf.push_back({place, place, place});
    }
    Pacer pacer(progress, arcs.size());
    for (std::size_t snapshot = share.period.first; snapshot < share.period.end; ++snapshot) {
        arcs.forEachAt(snapshot, [&](ArcId /*arc*/, Pair pair) {
            Places& own = placesOf[pair.source];
            own.freeEnd = ++own.end;
        });
        arcs.forEachAt(snapshot, [&](ArcId arc, Pair pair) {
            Places& own = placesOf[pair.source];
            const auto ifChosen = -static_cast<std::uint32_t>(standings[arc] == Standing::Chosen);
            own.freeEnd -= 1 & ~ifChosen;
            const std::uint32_t place = (own.first & ifChosen) | (own.freeEnd & ~ifChosen);
            own.first += (own.end - own.first) & ifChosen;
            const std::uint32_t noneIfStops = flows[arc] % 2 - 1;
            departures[place] = {pair.target, placesOf[pair.target].end | noneIfStops,
                                 flows[arc] / 2};
        });
        pacer.advance(arcs.sizeAt(snapshot));
    }
}

} // namespace

PathForest::PathForest(const ContactNetwork& network, Duration delta, Ties ties,
                       const Progress& progress)
{
    const Arcs arcs = network.arcs();
    const std::size_t people = network.personCount();
    const std::vector<Standing> standings = breakTies(network, ties, false, progress.cancelOnly());
    Flows flows;
    std::vector<Share> shares;
    sideBySide(
        network,
        [&] {
            flows = whichGoOn(arcs, people, delta, progress.slice(0, 0.2));
            startLikelihood = likelihoodOfStarts(
                handOnPaths(arcs, people, standings, flows, progress.slice(0.2, 0.6)));
        },
        [&] {
            shares = planShares(network, departures.offsets, progress.cancelOnly());
            growTo(departures.items, arcs.size(), progress.cancelOnly());
        });
    parallelFor(shares.size(), progress.slice(0.6, 1), [&](std::size_t i) {
        sortByPerson(arcs, standings, flows, shares[i], departures.items, progress.cancelOnly());
    });
}

double PathForest::shareOfReturns() const
{
    std::size_t handOns = 0;
    std::size_t returns = 0;
    for (PersonId person = 0; person < departures.size(); ++person) {
        for (const Departure& departure : departures[person]) {
            if (departure.next != Departure::none) {
                ++handOns;
                returns += departures.items[departure.next].target == person ? 1 : 0;
            }
        }
    }
    return static_cast<double>(returns) / static_cast<double>(handOns);
}

} // namespace contactscope
