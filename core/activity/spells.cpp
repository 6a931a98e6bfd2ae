#include "core/activity/spells.h"

#include "core/contacts/spell_walk.h"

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

SpellStatistics spellStatistics(const ContactNetwork& network, const Progress& progress)
{
    const Duration tick = network.gaps().least;
    std::vector<std::uint32_t> openLengths(
        network.index<AggregatedGraph>(progress.slice(0, 0.5)).edges.size());
    DurationTally durations(network.gaps().resolution);
    DurationTally gaps(network.gaps().resolution);
    walkSpells(network, progress.slice(0.5, 1),
               [&](std::uint32_t /*contact*/, std::uint32_t edge, std::optional<Duration> silence) {
                   if (silence > Duration{0}) {
                       durations.add(std::exchange(openLengths[edge], 0) * tick);
                       gaps.add(*silence);
                   }
                   ++openLengths[edge];
               });
    for (const std::uint32_t length : openLengths) {
        durations.add(length * tick);
    }
    return {durations.counts(), gaps.counts()};
}

} // namespace contactscope
