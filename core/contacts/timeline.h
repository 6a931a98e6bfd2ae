#pragma once

#include "core/base/copy_on_write.h"
#include "core/base/grouping.h"
#include "core/base/progress.h"
#include "core/contacts/people.h"
#include "core/time/duration.h"

#include <compare>
#include <functional>
#include <span>
#include <vector>

namespace contactscope {

struct Pair {
    PersonId source = 0;
    PersonId target = 0;

    /// Orders by source, then target, in one comparison.
    [[nodiscard]] std::uint64_t key() const { return (std::uint64_t{source} << 32U) | target; }
    [[nodiscard]] static Pair ofKey(std::uint64_t key)
    {
        return {static_cast<PersonId>(key >> 32U), static_cast<PersonId>(key)};
    }
    [[nodiscard]] Pair reversed() const { return {target, source}; }
    [[nodiscard]] Pair ascending() const
    {
        return {std::min(source, target), std::max(source, target)};
    }
    friend bool operator==(Pair, Pair) = default;
    friend std::strong_ordering operator<=>(Pair left, Pair right)
    {
        return left.key() <=> right.key();
    }
};

/// The snapshots [first, end).
struct Period {
    std::size_t first;
    std::size_t end;
};

/// Pairs grouped by timestamp. A snapshot is one such group, and is known by its position.
struct Timeline {
    /// Strictly ascending. A file's two readings share them.
    CopyOnWriteList<Duration> times;
    /// One group for each snapshot. After tidy(), none is empty and each is sorted with no repeats.
    Groups<Pair> pairs;

    [[nodiscard]] std::size_t snapshots() const { return times.size(); }
    [[nodiscard]] std::size_t size() const { return pairs.items.size(); }
    [[nodiscard]] std::size_t snapshotsBefore(Duration time) const;
    [[nodiscard]] std::size_t snapshotsUpTo(Duration time) const;
    [[nodiscard]] Period whole() const { return {0, snapshots()}; }
    /// The snapshots from `from` up to, but not including, `until`.
    [[nodiscard]] Period between(Duration from, Duration until) const
    {
        return {snapshotsBefore(from), snapshotsBefore(std::max(from, until))};
    }

    /// At most `count` periods that cover all snapshots, with about as many pairs in each.
    [[nodiscard]] std::vector<Period> periods(std::size_t count) const;

    void reserve(std::size_t snapshotCount, std::size_t pairCount);
    /// Ends the snapshot that holds the pairs appended since the last one, unless there are none.
    void closeSnapshot(Duration time);

    /// Sorts each snapshot and drops its repeats, each of which is shown to `onRepeat` in time
    /// order.
    void tidy(const Progress& progress = {},
              const std::function<void(Duration, Pair)>& onRepeat = {});
};

/// Sorts by source, then target.
void sortPairs(std::span<Pair> pairs);
/// The same, and drops the repeats.
void sortDistinctPairs(std::vector<Pair>& pairs);

} // namespace contactscope
