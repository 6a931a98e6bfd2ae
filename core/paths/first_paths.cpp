#include "core/paths/first_paths.h"

#include "core/base/parallel.h"
#include "core/paths/hand_ons.h"

#include <oneapi/tbb/enumerable_thread_specific.h>

#include <algorithm>
#include <bit>

namespace contactscope {
namespace {

/// For each arc, the position of the first δ that lets it hand on; deltas.size() if none does.
std::vector<std::uint32_t> handOnLevels(const Timeline& arcs, const HandOns& handOns,
                                        const std::vector<Duration>& deltas,
                                        const Progress& progress)
{
    const auto& offsets = arcs.pairs.offsets;
    std::vector<std::uint32_t> levels(arcs.size());
    // Each entry first holds its arc's step. An arc looks only at later ones, which still do.
    arcs.forEachStep(progress.cancelOnly(), [&](std::size_t step) {
        std::fill(levels.begin() + offsets[step], levels.begin() + offsets[step + 1], step);
    });
    const auto levelOf = [&](Duration gap) {
        return static_cast<std::uint32_t>(std::ranges::lower_bound(deltas, gap) - deltas.begin());
    };
    // Badge data has few distinct gaps, so a small cache spares nearly every search.
    constexpr unsigned cacheBits = 12;
    std::vector<std::pair<Duration, std::uint32_t>> cache(1U << cacheBits);
    Pacer pacer(progress, arcs.size());
    for (std::size_t step = 0; step < arcs.steps(); ++step) {
        for (ArcId arc = offsets[step]; arc < offsets[step + 1]; ++arc) {
            const ArcId next = handOns.next[arc];
            const Duration gap =
                next == HandOns::none ? unlimited : arcs.times[levels[next]] - arcs.times[step];
            const auto hash = static_cast<std::uint64_t>(gap.count()) * 0x9e3779b97f4a7c15U;
            auto& known = cache[hash >> (64 - cacheBits)];
            if (known.first != gap) {
                known = {gap, next == HandOns::none ? static_cast<std::uint32_t>(deltas.size())
                                                    : levelOf(gap)};
            }
            levels[arc] = known.second;
        }
        pacer.advance(arcs.pairs[step].size());
    }
    return levels;
}

} // namespace

PathCounts firstPaths(const ContactNetwork& network, Duration delta, const Progress& progress)
{
    const auto& handOns = network.index<HandOns>(progress.slice(0, 0.8));
    const Timeline& arcs = network.arcs();
    const auto& offsets = arcs.pairs.offsets;
    const std::vector<DeltaWindow> windows = deltaWindows(arcs, delta);

    // Only lengths within δ ahead are ever read, so they fit a ring that stays in cache.
    ArcId widest = 1;
    for (std::size_t step = 0; step < arcs.steps(); ++step) {
        widest = std::max(widest, windows[step].end - offsets[step]);
    }
    std::vector<std::uint32_t> lengthFrom(std::bit_ceil(widest));
    const std::size_t mask = lengthFrom.size() - 1;

    std::vector<std::uint32_t> counts(64);
    const Progress counting = progress.slice(0.8, 1);
    Pacer pacer(counting, arcs.size());
    for (std::size_t step = arcs.steps(); step-- > 0;) {
        const DeltaWindow window = windows[step];
        const ArcId end = offsets[step + 1];
        for (ArcId arc = offsets[step]; arc < end; ++arc) {
            const ArcId next = handOns.next[arc];
            // Multiplied, not branched on: whether a path goes on is unpredictable.
            const std::uint32_t rest =
                lengthFrom[next & mask] * static_cast<std::uint32_t>(window.handsOn(next));
            lengthFrom[arc & mask] = rest + 1;
            if (rest >= counts.size()) {
                counts.resize(2 * std::size_t{rest});
            }
            counts[rest] +=
                static_cast<std::uint32_t>(window.startsPath(handOns.afterPrevious[arc]));
        }
        pacer.advance(end - offsets[step]);
    }
    PathCounts result = PathCounts::of({counts.begin(), counts.end()});
    result.byLength.resize(result.longest());
    return result;
}

std::vector<PathCounts> firstPathSweep(const ContactNetwork& network,
                                       const std::vector<Duration>& deltas, std::size_t maxLength,
                                       const Progress& progress)
{
    const auto& handOns = network.index<HandOns>(progress.slice(0, 0.4));
    const std::vector<std::uint32_t> levels =
        handOnLevels(network.arcs(), handOns, deltas, progress.slice(0.4, 0.7));

    // An arc starts a path below the level of its nearest predecessor, and that path has more
    // than l arcs from the highest level of its first l hand-ons. Row l marks both ends.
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
