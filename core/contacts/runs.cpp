#include "core/contacts/runs.h"

namespace contactscope {

Timeline timelineOfRuns(std::span<const Run> runs, Duration step, const Progress& progress)
{
    std::size_t total = 0;
    for (const Run& run : runs) {
        total += run.contacts;
    }
    // Room for one snapshot a step, unless the contacts are fewer than that.
    const std::size_t longest =
        runs.empty() ? 0 : std::ranges::max(runs, {}, &Run::contacts).contacts;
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
        now = open.empty() ? next->start : now + std::min(step, unlimited - now);
        for (; next != runs.end() && next->start == now; ++next) {
            open.push_back(next->pair);
            left.push_back(next->contacts);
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
