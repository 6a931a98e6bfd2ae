#include "core/paths/all_paths.h"

#include "core/base/parallel.h"
#include "core/contacts/workload.h"
#include "core/paths/arrival_queue.h"
#include "core/paths/arrival_window.h"
#include "core/paths/held_offers.h"

#include <array>
#include <bit>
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

/// The paths that end in the snapshots [first, end). None of them starts before `earliest`.
struct PathsEndingIn {
    std::size_t earliest;
    std::size_t first;
    std::size_t end;
};

/// Parts that can be counted side by side. They depend only on the input, and so does the rounding.
std::vector<PathsEndingIn> partsByLastContact(const ContactNetwork& network, Duration delta,
                                              std::size_t maxLength)
{
    const Timeline& contacts = network.contacts();
    const auto waits = static_cast<std::int64_t>(maxLength);
    const Duration longest = std::min(delta, network.span() / waits + Duration{1}) * waits;
    for (std::size_t count = std::min<std::size_t>(std::bit_floor(mostPeriods(network)), 8);
         count > 1; count /= 2) {
        std::vector<PathsEndingIn> parts;
        std::size_t readTwice = 0;
        for (const auto [first, end] : contacts.periods(count)) {
            const std::size_t earliest = contacts.snapshotsBefore(contacts.times[first] - longest);
            parts.push_back({earliest, first, end});
            readTwice += contacts.pairs.offsets[first] - contacts.pairs.offsets[earliest];
        }
        if (readTwice < contacts.size() / 4) {
            return parts;
        }
    }
    return {{0, 0, contacts.snapshots()}};
}

/// `carry` holds, for each arc, the paths of this pass's first length that end in it, and is left
/// holding those of the next pass's. If it is empty, this is the first pass and the last.
LengthRow countPass(const ContactNetwork& network, Duration delta, PathsEndingIn part,
                    std::vector<double>& carry, const Progress& progress)
{
    const Arcs arcs = network.arcs();
    const ArcId firstArc = arcs.begin(part.earliest);
    ArrivalQueue<LengthRow> recent(network.personCount());
    HeldOffers<LengthRow> ending(network.personCount());
    LengthRow totals;
    Pacer pacer(progress, arcs.begin(part.end) - firstArc);
    for (std::size_t snapshot = part.earliest; snapshot < part.end; ++snapshot) {
        const Duration now = arcs.times()[snapshot];
        recent.moveOn(now - delta, filingTime(now, delta, arcs.times()[part.end - 1]));
        if (snapshot == part.first) {
            totals = {}; // What ended earlier belongs to another part.
        }
        arcs.forEachAt(snapshot, [&](ArcId arc, Pair pair) {
            const LengthRow before = recent.total(pair.source);
            auto& counts = ending.draft().counts;
            counts[0] =
                carry.empty() ? 1 : std::exchange(carry[arc - firstArc], before.counts.back());
            std::copy_n(before.counts.begin(), lengthsPerPass - 1, counts.begin() + 1);
            ending.keepDraft(pair.target);
        });
        ending.release([&](PersonId receiver, const LengthRow& row) {
            recent.add(receiver, row);
            totals.absorb(row);
        });
        pacer.advance(arcs.sizeAt(snapshot));
    }
    return totals;
}

/// By length. Once a count is too large to hold, the later ones are left at zero.
std::vector<double> countPart(const ContactNetwork& network, Duration delta, PathsEndingIn part,
                              std::size_t maxLength, const Progress& progress)
{
    const Arcs arcs = network.arcs();
    const std::size_t passes = (maxLength + lengthsPerPass - 1) / lengthsPerPass;
    std::vector<double> carry(passes > 1 ? arcs.begin(part.end) - arcs.begin(part.earliest) : 0, 1);
    std::vector<double> counts;
    for (std::size_t pass = 0; pass < passes; ++pass) {
        const LengthRow row = countPass(network, delta, part, carry, progress.part(pass, passes));
        counts.append_range(row.counts);
        if (std::isinf(counts.back())
            || std::ranges::all_of(carry, [](double paths) { return paths == 0; })) {
            break;
        }
    }
    counts.resize(maxLength);
    return counts;
}

} // namespace

PathCounts allPaths(const ContactNetwork& network, Duration delta, std::size_t maxLength,
                    const Progress& progress)
{
    const std::vector<PathsEndingIn> parts = partsByLastContact(network, delta, maxLength);
    std::vector<std::vector<double>> counts(parts.size());
    parallelFor(parts.size(), progress, [&](std::size_t i) {
        counts[i] = countPart(network, delta, parts[i], maxLength,
                              parts.size() == 1 ? progress : progress.cancelOnly());
    });
    PathCounts result;
    for (std::size_t length = 0; length < maxLength; ++length) {
        double count = 0;
        for (const std::vector<double>& part : counts) {
            count += part[length];
        }
        if (!std::isfinite(result.total + count)) {
            break;
        }
        result.byLength.push_back(count);
        result.total += count;
    }
    return result;
}

} // namespace contactscope
