#include "core/paths/first_paths.h"

#include "core/base/parallel.h"
#include "core/contacts/workload.h"
#include "core/paths/delta_window.h"
#include "core/paths/hand_ons.h"

#include <algorithm>
#include <array>
#include <bit>
#include <deque>

namespace contactscope {
namespace {

/// A path from some arc on. The low half counts its arcs in this period. The high half is the arc
/// of a later period with which it goes on, or 0.
using Tail = std::uint64_t;

/// An upper bound on the arcs from any snapshot of the period to the end of its window there.
std::size_t widestWindow(const Arcs arcs, Period period, Duration delta)
{
    // Taking the snapshots in bunches spares most of the work where every contact has its own time.
    const std::size_t bunch = (period.end - period.first) / 256 + 1;
    ArcId widest = 1;
    for (std::size_t snapshot = period.first; snapshot < period.end; snapshot += bunch) {
        const std::size_t after =
            snapshotsWithin(arcs, std::min(snapshot + bunch, period.end) - 1, delta);
        widest = std::max(widest, arcs.begin(std::min(after, period.end)) - arcs.begin(snapshot));
    }
    return widest;
}

/// The paths that start in one period, as far as they can be followed without the later ones.
struct PeriodPaths {
    /// Several counters for each short length, so that equal lengths need not wait for each other.
    std::array<std::array<std::uint32_t, 4>, 512> shortOnes{};
    /// The paths that are too long for those counters, or that go on in a later period.
    std::deque<Tail> others;
    /// The tail from each arc. Only arcs at most δ ahead are looked up, so a small ring holds them.
    /// At the end it has the period's first arcs, which is where earlier periods' paths arrive.
    std::vector<Tail> ring;

    /// A zero stands for an arc that starts no path.
    void count(std::span<const Tail> tails)
    {
        for (std::size_t i = 0; i < tails.size(); ++i) {
            if (tails[i] < shortOnes.size()) {
                ++shortOnes[tails[i]][i % 4];
            } else {
                others.push_back(tails[i]);
            }
        }
    }
};

PeriodPaths followWithin(const Arcs arcs, const HandOns& handOns, Period period, Duration delta,
                         const Progress& progress)
{
    PeriodPaths paths;
    paths.ring.resize(std::bit_ceil(widestWindow(arcs, period, delta)));
    const std::span<Tail> ring = paths.ring;
    const std::size_t mask = ring.size() - 1;
    const ArcId periodEnd = arcs.begin(period.end);
    std::array<Tail, 1024> started{};
    std::size_t held = 0;
    Pacer pacer(progress, periodEnd - arcs.begin(period.first));
    DeltaWindow window(arcs, delta, period.end);
    for (std::size_t snapshot = period.end; snapshot-- > period.first;) {
        window.moveBackTo(snapshot);
        const ArcId windowBegin = window.begin();
        const ArcId windowEnd = window.end();
        for (ArcId arc = arcs.begin(snapshot), end = arcs.end(snapshot); arc < end; ++arc) {
            const ArcId next = handOns.next[arc];
            // Bit masks are faster than an `if` that the processor cannot predict.
            const Tail inPeriod = -static_cast<Tail>(next < periodEnd);
            const Tail rest = (ring[next & mask] & inPeriod) | ((Tail{next} << 32U) & ~inPeriod);
            const Tail tail = (rest & -static_cast<Tail>(next < windowEnd)) + 1;
            ring[arc & mask] = tail;
            started[held] = tail & -static_cast<Tail>(handOns.afterPrevious[arc] <= windowBegin);
            if (++held == started.size()) {
                paths.count(started);
                pacer.advance(std::exchange(held, 0));
            }
        }
    }
    paths.count(std::span(started).first(held));
    return paths;
}

} // namespace

PathCounts firstPaths(const ContactNetwork& network, Duration delta, FirstRule rule,
                      const Progress& progress)
{
    const auto handOns = HandOns::of(network, rule, progress.slice(0, 0.8));
    const Arcs arcs = network.arcs();
    // A period needs many snapshots, or most of its paths would be left to finish afterwards.
    const std::vector<Period> periods = network.contacts().periods(
        fillsCores(network) ? std::min(coreCount(), arcs.snapshots() / 64 + 1) : 1);
    std::vector<PeriodPaths> found(periods.size());
    parallelFor(periods.size(), progress.cancelOnly(), [&](std::size_t i) {
        found[i] = followWithin(arcs, *handOns, periods[i], delta, progress.slice(0.8, 1));
    });

    PathCounts counts;
    const Progress joining = progress.cancelOnly();
    Pacer pacer(joining, 1);
    const auto add = [&](std::size_t length, double paths) {
        if (paths > 0) {
            counts.byLength.resize(std::max(counts.byLength.size(), length));
            counts.byLength[length - 1] += paths;
            counts.total += paths;
        }
    };
    for (std::size_t i = 0; i < found.size(); ++i) {
        for (std::size_t length = 1; length < found[i].shortOnes.size(); ++length) {
            add(length,
                std::reduce(found[i].shortOnes[length].begin(), found[i].shortOnes[length].end()));
        }
        for (Tail tail : found[i].others) {
            for (std::size_t later = i + 1; tail >> 32U != 0; ++later) {
                if (const Tail arc = tail >> 32U; arc < arcs.begin(periods[later].end)) {
                    const std::vector<Tail>& ring = found[later].ring;
                    tail = ring[arc & (ring.size() - 1)] + (tail & UINT32_MAX);
                }
            }
            add(tail, 1);
            pacer.advance();
        }
    }
    return counts;
}

} // namespace contactscope
