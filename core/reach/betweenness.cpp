#include "core/reach/betweenness.h"

#include "core/base/ensemble.h"
#include "core/base/estimate.h"
#include "core/contacts/workload.h"
#include "core/reach/components.h"

#include <oneapi/tbb/enumerable_thread_specific.h>

// Highway compiles the rest of this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/reach/betweenness.cpp"
#include <hwy/foreach_target.h> // NOLINT(misc-header-include-cycle)

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace contactscope::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// Brandes' two passes over the contacts of one component, with a source in each lane.
///
/// Forward, each person holds the fewest arcs by which they have been reached so far, and the
/// number of such paths. Every arc that adds to those is noted. Backward, each holds what one more
/// such path would be worth to the targets beyond. Nothing is subtracted, so huge counts lose no
/// digits.
template <std::size_t MostLanes>
class PathShares {
public:
    static constexpr hn::CappedTag<double, MostLanes> lanes{};
    static constexpr std::size_t width = hn::MaxLanes(lanes);

    void addShares(const LocalContacts& contacts, std::span<const PersonId> members,
                   std::span<const std::uint32_t> sources, bool mutual,
                   std::vector<TermSums>& shares, Pacer& pacer)
    {
        m_people.assign(members.size(), {});
        for (Person& person : m_people) {
            person.arcs.fill(unreached);
        }
        for (const auto [lane, source] : sources | std::views::enumerate) {
            m_people[source].arcs[lane] = 0;
            m_people[source].paths[lane] = 1;
        }
        forward(contacts, mutual, pacer);
        backward(pacer);
        for (std::size_t member = 0; member < members.size(); ++member) {
            const auto own = load(m_people[member].arcs);
            shares[members[member]].add({hn::GetLane(hn::SumOfLanes(lanes, own)),
                                         hn::GetLane(hn::SumOfLanes(lanes, hn::Mul(own, own)))});
        }
    }

private:
    using Row = std::array<double, width>;
    static constexpr double unreached = 0x1p60;

    /// Going backward, `arcs` sums the person's shares, and `paths` is the worth of a path to them.
    struct alignas(sizeof(Row)) Person {
        Row arcs;
        Row paths;
    };

    struct Step {
        Pair arc;
        /// As bits: the lanes in which the arc is on a shortest path so far, and those in which it
        /// is on a shorter one.
        std::array<std::uint8_t, 8> counts;
        std::array<std::uint8_t, 8> shortens;
    };

    static auto load(const Row& row) { return hn::LoadU(lanes, row.data()); }
    static void store(hn::Vec<decltype(lanes)> values, Row& row)
    {
        hn::StoreU(values, lanes, row.data());
    }

    void forward(const LocalContacts& contacts, bool mutual, Pacer& pacer)
    {
        const auto one = hn::Set(lanes, 1);
        m_snapshotEnds.assign(1, 0);
        std::size_t noted = 0;
        std::uint32_t next = 0;
        for (const LocalContacts::Snapshot now : contacts.snapshots) {
            const std::size_t first = noted;
            makeRoom(first, 2 * std::size_t{now.end - next});
            pacer.advance(now.end - next);
            const auto offer = [&](Pair arc) HWY_ATTR {
                const auto arcs = load(m_people[arc.source].arcs);
                m_steps[noted].arc = arc;
                store(load(m_people[arc.source].paths), m_pathsBefore[noted]);
                store(hn::Add(arcs, one), m_held[noted - first]);
                noted += hn::AllFalse(lanes, hn::Lt(arcs, load(m_people[arc.target].arcs))) ? 0 : 1;
            };
            for (; next < now.end; ++next) {
                offer(contacts.pairs[next]);
                if (mutual) {
                    offer(contacts.pairs[next].reversed());
                }
            }
            // Only now, since nothing is passed on within a timestamp.
            for (std::size_t i = first; i < noted; ++i) {
                Person& target = m_people[m_steps[i].arc.target];
                const auto offered = load(m_held[i - first]);
                const auto held = load(target.arcs);
                const auto shortens = hn::Lt(offered, held);
                const auto counts =
                    hn::And(hn::Le(offered, held), hn::Lt(offered, hn::Set(lanes, unreached)));
                const auto paths = load(m_pathsBefore[i]);
                store(hn::Min(offered, held), target.arcs);
                store(hn::Add(hn::IfThenZeroElse(shortens, load(target.paths)),
                              hn::IfThenElseZero(counts, paths)),
                      target.paths);
                // A path does not pass its own source.
                store(hn::IfThenZeroElse(hn::Eq(offered, one), paths), m_pathsBefore[i]);
                hn::StoreMaskBits(lanes, counts, m_steps[i].counts.data());
                hn::StoreMaskBits(lanes, shortens, m_steps[i].shortens.data());
            }
            if (noted > first) {
                m_snapshotEnds.push_back(noted);
            }
        }
    }

