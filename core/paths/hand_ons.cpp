#include "core/paths/hand_ons.h"

#include "core/contacts/workload.h"

namespace contactscope {
namespace {

// In every pass a snapshot reads before it writes, because nothing is handed on within a timestamp.

std::vector<ArcId> linkForward(const Arcs arcs, std::size_t people,
                               std::span<const Standing> standings, const Progress& progress)
{
    std::vector<ArcId> next(arcs.size());
    std::vector<ArcId> firstLeaving(people, HandOns::none);
    Pacer pacer(progress, arcs.size());
    for (std::size_t snapshot = arcs.snapshots(); snapshot-- > 0;) {
        arcs.forEachAt(snapshot,
                       [&](ArcId arc, Pair pair) { next[arc] = firstLeaving[pair.target]; });
        arcs.forEachAt(snapshot, [&](ArcId arc, Pair pair) {
            const ArcId ifChosen = arc | -static_cast<ArcId>(standings[arc] != Standing::Chosen);
            firstLeaving[pair.source] = std::min(firstLeaving[pair.source], ifChosen);
        });
        pacer.advance(arcs.sizeAt(snapshot));
    }
    return next;
}

std::vector<ArcId> linkBackward(const Arcs arcs, std::size_t people,
                                std::span<const Standing> standings, const Progress& progress)
{
    std::vector<ArcId> afterPrevious(arcs.size());
    std::vector<ArcId> lastEntering(people, 0);
    Pacer pacer(progress, arcs.size());
    for (std::size_t snapshot = 0; snapshot < arcs.snapshots(); ++snapshot) {
        arcs.forEachAt(snapshot, [&](ArcId arc, Pair pair) {
            afterPrevious[arc] =
                lastEntering[pair.source] & -static_cast<ArcId>(standings[arc] == Standing::Chosen);
            lastEntering[pair.source] -= afterPrevious[arc];
        });
        arcs.forEachAt(snapshot,
                       [&](ArcId arc, Pair pair) { lastEntering[pair.target] = arc + 1; });
        pacer.advance(arcs.sizeAt(snapshot));
    }
    return afterPrevious;
}

std::vector<ArcId> linkWithoutReturns(const Arcs arcs, std::size_t people,
                                      std::span<const Standing> standings, const Progress& progress)
{
    struct WaysOut {
        ArcId first = HandOns::none;
        PersonId firstTarget = 0;
        /// The first that leads to somebody else.
        ArcId elsewhere = HandOns::none;
    };
    std::vector<ArcId> next(arcs.size());
    std::vector<WaysOut> waysOut(people);
    Pacer pacer(progress, arcs.size());
    for (std::size_t snapshot = arcs.snapshots(); snapshot-- > 0;) {
        arcs.forEachAt(snapshot, [&](ArcId arc, Pair pair) {
            const WaysOut& ways = waysOut[pair.target];
            next[arc] = ways.firstTarget == pair.source ? ways.elsewhere : ways.first;
        });
        // Going back in time, whichever is put in front last comes first.
        for (const Standing standing : {Standing::RunnerUp, Standing::Chosen}) {
            arcs.forEachAt(snapshot, [&](ArcId arc, Pair pair) {
                if (WaysOut& ways = waysOut[pair.source]; standings[arc] == standing) {
                    ways = {arc, pair.target,
                            ways.firstTarget == pair.target ? ways.elsewhere : ways.first};
                }
            });
        }
        pacer.advance(arcs.sizeAt(snapshot));
    }
    return next;
}

} // namespace

HandOns::HandOns(const ContactNetwork& network, FirstRule rule, const Progress& progress)
{
    const Arcs arcs = network.arcs();
    const std::size_t people = network.personCount();
    const std::vector<Standing> standings =
        breakTies(network, rule.ties, rule.noReturns, progress.slice(0, 0.4));
    if (!rule.noReturns) {
        sideBySide(
            network, [&] { next = linkForward(arcs, people, standings, progress.slice(0.4, 1)); },
            [&] { afterPrevious = linkBackward(arcs, people, standings, progress.cancelOnly()); });
        return;
    }
    next = linkWithoutReturns(arcs, people, standings, progress.slice(0.4, 1));
    growTo(afterPrevious, arcs.size(), progress.cancelOnly());
    for (ArcId arc = 0; arc < next.size(); ++arc) {
        if (next[arc] != none) {
            afterPrevious[next[arc]] = arc + 1;
        }
    }
}

std::shared_ptr<const HandOns> HandOns::of(const ContactNetwork& network, FirstRule rule,
                                           const Progress& progress)
{
    return network.searchIndex<Latest<FirstRule, HandOns>>()->get(
        rule, progress, [&] { return std::make_shared<const HandOns>(network, rule, progress); });
}

} // namespace contactscope
