#pragma once

#include "core/base/parallel.h"

#include <atomic>
#include <chrono>
#include <functional>
#include <map>
#include <mutex>
#include <ranges>
#include <utility>
#include <vector>

namespace contactscope {

/// Many independent runs whose results add up: shuffles, seeds, resamples or outbreaks.
template <typename Sum>
struct Ensemble {
    using Work = std::move_only_function<Sum(const Progress&)>;

    /// A part is one run, or a batch of runs that are too short to hand out one by one.
    std::size_t parts = 0;
    /// Makes what a part needs, such as a shuffled network, and returns the work that is left.
    std::function<Work(std::size_t part, const Progress&)> prepare;
    /// Adds a part's sum to that of the parts before it, which starts as `Sum{}`.
    std::function<void(Sum& total, Sum part)> merge;
    /// For work that needs much memory: one part runs at a time, while the next is prepared.
    bool oneAtATime = false;
    std::chrono::milliseconds publishEvery{150};

    /// Parts are merged in order, so that the total does not depend on the number of threads.
    /// `publish`, if there is one, sees the total of the first parts now and then, and never on two
    /// threads at once.
    [[nodiscard]] Sum run(const Progress& progress,
                          const std::function<void(const Sum&)>& publish = {}) const
    {
        using SteadyClock = std::chrono::steady_clock;
        Sum total{};
        std::size_t merged = 0;
        std::map<std::size_t, Sum> finishedEarly;
        SteadyClock::time_point nextPublication = SteadyClock::now() + publishEvery;
        std::mutex mutex;
        const Progress inner = progress.cancelOnly();
        const auto finish = [&](std::size_t part, Work work) {
            Sum sum = std::exchange(work, nullptr)(inner);
            const std::scoped_lock lock(mutex);
            finishedEarly.emplace(part, std::move(sum));
            const std::size_t before = merged;
            while (auto next = finishedEarly.extract(merged)) {
                merge(total, std::move(next.mapped()));
                ++merged;
            }
            if (publish && merged > before && merged < parts
                && SteadyClock::now() >= nextPublication) {
                publish(total);
                nextPublication = SteadyClock::now() + publishEvery;
            }
        };

        if (!oneAtATime) {
            // Parts are taken in order, whichever thread asks, so that few wait to be merged.
            std::atomic<std::size_t> taken = 0;
            parallelFor(parts, progress, [&](std::size_t) {
                const std::size_t part = taken++;
                finish(part, prepare(part, inner));
            });
            return total;
        }
        Work next = parts > 0 ? prepare(0, inner) : nullptr;
        for (std::size_t part = 0; part < parts; ++part) {
            Work current = std::exchange(next, nullptr);
            parallelFor(part + 1 < parts ? 2 : 1, {}, [&](std::size_t task) {
                if (task == 0) {
                    finish(part, std::move(current));
                } else {
                    next = prepare(part + 1, inner);
                }
            });
            progress.checkpoint(part + 1, parts);
        }
        return total;
    }
};

/// The merge for an ensemble that keeps every run's result.
template <typename Result>
void appendResults(std::vector<Result>& all, std::vector<Result> more)
{
    all.append_range(more | std::views::as_rvalue);
}

} // namespace contactscope
