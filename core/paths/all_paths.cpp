#include "core/paths/all_paths.h"

#include "core/paths/arrival_window.h"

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
    const Timeline& arcs = network.arcs();
    std::vector<ArrivalWindow<LengthRow>> windows(network.personCount());
    std::vector<LengthRow> ending;
    LengthRow totals;
    Pacer pacer(progress, arcs.size());
    for (std::size_t step = 0; step < arcs.steps(); ++step) {
        const Duration now = arcs.times[step];
        const std::span<const Pair> pairs = arcs.pairs[step];
        if (ending.size() < pairs.size()) {
            ending.resize(pairs.size());
        }
        for (std::size_t i = 0; i < pairs.size(); ++i) {
            ArrivalWindow<LengthRow>& window = windows[pairs[i].source];
            window.expire(now - delta);
            const LengthRow before = window.total();
            ending[i].counts[0] = carry.empty() ? 1
                                                : std::exchange(carry[arcs.pairs.offsets[step] + i],
                                                                before.counts.back());
            std::copy_n(before.counts.begin(), lengthsPerPass - 1, ending[i].counts.begin() + 1);
        }
        const Duration filed = filingTime(now, delta, arcs.times.back());
        for (std::size_t i = 0; i < pairs.size(); ++i) {
            ArrivalWindow<LengthRow>& window = windows[pairs[i].target];
            window.expire(now - delta);
            window.add(filed, ending[i]);
            totals.absorb(ending[i]);
        }
        pacer.advance(pairs.size());
    }
    return totals;
}

} // namespace

PathCounts allPaths(const ContactNetwork& network, Duration delta, std::size_t maxLength,
                    const Progress& progress)
{
    const Timeline& arcs = network.arcs(progress.cancelOnly());
    const std::size_t passes = (maxLength + lengthsPerPass - 1) / lengthsPerPass;
    std::vector<double> carry(passes > 1 ? arcs.size() : 0, 1);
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
