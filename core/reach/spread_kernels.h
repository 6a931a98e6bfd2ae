#pragma once

#include "core/base/progress.h"
#include "core/reach/components.h"
#include "core/time/duration.h"

#include "core/base/estimate.h"
#include <array>
#include <functional>
#include <span>

namespace contactscope {

/// One bit for each source of a block: a cache line, and one vector on the widest processors.
inline constexpr std::uint32_t sourcesPerBlock = 512;
using SourceBits = std::array<std::uint64_t, sourcesPerBlock / 64>;

/// Told of the sources that reach a member of the component for the first time at a snapshot.
using ArrivalListener =
    std::function<void(std::uint32_t snapshot, std::uint32_t member, const SourceBits& sources)>;

/// A search through one component's contacts, from some of its members.
struct Spread {
    const LocalContacts& contacts;
    std::span<const Duration> times;
    std::uint32_t memberCount;
    std::uint32_t component;
    std::span<const std::uint32_t> sources;
    bool mutual;
    Duration delta;
};

/// Adds to `newPairs[snapshot]` the pairs that the snapshot connects. Stops once all are connected.
/// Uses the widest vector instructions that the processor has.
void spreadSources(const Spread& spread, std::span<std::uint64_t> newPairs,
                   const ArrivalListener& listener, const Progress& progress);

inline constexpr std::uint32_t sourcesPerDistanceBlock = 128;

/// What searches for the shortest paths add up.
struct DistanceSums {
    /// For each source, a list whose entry l − 1 counts the pairs whose shortest path has l arcs.
    std::function<std::vector<double>&(std::uint32_t source)> pairsByLength;
    /// For each member of the component who is a source: 1 / l, summed over all whom they reach.
    std::span<double> closeness;
    /// Empty, or for each member: 1 / l from each source who reaches them, as a multiple of 1 /
    /// `one`.
    std::span<Tally> byTarget;
    static constexpr std::int64_t one = 1 << 30;
};

void measureDistances(const Spread& spread, const DistanceSums& sums, const Progress& progress);

} // namespace contactscope
