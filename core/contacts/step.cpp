#include "core/contacts/step.h"

#include "core/contacts/contact_network.h"
#include <hwy/contrib/sort/vqsort.h>

namespace contactscope {
namespace {

using namespace std::chrono_literals;

constexpr Duration longestStep = 15min;

Duration remainderOf(Duration time, Duration step)
{
    const Duration rest = time % step;
    return rest < 0s ? rest + step : rest;
}

/// The gaps between each pair's consecutive contacts, in nanoseconds.
struct PairGaps {
    std::size_t count = 0;
    /// Ascending, without those that are too long to bear on a step.
    std::vector<std::int64_t> shortOnes;
};

PairGaps gapsOfPairs(const Timeline& contacts, std::size_t people, const Progress& progress)
{
    struct Meeting {
        PersonId partner;
        std::uint32_t snapshot;
    };
    const std::vector<Pair>& pairs = contacts.pairs.items;
    GroupCursor snapshots(contacts.pairs);
    const Groups<Meeting> bySource = groupBy(
        pairs.size(), people, [&](std::size_t i) { return pairs[i].source; },
        [&](std::size_t i) { return Meeting{pairs[i].target, snapshots.groupOf(i)}; }, progress);
    PairGaps gaps;
    // For each person, who last met them, counted from 1, and when.
    std::vector<std::pair<PersonId, Duration>> lastMet(people);
    Pacer pacer(progress, pairs.size());
    for (PersonId source = 0; source < people; ++source) {
        for (const Meeting meeting : bySource[source]) {
            const Duration now = contacts.times[meeting.snapshot];
            const auto [metBy, before] = std::exchange(lastMet[meeting.partner], {source + 1, now});
            if (metBy == source + 1) {
                ++gaps.count;
                if (now - before <= 2 * longestStep) {
                    gaps.shortOnes.push_back((now - before).count());
                }
            }
        }
        pacer.advance(bySource[source].size());
    }
    hwy::Sorter()(gaps.shortOnes.data(), gaps.shortOnes.size(), hwy::SortAscending{});
    return gaps;
}

std::int64_t medianOfSorted(std::span<const std::int64_t> values)
{
    return std::midpoint(values[(values.size() - 1) / 2], values[values.size() / 2]);
}

std::optional<Duration> usualGap(const PairGaps& gaps)
{
    const std::span<const std::int64_t> sorted = gaps.shortOnes;
    const auto upTo = [&](std::int64_t gap) { return std::ranges::upper_bound(sorted, gap); };
    const std::size_t needed = std::max<std::size_t>(3, (gaps.count + 3) / 4);
    for (std::size_t i = 0; i + needed <= sorted.size() && sorted[i] <= longestStep.count(); ++i) {
        if (const std::int64_t top = sorted[i] + sorted[i] / 4; sorted[i + needed - 1] <= top) {
            const std::int64_t rough = medianOfSorted({sorted.subspan(i).begin(), upTo(top)});
            return Duration{medianOfSorted({upTo(rough / 2), upTo(rough + rough / 2)})};
        }
    }
    return std::nullopt;
}

/// The durations of two significant digits that are within `share` of this one, nearest first.
std::vector<Duration> roundValuesNear(Duration value, double share)
{
    Duration unit{1};
    while (value / unit >= 100) {
        unit *= 10;
    }
    std::vector<Duration> near;
    for (std::int64_t digits = value / unit - 5; digits <= value / unit + 5; ++digits) {
        if (std::chrono::abs(digits * unit - value) <= share * value) {
            near.push_back(digits * unit);
        }
    }
    std::ranges::stable_sort(near, {},
                             [&](Duration each) { return std::chrono::abs(each - value); });
    return near;
}

/// A grid from which nine contacts in ten are at most an eighth of a step away.
std::optional<Grid> commonGrid(const Timeline& contacts, Duration step, Duration origin)
{
    // Where in a step each contact lies. The list is read as a circle.
    std::vector<std::int64_t> phases;
    phases.reserve(contacts.size());
    for (std::size_t snapshot = 0; snapshot < contacts.snapshots(); ++snapshot) {
        phases.resize(contacts.pairs.offsets[snapshot + 1],
                      (contacts.times[snapshot] % step).count());
    }
    hwy::Sorter()(phases.data(), phases.size(), hwy::SortAscending{});
    const std::size_t count = phases.size();
    const auto phaseAt = [&](std::size_t i) {
        return i < count ? Duration{phases[i]} : Duration{phases[i - count]} + step;
    };
    const Duration reach = step / 8;
    std::size_t first = 0;
    std::size_t held = 0;
    for (std::size_t begin = 0, end = 0; begin < count; ++begin) {
        while (end < begin + count && phaseAt(end) - phaseAt(begin) <= 2 * reach) {
            ++end;
        }
        if (end - begin > held) {
            first = begin;
            held = end - begin;
        }
    }
    if (10 * held < 9 * count) {
        return std::nullopt;
    }
    const Duration median = phaseAt(first + held / 2);
    const auto exact = std::ranges::equal_range(phases, (median % step).count());
    if (10 * exact.size() >= 9 * count) {
        return Grid{step, median, reach}; // A clean grid must not be pulled aside by a few strays.
    }
    const auto holdingAll = [&](Duration phase) {
        return std::clamp(phase, phaseAt(first + held - 1) - reach, phaseAt(first) + reach);
    };
    for (const Duration unit : std::array<Duration, 2>{1s, 1ms}) {
        const Duration round = Grid{unit, -remainderOf(origin, unit)}.snap(median);
        if (step % unit == 0s && holdingAll(round) == round) {
            return Grid{step, round, reach};
        }
    }
    return Grid{step, holdingAll(median), reach};
}

} // namespace

std::size_t countContinuations(const Timeline& contacts, Duration gap, std::size_t enough,
                               const Progress& progress)
{
    std::size_t count = 0;
    Pacer pacer(progress, contacts.size());
    for (std::size_t snapshot = 1; snapshot < contacts.snapshots() && count < enough; ++snapshot) {
        const std::span<const Pair> now = contacts.pairs[snapshot];
        if (contacts.times[snapshot] - contacts.times[snapshot - 1] == gap) {
            const std::span<const Pair> before = contacts.pairs[snapshot - 1];
            for (std::size_t i = 0, j = 0; i < before.size() && j < now.size();) {
                const std::uint64_t left = before[i].key();
                const std::uint64_t right = now[j].key();
                count += static_cast<std::size_t>(left == right);
                i += static_cast<std::size_t>(left <= right);
                j += static_cast<std::size_t>(right <= left);
            }
        }
        pacer.advance(now.size());
    }
    return count;
}

Duration Grid::snap(Duration time) const
{
    const Duration past = remainderOf(time - phase, step);
    const Duration move = past < step - past ? -past : step - past;
    return std::chrono::abs(move) <= reach ? time + move : time;
}

std::optional<FoundStep> findStep(const Timeline& contacts, std::size_t people, Duration origin,
                                  const Progress& progress)
{
    const TimeGaps timestamps = measureGaps(contacts.times);
    // The usual badge file: nothing is off the grid, and many contacts go on from the scan before.
    const std::size_t enough = std::max<std::size_t>(3, (contacts.size() + 3) / 4);
    if (timestamps.least == timestamps.resolution && timestamps.least <= longestStep
        && countContinuations(contacts, timestamps.least, enough, progress) >= enough) {
        return FoundStep{timestamps.least};
    }
    const PairGaps gaps = gapsOfPairs(contacts, people, progress);
    const std::optional<Duration> measured = usualGap(gaps);
    if (!measured || *measured == timestamps.resolution) {
        return measured.transform([](Duration step) { return FoundStep{step}; });
    }
    const std::vector<Duration> rounded = roundValuesNear(*measured, 0.01);
    const Duration step = rounded.empty() ? *measured : rounded.front();
    if (timestamps.least >= step) {
        return FoundStep{step};
    }
    // A few noisy gaps give the step only roughly. A grid that fits is the better evidence.
    std::vector<Duration> candidates{step};
    candidates.append_range(roundValuesNear(*measured, gaps.shortOnes.size() < 10'000 ? 0.05 : 0));
    for (const Duration candidate : candidates) {
        if (const auto grid = commonGrid(contacts, candidate, origin)) {
            return FoundStep{candidate, grid};
        }
        progress.checkpoint();
    }
    return FoundStep{step};
}

} // namespace contactscope