    void backward(Pacer& pacer)
    {
        for (Person& person : m_people) {
            store(hn::Div(hn::Set(lanes, 1), hn::Max(load(person.paths), hn::Set(lanes, 1))),
                  person.paths);
            person.arcs = {};
        }
        for (std::size_t snapshot = m_snapshotEnds.size() - 1; snapshot > 0; --snapshot) {
            const std::size_t first = m_snapshotEnds[snapshot - 1];
            const std::size_t end = m_snapshotEnds[snapshot];
            for (std::size_t i = end; i-- > first;) {
                Row& worth = m_people[m_steps[i].arc.target].paths;
                store(hn::IfThenElseZero(hn::LoadMaskBits(lanes, m_steps[i].counts.data()),
                                         load(worth)),
                      m_held[i - first]);
                // Before this arc the target was further away, and those paths lead to nothing that
                // is shortest.
                store(hn::IfThenZeroElse(hn::LoadMaskBits(lanes, m_steps[i].shortens.data()),
                                         load(worth)),
                      worth);
            }
            for (std::size_t i = first; i < end; ++i) {
                Person& source = m_people[m_steps[i].arc.source];
                const auto worth = load(m_held[i - first]);
                store(hn::Add(load(source.paths), worth), source.paths);
                store(hn::MulAdd(load(m_pathsBefore[i]), worth, load(source.arcs)), source.arcs);
            }
            pacer.advance(end - first);
        }
    }

    void makeRoom(std::size_t noted, std::size_t arcs)
    {
        if (m_steps.size() < noted + arcs) {
            m_steps.resize(noted + arcs + 4096);
            m_pathsBefore.resize(m_steps.size());
        }
        if (m_held.size() < arcs) {
            m_held.resize(arcs);
        }
    }

    std::vector<Person> m_people;
    std::vector<Step> m_steps;
    /// For each step, the paths to its source.
    std::vector<Row> m_pathsBefore;
    /// What the steps of one snapshot carry.
    std::vector<Row> m_held;
    std::vector<std::size_t> m_snapshotEnds;
};

template <std::size_t MostLanes>
std::vector<TermSums> betweennessWith(const ContactNetwork& network, SourceSample sample,
                                      const Progress& progress)
{
    const auto& components = network.index<Components>(progress.cancelOnly());
    const auto contacts = network.searchIndex<ComponentContacts>(progress.cancelOnly());
    const Groups<std::uint32_t> sources = sample.within(components);
    const std::vector<SourceBlock> blocks = sourceBlocks(sources, PathShares<MostLanes>::width);
    // The parts do not depend on the threads, so neither does the rounding of their sum.
    const std::size_t parts = std::min<std::size_t>(blocks.size(), 64);
    tbb::enumerable_thread_specific<PathShares<MostLanes>> searches;
    const auto prepare = [&](std::size_t part, const Progress&) {
        return [&, part](const Progress& inner) {
            std::vector<TermSums> shares(network.personCount());
            Pacer pacer(inner, SIZE_MAX);
            for (std::size_t i = blocks.size() * part / parts;
                 i < blocks.size() * (part + 1) / parts; ++i) {
                const std::uint32_t component = blocks[i].component;
                searches.local().addShares(
                    contacts->byComponent[component], components.members[component],
                    sources[component].subspan(blocks[i].first, blocks[i].count),
                    network.isMutual(), shares, pacer);
            }
            return shares;
        };
    };
    auto shares =
        Ensemble<std::vector<TermSums>>{parts, prepare, addTo<std::vector<TermSums>>}.run(progress);
    shares.resize(network.personCount());
    return shares;
}

std::vector<TermSums> betweennessOnTarget(const ContactNetwork& network, SourceSample sample,
                                          const Progress& progress)
{
    // Each noted arc takes a row, so a large network has narrow ones.
    return passesTakeTurns(network) ? betweennessWith<2>(network, sample, progress)
                                    : betweennessWith<8>(network, sample, progress);
}

} // namespace
} // namespace contactscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace contactscope {

HWY_EXPORT(betweennessOnTarget);

Betweenness::Betweenness(const ContactNetwork& network, const Progress& progress)
    : ofPerson(std::from_range, HWY_DYNAMIC_DISPATCH(betweennessOnTarget)(network, {}, progress)
                                    | std::views::transform(&TermSums::sum))
{
}

std::vector<Estimate> estimateBetweenness(const ContactNetwork& network, SourceSample sources,
                                          const Progress& progress)
{
    return sources.totals(HWY_DYNAMIC_DISPATCH(betweennessOnTarget)(network, sources, progress));
}

} // namespace contactscope
#endif
