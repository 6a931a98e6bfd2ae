#include "core/contacts/timeline.h"

#include "core/base/parallel.h"

#include <hwy/contrib/sort/vqsort.h>

#include <algorithm>
#include <atomic>

namespace contactscope {

void sortPairs(std::span<Pair> pairs)
{
    if (std::ranges::is_sorted(pairs, {}, &Pair::key)) {
        return;
    }
    if (pairs.size() < 24) {
        std::ranges::sort(pairs, {}, &Pair::key);
        return;
    }
    thread_local const hwy::Sorter vectorSort;
    std::vector<std::uint64_t> keys(pairs.size());
    std::ranges::transform(pairs, keys.begin(), &Pair::key);
    vectorSort(keys.data(), keys.size(), hwy::SortAscending{});
    std::ranges::transform(keys, pairs.begin(), Pair::ofKey);
}

void sortDistinctPairs(std::vector<Pair>& pairs)
{
    sortPairs(pairs);
    pairs.erase(std::ranges::unique(pairs).begin(), pairs.end());
}

std::size_t Timeline::snapshotsBefore(Duration time) const
{
    return static_cast<std::size_t>(std::ranges::lower_bound(times, time) - times.begin());
}

std::size_t Timeline::snapshotsUpTo(Duration time) const
{
    return static_cast<std::size_t>(std::ranges::upper_bound(times, time) - times.begin());
}

std::vector<Period> Timeline::periods(std::size_t count) const
{
    std::vector<Period> all;
    for (std::size_t i = 0; i < count; ++i) {
        const Period period{pairs.firstFrom(size() * i / count),
                            pairs.firstFrom(size() * (i + 1) / count)};
        if (period.first < period.end) {
            all.push_back(period);
        }
    }
    return all;
}

void Timeline::reserve(std::size_t snapshotCount, std::size_t pairCount)
{
    times.edit().reserve(snapshotCount);
    pairs.offsets.reserve(snapshotCount + 1);
    pairs.items.reserve(pairCount);
}

void Timeline::closeSnapshot(Duration time)
{
    if (size() > pairs.offsets.back()) {
        times.edit().push_back(time);
        pairs.offsets.push_back(static_cast<std::uint32_t>(size()));
    }
}

void Timeline::tidy(const Progress& progress, const std::function<void(Duration, Pair)>& onRepeat)
{
    std::atomic<bool> anyRepeat = false;
    // Cut by pairs, not by snapshots, so that the pieces cost about the same.
    parallelRanges(size(), 1U << 15U, progress, [&](std::size_t begin, std::size_t end) {
        const Period piece{pairs.firstFrom(begin), pairs.firstFrom(end)};
        for (std::size_t snapshot = piece.first; snapshot < piece.end; ++snapshot) {
            const std::span<Pair> group(pairs.items.data() + pairs.offsets[snapshot],
                                        pairs[snapshot].size());
            if (group.size() > 1) {
                sortPairs(group);
                if (std::ranges::adjacent_find(group) != group.end()) {
                    anyRepeat.store(true, std::memory_order_relaxed);
                }
            }
        }
    });
    if (!anyRepeat) {
        return;
    }
    std::uint32_t kept = 0;
    std::uint32_t read = 0;
    for (std::size_t snapshot = 0; snapshot < snapshots(); ++snapshot) {
        for (; read < pairs.offsets[snapshot + 1]; ++read) {
            const Pair pair = pairs.items[read];
            if (kept == pairs.offsets[snapshot] || pairs.items[kept - 1] != pair) {
                pairs.items[kept++] = pair;
            } else if (onRepeat) {
                onRepeat(times[snapshot], pair);
            }
        }
        pairs.offsets[snapshot + 1] = kept;
    }
    pairs.items.resize(kept);
}

} // namespace contactscope
