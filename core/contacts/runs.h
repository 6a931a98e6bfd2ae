#pragma once

#include "core/contacts/timeline.h"
#include <ranges>

namespace contactscope {

/// One pair's contacts, a step apart.
struct Run {
    Duration start;
    Pair pair;
    std::uint32_t contacts;
};

/// The contacts of runs that come in order of their starts, all on one grid. The result is not
/// tidy.
template <std::ranges::random_access_range Runs>
[[nodiscard]] Timeline timelineOfRuns(const Runs& runs, Duration step, const Progress& progress)
{
    std::size_t total = 0;
    std::size_t longest = 0;
    for (const Run& run : runs) {
        total += run.contacts;
        longest = std::max<std::size_t>(longest, run.contacts);
    }
    // Room for one snapshot a step, unless the contacts are fewer than that.

    const std::size_t steps =
        runs.empty() ? 0 : (runs.back().start - runs.front().start) / step + longest;
    Timeline timeline;
    timeline.reserve(std::min(steps, total), total);
    // The runs that are under way, and how many contacts each has left.
    std::vector<Pair> open;
    std::vector<std::uint32_t> left;
    Pacer pacer(progress, total);
    Duration now{0};
    for (auto next = runs.begin(); next != runs.end() || !open.empty();) {
        now = open.empty() ? (*next).start : now + std::min(step, unlimited - now);
        for (; next != runs.end() && (*next).start == now; ++next) {
            const Run run = *next;
            open.push_back(run.pair);
            left.push_back(run.contacts);
        }
        timeline.pairs.items.append_range(open);
        timeline.closeSnapshot(now);
        pacer.advance(open.size());
        std::size_t kept = 0;
        for (std::size_t i = 0; i < open.size(); ++i) {
            open[kept] = open[i];
            left[kept] = left[i] - 1;
            kept += static_cast<std::size_t>(left[kept] > 0);
        }
        open.resize(kept);
        left.resize(kept);
    }
    return timeline;
}

} // namespace contactscope
