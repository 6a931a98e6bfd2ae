#include "core/io/intervals.h"

#include "core/base/text.h"
#include "core/io/limits.h"

#include <fmt/format.h>

#include <deque>

namespace contactscope {
namespace {

struct Interval {
    Duration start;
    Pair pair;
    Duration end;
    RowPlace place;
};

std::vector<Interval> intervalsOf(const std::vector<PlacedBatch>& batches)
{
    std::vector<Interval> intervals;
    for (const PlacedBatch& placed : batches) {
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

/// Sorts the intervals by start, drops the repeated ones, and tallies those and the mirrored.
void accountForIntervals(std::vector<Interval>& intervals, RowAccount& rows)
{
    const auto mutualKey = [](const Interval& i) {
        return std::tuple{i.start, i.pair.ascending(), i.end};
    };
    std::ranges::sort(intervals, {},
                      [&](const Interval& i) { return std::tuple{mutualKey(i), i.pair, i.place}; });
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
            fmt::format("{}: at a resolution of {} the intervals would give {} contacts; the "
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
        timeline.closeStep(now);
    }
    return timeline;
}

} // namespace

Timeline expandIntervals(const std::string& name, const std::vector<PlacedBatch>& batches,
                         std::optional<Duration>& resolution, RowAccount& rows,
                         const Progress& progress)
{
    std::vector<Interval> intervals = intervalsOf(batches);
    accountForIntervals(intervals, rows);
    std::int64_t common = 0;
    for (const Interval& interval : intervals) {
        common = std::gcd(std::gcd(common, interval.start.count()), interval.end.count());
    }
    resolution = resolution.value_or(common > 0 ? Duration{common} : oneSecond);
    return expand(name, intervals, *resolution, progress);
}

} // namespace contactscope
