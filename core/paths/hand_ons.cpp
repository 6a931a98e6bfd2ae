#include "core/paths/hand_ons.h"

namespace contactscope {

HandOns::HandOns(const ContactNetwork& network, const Progress& progress)
{
    const Timeline& arcs = network.arcs(progress.slice(0, 0.5));
    const Progress linking = progress.slice(0.5, 1);
    Pacer pacer(linking, arcs.size());
    next.resize(arcs.size());
    afterPrevious.resize(arcs.size());
    std::vector<ArcId> lastEntering(network.personCount(), 0);
    std::vector<ArcId> firstLeaving(network.personCount(), none);
    const std::vector<Pair>& pairs = arcs.pairs.items;
    // Each step reads before it writes, because nothing is handed on within a timestamp.
    for (std::size_t step = arcs.steps(); step-- > 0;) {
        const ArcId begin = arcs.pairs.offsets[step];
        const ArcId end = arcs.pairs.offsets[step + 1];
        for (ArcId arc = begin; arc < end; ++arc) {
            next[arc] = firstLeaving[pairs[arc].target];
        }
        for (ArcId arc = end; arc-- > begin;) {
            firstLeaving[pairs[arc].source] = arc;
        }
        pacer.advance((end - begin) / 2);
    }
    for (std::size_t step = 0; step < arcs.steps(); ++step) {
        const ArcId begin = arcs.pairs.offsets[step];
        const ArcId end = arcs.pairs.offsets[step + 1];
        for (ArcId arc = begin; arc < end; ++arc) {
            afterPrevious[arc] = std::exchange(lastEntering[pairs[arc].source], 0);
        }
        for (ArcId arc = begin; arc < end; ++arc) {
            lastEntering[pairs[arc].target] = arc + 1;
        }
        pacer.advance((end - begin + 1) / 2);
    }
}

std::vector<DeltaWindow> deltaWindows(const Timeline& arcs, Duration delta)
{
    std::vector<DeltaWindow> windows(arcs.steps());
    const std::vector<Duration>& times = arcs.times;
    std::size_t first = 0;
    for (std::size_t step = 0; step < times.size(); ++step) {
        // The window of `first` ends exactly where it drops out of the current step's.
        for (; times[step] - times[first] > delta; ++first) {
            windows[first].end = arcs.pairs.offsets[step];
        }
        windows[step].begin = arcs.pairs.offsets[first];
    }
    for (; first < times.size(); ++first) {
        windows[first].end = static_cast<ArcId>(arcs.size());
    }
    return windows;
}

} // namespace contactscope
