#include "core/paths/first_paths.h"

#include "core/base/parallel.h"
#include "core/paths/hand_ons.h"

#include <oneapi/tbb/enumerable_thread_specific.h>

#include <algorithm>

namespace contactscope {
namespace {

/// For each arc, the position of the first δ that lets it hand on; deltas.size() if none does.
std::vector<std::uint32_t> handOnLevels(const Arcs arcs, const HandOns& handOns,
                                        const std::vector<Duration>& deltas,
                                        const Progress& progress)
{
    std::vector<std::uint32_t> levels;
    levels.reserve(arcs.size());
    // To save memory, an entry holds its arc's snapshot until its level replaces it. An arc reads
    // only the entries of later arcs, which are not yet replaced.
    for (std::uint32_t snapshot = 0; snapshot < arcs.snapshots(); ++snapshot) {
        levels.resize(arcs.end(snapshot), snapshot);
    }
    const auto levelOf = [&](Duration gap) {
        return static_cast<std::uint32_t>(std::ranges::lower_bound(deltas, gap) - deltas.begin());
    };
    // Badge data has few distinct gaps, so a small cache spares nearly every search.
    constexpr unsigned cacheBits = 12;
    std::vector<std::pair<Duration, std::uint32_t>> cache(1U << cacheBits);
    Pacer pacer(progress, arcs.size());
    for (std::size_t snapshot = 0; snapshot < arcs.snapshots(); ++snapshot) {
        for (ArcId arc = arcs.begin(snapshot), end = arcs.end(snapshot); arc < end; ++arc) {
            const ArcId next = handOns.next[arc];
            const Duration gap = next == HandOns::none
                                     ? unlimited
                                     : arcs.times()[levels[next]] - arcs.times()[snapshot];
            const auto hash = static_cast<std::uint64_t>(gap.count()) * 0x9e3779b97f4a7c15U;
            auto& known = cache[hash >> (64 - cacheBits)];
            if (known.first != gap) {
                known = {gap, next == HandOns::none ? static_cast<std::uint32_t>(deltas.size())
                                                    : levelOf(gap)};
            }
            levels[arc] = known.second;
        }
        pacer.advance(arcs.sizeAt(snapshot));
    }
    return levels;
}

} // namespace

std::vector<PathCounts> firstPathSweep(const ContactNetwork& network,
                                       const std::vector<Duration>& deltas, std::size_t maxLength,
                                       FirstRule rule, const Progress& progress)
{
    const auto index = HandOns::of(network, rule, progress.slice(0, 0.4));
    const HandOns& handOns = *index;
    const std::vector<std::uint32_t> levels =
        handOnLevels(network.arcs(), handOns, deltas, progress.slice(0.4, 0.7));

    // A path starts at an arc for every δ that is too short for anything to be handed on to it. It
    // has more than l arcs once δ allows its first l hand-ons. So it counts for one range of δ,
    // whose two ends are marked in row l. A running sum then gives the counts.
    const auto never = static_cast<std::uint32_t>(deltas.size());
    const std::size_t width = deltas.size() + 1;
    tbb::enumerable_thread_specific<std::vector<std::int32_t>> perThread((maxLength + 1) * width,
                                                                         0);
    parallelRanges(
        levels.size(), 1U << 16U, progress.slice(0.7, 1), [&](std::size_t begin, std::size_t end) {
            std::vector<std::int32_t>& changes = perThread.local();
            for (std::size_t start = begin; start < end; ++start) {
                const ArcId afterPrevious = handOns.afterPrevious[start];
                const std::uint32_t until = afterPrevious == 0 ? never : levels[afterPrevious - 1];
                std::uint32_t from = 0;
                std::size_t arc = start;
                for (std::size_t l = 0; l <= maxLength && from < until; ++l) {
                    ++changes[l * width + from];
                    --changes[l * width + until];
                    from = std::max(from, levels[arc]);
                    arc = handOns.next[arc];
                }
            }
        });

    std::vector<PathCounts> sweep(deltas.size());
    std::vector<double> longerThan(maxLength + 1, 0);
    for (std::size_t level = 0; level < deltas.size(); ++level) {
        for (const std::vector<std::int32_t>& changes : perThread) {
            for (std::size_t l = 0; l <= maxLength; ++l) {
                longerThan[l] += changes[l * width + level];
            }
        }
        sweep[level].total = longerThan[0];
        sweep[level].byLength.resize(maxLength);
        for (std::size_t l = 0; l < maxLength; ++l) {
            sweep[level].byLength[l] = longerThan[l] - longerThan[l + 1];
        }
    }
    return sweep;
}

} // namespace contactscope
