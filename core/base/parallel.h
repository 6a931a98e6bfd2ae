#pragma once

#include "core/base/progress.h"

#include <cstddef>
#include <functional>

namespace contactscope {

/// Calls `work(i)` for every i below `count`, on all cores and in no set order.
void parallelFor(std::size_t count, const Progress& progress,
                 const std::function<void(std::size_t)>& work);

/// Calls `work(begin, end)` on pieces of [0, count) that hold at most `grain` items.
void parallelRanges(std::size_t count, std::size_t grain, const Progress& progress,
                    const std::function<void(std::size_t, std::size_t)>& work);

/// How many threads may compute at once.
[[nodiscard]] std::size_t coreCount();

/// Caps the cores that the whole process computes on.
void limitThreads(std::size_t threads);

/// Caps them at the processor quota of a container or batch job. If the process is pinned to some
/// cores, that is respected without this call.
void limitThreadsToQuota();

} // namespace contactscope
