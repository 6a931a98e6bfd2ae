#include "core/import/rows/intervals.h"

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/files/limits.h"

#include <boost/sort/pdqsort/pdqsort.hpp>

#include <bit>
#include <deque>
#include <format>

namespace contactscope {
namespace {

struct Interval {
    Duration start;
    Pair pair;
    Duration end;
    RowPlace place;
};

std::vector<Interval> intervalsOf(const std::vector<PlacedBatch>& batches, const Progress& progress)
{
    std::vector<Interval> intervals;
    intervals.reserve(std::transform_reduce(
        batches.begin(), batches.end(), std::size_t{0}, std::plus{},
        [](const PlacedBatch& placed) { return placed.batch->pairs.size(); }));
    for (const PlacedBatch& placed : batches) {
        progress.checkpoint();
        const RowBatch& batch = *placed.batch;
        forEachRun(batch, [&](Duration time, std::size_t first, std::size_t count) {
            for (std::size_t row = first; row < first + count; ++row) {
                intervals.push_back({time, batch.pairs[row],
                                     batch.ends.empty() ? time : batch.ends[row],
                                     placed.placeOf(row)});
            }
        });
    }
    return intervals;
}

/// Puts repeats and mirror images side by side. Most files are already in order of their starts.
void sortIntervals(std::vector<Interval>& intervals, const Progress& progress)
{
    if (!std::ranges::is_sorted(intervals, {}, &Interval::start)) {
        Pacer pacer(progress, intervals.size() * std::bit_width(intervals.size()));
        boost::sort::pdqsort(intervals.begin(), intervals.end(),
                             [&](const Interval& a, const Interval& b) {
                                 pacer.advance();
                                 return a.start < b.start;
                             });
    }
    std::vector<std::span<Interval>> sameStart;
    for (auto first = intervals.begin(); first != intervals.end();) {
        const auto end = std::find_if(first, intervals.end(),
                                      [&](const Interval& i) { return i.start != first->start; });
        if (end - first > 1) {
            sameStart.emplace_back(first, end);
        }
        first = end;
    }
    const Progress inner = progress.cancelOnly();
    parallelRanges(
        sameStart.size(), sameStart.size() / 256 + 1, inner,
        [&](std::size_t begin, std::size_t end) {
            Pacer pacer(inner, 1);
            const auto before = [&](const Interval& a, const Interval& b) {
                pacer.advance();
                const Pair left = a.pair.ascending();
                const Pair right = b.pair.ascending();
                return left != right
                           ? left < right
                           : std::tie(a.end, a.pair, a.place) < std::tie(b.end, b.pair, b.place);
            };
            for (const std::span<Interval> run : std::span(sameStart).subspan(begin, end - begin)) {
                boost::sort::pdqsort(run.begin(), run.end(), before);
            }
        });
}

/// Drops the repeated ones of the sorted intervals, and tallies those and the mirrored.
void accountForIntervals(std::vector<Interval>& intervals, RowAccount& rows)
{
    const auto mutualKey = [](const Interval& i) {
        return std::tuple{i.start, i.pair.ascending(), i.end};
    };
    std::size_t kept = 0;
    for (const Interval interval : intervals) {
        if (kept > 0 && mutualKey(intervals[kept - 1]) == mutualKey(interval)) {
            if (intervals[kept - 1].pair == interval.pair) {
                rows[Omission::Repeat].add(interval.place);
                continue;
            }
            rows[Omission::Mirrored].add(std::max(interval.place, intervals[kept - 1].place));
        }
        intervals[kept++] = interval;
    }
    intervals.resize(kept);
}

Timeline expand(const std::string& name, const std::vector<Interval>& intervals, Duration step,
                const Progress& progress)
{
    double total = 0;
    for (const Interval& interval : intervals) {
        total += static_cast<double>(
            std::max<std::int64_t>(1, (interval.end - interval.start - Duration{1}) / step + 1));
    }
    if (total > limits::contacts) {
        throw AmbiguousInput(
            std::format("{}: at a resolution of {} the intervals would give {} contacts; the "
                        "limit is {}. Give a coarser one, such as --resolution 20s.",
                        printable(name), describe(step), describeCount(total),
                        describeCount(limits::contacts)));
    }
    // All open intervals advance by the same step, so a queue keeps them in time order.
    Timeline timeline;
    timeline.pairs.items.reserve(static_cast<std::size_t>(total));
    std::deque<Interval> open;
    Pacer pacer(progress, static_cast<std::size_t>(total));
    for (auto next = intervals.begin(); next != intervals.end() || !open.empty();) {
        const Duration now = std::min(next == intervals.end() ? unlimited : next->start,
                                      open.empty() ? unlimited : open.front().start);
        for (; next != intervals.end() && next->start == now; ++next) {
            open.push_front(*next);
        }
        for (; !open.empty() && open.front().start == now; open.pop_front()) {
            Interval interval = open.front();
            timeline.pairs.items.push_back(interval.pair);
            if (interval.end - now > step) {
                interval.start += step;
                open.push_back(interval);
            }
            pacer.advance();
        }
        timeline.closeSnapshot(now);
    }
    return timeline;
}

} // namespace

Timeline expandIntervals(const std::string& name, const std::vector<PlacedBatch>& batches,
                         std::optional<Duration>& resolution, RowAccount& rows,
                         const Progress& progress)
{
    std::vector<Interval> intervals = intervalsOf(batches, progress);
    sortIntervals(intervals, progress.slice(0, 0.5));
    accountForIntervals(intervals, rows);
    std::int64_t common = 0;
    for (const Interval& interval : intervals) {
        for (const Duration time : {interval.start, interval.end}) {
            if (common == 0 || time.count() % common != 0) {
                common = std::gcd(common, time.count());
            }
        }
    }
    resolution = resolution.value_or(common > 0 ? Duration{common} : oneSecond);
    return expand(name, intervals, *resolution, progress.slice(0.5, 1));
}

} // namespace contactscope
