#include "core/markov/path_forest.h"

#include "core/paths/delta_window.h"

#include <cmath>

namespace contactscope {
namespace {

struct Traveller {
    /// Where their next departure goes, and where the first one after this timestamp will.
    std::uint32_t place = 0;
    std::uint32_t laterPlace = 0;
    /// The paths that wait for each of those two.
    std::uint32_t waiting = 0;
    std::uint32_t waitingForLater = 0;
    std::uint64_t starts = 0;
    std::uint64_t arrivals = 0;
};

/// For each arc, whether a later one leaves its head within δ.
std::vector<std::uint8_t> whichGoOn(const Arcs arcs, std::size_t people, Duration delta,
                                    const Progress& progress)
{
    std::vector<std::uint8_t> goesOn(arcs.size());
    std::vector<ArcId> nextLeaving(people, UINT32_MAX);
    DeltaWindow window(arcs, delta);
    Pacer pacer(progress, arcs.size());
    for (std::size_t step = arcs.steps(); step-- > 0;) {
        window.moveBackTo(step);
        // Through plain pointers: a byte may alias anything, so the vectors would be read again.
        arcs.forEachAt(step,
                       [to = goesOn.data(), leaving = nextLeaving.data(), end = window.end()](
                           ArcId arc, Pair pair) { to[arc] = leaving[pair.target] < end ? 1 : 0; });
        arcs.forEachAt(step, [&](ArcId arc, Pair pair) { nextLeaving[pair.source] = arc; });
        pacer.advance(arcs.sizeAt(step));
    }
    return goesOn;
}

void makeRoomFor(const Arcs arcs, std::size_t people, Groups<Departure>& departures,
                 const Progress& progress)
{
    std::vector<std::uint32_t>& offsets = departures.offsets;
    offsets.assign(people + 1, 0);
    departures.items.reserve(arcs.size());
    Pacer pacer(progress, arcs.size());
    for (std::size_t step = 0; step < arcs.steps(); ++step) {
        arcs.forEachAt(step, [&](ArcId /*arc*/, Pair pair) { ++offsets[pair.source + 1]; });
        // A little at a time, because fresh memory is slow to touch and Cancel must not wait.
        if (departures.items.size() < arcs.end(step)) {
            departures.items.resize(std::min<std::size_t>(arcs.end(step) + 4096, arcs.size()));
        }
        pacer.advance(arcs.sizeAt(step));
    }
    std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());
}

double likelihoodOfStarts(const std::vector<Traveller>& travellers)
{
    double visits = 0;
    for (const Traveller& person : travellers) {
        visits += static_cast<double>(person.starts + person.arrivals);
    }
    double sum = 0;
    for (const Traveller& person : travellers) {
        if (person.starts > 0) {
            sum += static_cast<double>(person.starts)
                   * std::log(static_cast<double>(person.starts + person.arrivals) / visits);
        }
    }
    return sum;
}

} // namespace

PathForest::PathForest(const ContactNetwork& network, Duration delta, const Progress& progress)
{
    const Arcs arcs = network.arcs();
    const std::size_t people = network.personCount();
    std::vector<std::uint8_t> goesOn;
    network.sideBySide([&] { makeRoomFor(arcs, people, departures, progress.slice(0, 0.4)); },
                       [&] { goesOn = whichGoOn(arcs, people, delta, progress.cancelOnly()); });

    std::vector<Traveller> travellers(people);
    for (PersonId person = 0; person < people; ++person) {
        travellers[person].place = travellers[person].laterPlace = departures.offsets[person];
    }

    const Progress linking = progress.slice(0.4, 1);
    Pacer pacer(linking, arcs.size());
    for (std::size_t step = 0; step < arcs.steps(); ++step) {
        // All leave before any arrives, because nothing is handed on within a timestamp.
        arcs.forEachAt(step, [&](ArcId /*arc*/, Pair pair) {
            Traveller& from = travellers[pair.source];
            ++from.laterPlace;
            from.waiting += std::exchange(from.waitingForLater, 0);
        });
        arcs.forEachAt(step, [&](ArcId arc, Pair pair) {
            Traveller& from = travellers[pair.source];
            Traveller& to = travellers[pair.target];
            // Masked, not branched on: whether a path goes on is unpredictable.
            const std::uint32_t stops = goesOn[arc] - 1U;
            const Departure departure{pair.target, to.laterPlace | stops,
                                      std::exchange(from.waiting, 0)};
            departures.items[from.place++] = departure;
            from.starts += departure.inherited == 0 ? 1 : 0;
            to.waitingForLater += departure.paths() & ~stops;
            to.arrivals += departure.paths();
        });
        pacer.advance(arcs.sizeAt(step));
    }
    startLikelihood = likelihoodOfStarts(travellers);
}

} // namespace contactscope
