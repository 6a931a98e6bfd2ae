#include "core/paths/all_paths.h"

#include "core/paths/arrival_window.h"
#include "core/paths/held_offers.h"

#include <array>
#include <cmath>

namespace contactscope {
namespace {

/// Lengths are counted this many at a time, so memory does not grow with the longest.
constexpr std::size_t lengthsPerPass = 10;

struct LengthRow {
    std::array<double, lengthsPerPass> counts{};

    void absorb(const LengthRow& other)
    {
#pragma GCC unroll 10
        for (std::size_t i = 0; i < lengthsPerPass; ++i) {
            counts[i] += other.counts[i];
        }
    }
};

/// `carry` holds, for each arc, the paths of this pass's first length that end in it, and is left
/// holding those of the next pass's. If it is empty, this is the first pass and the last.
LengthRow countPass(const ContactNetwork& network, Duration delta, std::vector<double>& carry,
                    const Progress& progress)
{
    const Arcs arcs = network.arcs();
    std::vector<ArrivalWindow<LengthRow>> windows(network.personCount());
    HeldOffers<LengthRow> ending(network.personCount());
    LengthRow totals;
    Pacer pacer(progress, arcs.size());
    for (std::size_t step = 0; step < arcs.steps(); ++step) {
        const Duration now = arcs.times()[step];
        arcs.forEachAt(step, [&](ArcId arc, Pair pair) {
            ArrivalWindow<LengthRow>& window = windows[pair.source];
            window.expire(now - delta);
            const LengthRow before = window.total();
            auto& counts = ending.draft().counts;
            counts[0] = carry.empty() ? 1 : std::exchange(carry[arc], before.counts.back());
            std::copy_n(before.counts.begin(), lengthsPerPass - 1, counts.begin() + 1);
            ending.keepDraft(pair.target);
        });
        const Duration filed = filingTime(now, delta, arcs.times().back());
        ending.release([&](PersonId receiver, const LengthRow& row) {
            windows[receiver].expire(now - delta);
            windows[receiver].add(filed, row);
            totals.absorb(row);
        });
        pacer.advance(arcs.sizeAt(step));
    }
    return totals;
}

} // namespace

PathCounts allPaths(const ContactNetwork& network, Duration delta, std::size_t maxLength,
                    const Progress& progress)
{

    const std::size_t passes = (maxLength + lengthsPerPass - 1) / lengthsPerPass;
    std::vector<double> carry(passes > 1 ? network.arcs().size() : 0, 1);
    PathCounts result;
    for (std::size_t pass = 0; pass < passes; ++pass) {
        const bool diedOut = pass > 0 && result.byLength.back() == 0;
        const LengthRow row =
            diedOut ? LengthRow{} : countPass(network, delta, carry, progress.part(pass, passes));
        for (const double count : row.counts) {
            if (result.byLength.size() == maxLength || !std::isfinite(result.total + count)) {
                return result;
            }
            result.byLength.push_back(count);
            result.total += count;
        }
    }
    return result;
}

} // namespace contactscope
