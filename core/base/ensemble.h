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
    /// The total is also published as soon as it has this many parts.
    std::size_t enoughToPublish = 0;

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
                && (SteadyClock::now() >= nextPublication
                    || (before < enoughToPublish && merged >= enoughToPublish))) {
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

struct Batching {
    /// No batch of runs is cut in two.
    std::size_t size = 1;
    /// So many runs are known to take no long time on one core.
    std::size_t quickRuns = 1;
};

/// Runs whose cost is not known beforehand, in stages that grow until one takes a moment.
/// `sumOf(first, end, progress)` makes those runs. `Sum::add` must be exact, so that the stages
/// have no effect on the total. `publish` sees the total after the first thousand runs, or sooner
/// if they are slow, and then after each stage.
template <typename Sum, typename SumOf>
[[nodiscard]] Sum sumInStages(std::size_t runs, Batching batching, const SumOf& sumOf,
                              const Progress& progress,
                              const std::function<void(const Sum&)>& publish = {})
{
    using SteadyClock = std::chrono::steady_clock;
    constexpr std::chrono::duration<double> moment = std::chrono::milliseconds(150);
    constexpr std::size_t firstShown = 1000;
    constexpr std::size_t largestStage = 1U << 21U;
    const std::size_t batch = batching.size;
    Sum total{};
    bool isShown = false;
    SteadyClock::time_point shownAt = SteadyClock::now();
    const auto batchesIn = [batch](std::size_t count) { return (count + batch - 1) / batch; };
    for (std::size_t done = 0, stage = std::min(batching.quickRuns * coreCount(), firstShown);
         done < runs;) {
        const SteadyClock::time_point began = SteadyClock::now();
        const std::size_t batches =
            std::min(std::max(batchesIn(stage), coreCount()), batchesIn(runs - done));
        stage = std::min(batches * batch, runs - done);
        const std::size_t parts =
            std::min(batches, std::clamp(stage / 64, coreCount(), 4 * coreCount()));
        const auto startOf = [&](std::size_t part) {
            return std::min(runs, done + batches * part / parts * batch);
        };
        const auto prepare = [&](std::size_t part, const Progress&) {
            return [&, part](const Progress& inner) {
                return sumOf(startOf(part), startOf(part + 1), inner);
            };
        };
        const auto share = [&](std::size_t count) {
            return static_cast<double>(count) / static_cast<double>(runs);
        };
        total.add(
            Ensemble<Sum>{parts, prepare, [](Sum& sum, const Sum& part) { sum.add(part); }}.run(
                progress.slice(share(done), share(done + stage))));
        done += stage;
        const SteadyClock::time_point now = SteadyClock::now();
        if (publish && done < runs
            && (now - shownAt >= moment || (!isShown && done >= firstShown))) {
            publish(total);
            isShown = true;
            shownAt = now;
        }
        stage = std::min(largestStage,
                         static_cast<std::size_t>(static_cast<double>(stage)
                                                  * std::clamp(moment / (now - began), 1.0, 8.0)));
        stage = done < firstShown ? std::min(stage, firstShown - done) : stage;
    }
    return total;
}

} // namespace contactscope
