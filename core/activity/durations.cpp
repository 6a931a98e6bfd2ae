#include "core/activity/durations.h"

#include "core/contacts/aggregated_graph.h"
#include "core/contacts/encounters.h"

#include <boost/sort/pdqsort/pdqsort.hpp>

#include <ranges>

namespace contactscope {
namespace {

/// Counts multiples of the resolution. Nearly all are small enough to count in place.
class DurationTally {
public:
    explicit DurationTally(Duration resolution) : m_resolution(std::max(resolution, Duration{1})) {}

    void add(Duration value)
    {
        const auto multiple = static_cast<std::size_t>(value / m_resolution);
        if (multiple < m_small.size()) {
            ++m_small[multiple];
        } else {
            m_large.push_back(value.count());
        }
    }

    DurationCounts counts()
    {
        DurationCounts counts;
        for (std::size_t multiple = 0; multiple < m_small.size(); ++multiple) {
            if (m_small[multiple] > 0) {
                counts.emplace_back(static_cast<std::int64_t>(multiple) * m_resolution,
                                    m_small[multiple]);
            }
        }
        boost::sort::pdqsort(m_large.begin(), m_large.end());
        for (const auto equal : m_large | std::views::chunk_by(std::equal_to{})) {
            counts.emplace_back(equal.front(), equal.size());
        }
        return counts;
    }

private:
    Duration m_resolution;
    std::vector<std::uint32_t> m_small = std::vector<std::uint32_t>(1U << 16U);
    std::vector<std::int64_t> m_large;
};

} // namespace

std::optional<Duration> medianOf(const DurationCounts& counts)
{
    const std::uint64_t total =
        std::ranges::fold_left(counts | std::views::values, 0UZ, std::plus{});
    std::optional<Duration> lower;
    std::uint64_t upToHere = 0;
    for (const auto& [value, count] : counts) {
        upToHere += count;
        lower = !lower && 2 * upToHere >= total ? value : lower;
        if (2 * upToHere > total) {
            return *lower + (value - *lower) / 2;
        }
    }
    return std::nullopt;
}

EncounterDurations encounterDurations(const ContactNetwork& network, const Progress& progress)
{
    constexpr std::uint32_t never = UINT32_MAX;
    const auto encounters = network.searchIndex<Encounters>(progress.slice(0, 0.8));
    const Duration step = network.recording().step;
    const std::span<const Duration> times = network.contacts().times;
    std::vector<std::uint32_t> lastSnapshotOf(network.index<AggregatedGraph>().edges.size(), never);
    DurationTally durations(step);
    DurationTally gaps(Duration{std::gcd(step.count(), network.gaps().resolution.count())});
    const Progress counting = progress.slice(0.8, 1);
    Pacer pacer(counting, encounters->all.size());
    for (const Encounter& encounter : encounters->all) {
        durations.add(lengthOf(encounter, network));
        if (const auto before = std::exchange(lastSnapshotOf[encounter.edge], encounter.last);
            before != never) {
            gaps.add(times[encounter.first] - times[before] - step);
        }
        pacer.advance();
    }
    return {durations.counts(), gaps.counts()};
}

} // namespace contactscope
