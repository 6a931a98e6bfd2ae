#include "core/paths/hand_ons.h"

#include "core/contacts/workload.h"

namespace contactscope {
namespace {

// In both passes a snapshot reads before it writes, because nothing is handed on within a
// timestamp.

std::vector<ArcId> linkForward(const Arcs arcs, std::size_t people, const Progress& progress)
{
    std::vector<ArcId> next(arcs.size());
    std::vector<ArcId> firstLeaving(people, HandOns::none);
    Pacer pacer(progress, arcs.size());
    for (std::size_t snapshot = arcs.snapshots(); snapshot-- > 0;) {
        arcs.forEachAt(snapshot,
                       [&](ArcId arc, Pair pair) { next[arc] = firstLeaving[pair.target]; });
        arcs.forEachAt(snapshot, [&](ArcId arc, Pair pair) {
            firstLeaving[pair.source] = std::min(firstLeaving[pair.source], arc);
        });
        pacer.advance(arcs.sizeAt(snapshot));
    }
    return next;
}

std::vector<ArcId> linkBackward(const Arcs arcs, std::size_t people, const Progress& progress)
{
    std::vector<ArcId> afterPrevious(arcs.size());
    std::vector<ArcId> lastEntering(people, 0);
    Pacer pacer(progress, arcs.size());
    for (std::size_t snapshot = 0; snapshot < arcs.snapshots(); ++snapshot) {
        arcs.forEachAt(snapshot, [&](ArcId arc, Pair pair) {
            afterPrevious[arc] = std::exchange(lastEntering[pair.source], 0);
        });
        arcs.forEachAt(snapshot,
                       [&](ArcId arc, Pair pair) { lastEntering[pair.target] = arc + 1; });
        pacer.advance(arcs.sizeAt(snapshot));
    }
    return afterPrevious;
}

} // namespace

HandOns::HandOns(const ContactNetwork& network, const Progress& progress)
{
    sideBySide(
        network, [&] { next = linkForward(network.arcs(), network.personCount(), progress); },
        [&] {
            afterPrevious =
                linkBackward(network.arcs(), network.personCount(), progress.cancelOnly());
        });
}

} // namespace contactscope
