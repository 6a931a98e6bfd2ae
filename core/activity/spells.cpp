#include "core/activity/spells.h"

#include "core/contacts/aggregated_graph.h"

#include <boost/sort/pdqsort/pdqsort.hpp>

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
        for (const std::int64_t value : m_large) {
            if (counts.empty() || counts.back().first != Duration{value}) {
                counts.emplace_back(value, 0);
            }
            ++counts.back().second;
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
    const Timeline& contacts = network.contacts();
    const auto& graph = network.index<AggregatedGraph>(progress.slice(0, 0.5));
    const Duration tick = network.gaps().least;
    struct OpenSpell {
        std::uint32_t lastStep = 0;
        std::uint32_t length = 0;
    };
    std::vector<OpenSpell> open(graph.edges.size());
    DurationTally durations(network.gaps().resolution);
    DurationTally gaps(network.gaps().resolution);
    const Progress scanning = progress.slice(0.5, 1);
    Pacer pacer(scanning, contacts.size());
    for (std::uint32_t step = 0; step < contacts.steps(); ++step) {
        for (auto i = contacts.pairs.offsets[step]; i < contacts.pairs.offsets[step + 1]; ++i) {
            OpenSpell& spell = open[graph.edgeOfContact[i]];
            const Duration silence = contacts.times[step] - contacts.times[spell.lastStep] - tick;
            if (spell.length > 0 && silence > Duration{0}) {
                durations.add(std::exchange(spell.length, 0) * tick);
                gaps.add(silence);
            }
            spell = {step, spell.length + 1};
        }
        pacer.advance(contacts.pairs[step].size());
    }
    for (const OpenSpell& spell : open) {
        durations.add(spell.length * tick);
    }
    return {durations.counts(), gaps.counts()};
}

} // namespace contactscope
