#include "core/markov/transitions.h"

#include "core/base/parallel.h"

#include <boost/sort/pdqsort/pdqsort.hpp>
#include <oneapi/tbb/enumerable_thread_specific.h>

#include "core/base/random.h"
#include "core/markov/order_test.h"
#include <cmath>
#include <ranges>
#include <unordered_map>

namespace contactscope {
namespace {

class FirstOrderModel {
public:
    FirstOrderModel(const PathForest& forest, const Progress& progress)
        : m_lists(forest.departures.size())
    {
        // Each person's list is filled by one thread.
        (void)fitOrders(forest, 1, progress,
                        [&](std::span<const PersonId> people, double count, double historyCount) {
                            m_lists[people[0]].emplace_back(people[1], count / historyCount);
                        });
        parallelRanges(m_lists.size(), 1024, progress.cancelOnly(),
                       [&](std::size_t begin, std::size_t end) {
                           for (std::size_t person = begin; person < end; ++person) {
                               std::ranges::sort(m_lists[person]);
                           }
                       });
    }

    [[nodiscard]] double chanceOf(PersonId from, PersonId to) const
    {
        return std::ranges::lower_bound(m_lists[from], to, {}, &std::pair<PersonId, double>::first)
            ->second;
    }

private:
    std::vector<std::vector<std::pair<PersonId, double>>> m_lists;
};

/// The links that gain the most of those it is offered. It holds at most half as many again.
class BestLinks {
public:
    BestLinks(std::size_t order, std::size_t wanted) : m_width(order + 1), m_wanted(wanted) {}

    void offer(Transition link, std::span<const PersonId> itsPeople)
    {
        ++offered;
        if (link.gain < m_leastGain) {
            return;
        }
        link.firstPerson = people.size();
        links.push_back(link);
        people.append_range(itsPeople);
        if (links.size() > m_wanted && links.size() - m_wanted > m_wanted / 2) {
            trim();
        }
    }

    void absorb(const BestLinks& other, Pacer& pacer)
    {
        for (const Transition& link : other.links) {
            offer(link, other.peopleOf(link));
            pacer.advance();
        }
    }

    /// Leaves only the wanted ones, in order.
    void finish(Pacer& pacer)
    {
        trim();
        boost::sort::pdqsort(links.begin(), links.end(),
                             [&](const Transition& a, const Transition& b) {
                                 pacer.advance();
                                 return before(a, b);
                             });
    }

    std::vector<Transition> links;
    std::uint64_t offered = 0;
    std::vector<PersonId> people;

private:
    [[nodiscard]] std::span<const PersonId> peopleOf(const Transition& link) const
    {
        return std::span(people).subspan(link.firstPerson, m_width);
    }

    [[nodiscard]] bool before(const Transition& a, const Transition& b) const
    {
        if (a.gain != b.gain || a.count != b.count) {
            return std::pair{a.gain, a.count} > std::pair{b.gain, b.count};
        }
        return std::ranges::lexicographical_compare(peopleOf(a), peopleOf(b));
    }

    void trim()
    {
        if (links.size() <= m_wanted) {
            return;
        }
        std::ranges::nth_element(
            links, links.begin() + static_cast<std::ptrdiff_t>(m_wanted),
            [this](const Transition& a, const Transition& b) { return before(a, b); });
        m_leastGain = links[m_wanted].gain;
        links.resize(m_wanted);
        std::vector<PersonId> kept;
        kept.reserve(people.size());
        for (Transition& link : links) {
            const std::span<const PersonId> own = peopleOf(link);
            link.firstPerson = kept.size();
            kept.append_range(own);
        }
        people = std::move(kept);
    }

    std::size_t m_width;
    std::size_t m_wanted;
    double m_leastGain = -std::numeric_limits<double>::infinity();
};

bool hasReturn(std::span<const PersonId> people)
{
    return std::ranges::any_of(people | std::views::adjacent<3>, [](const auto& three) {
        return std::get<0>(three) == std::get<2>(three);
    });
}

/// Calls `visit(link, people)` for each wanted link, on all cores. Returns only the numbers of
/// nodes and links.
template <typename Visit>
HigherOrderNetwork visitLinks(const PathForest& forest, const TransitionQuery& query,
                              const Progress& progress, const Visit& visit)
{
    const std::size_t order = query.order;
    const FirstOrderModel model(forest, progress.slice(0, 0.2));
    const std::vector<OrderFit> fits =
        fitOrders(forest, order, progress.slice(0.2, 1),
                  [&](std::span<const PersonId> people, double count, double historyCount) {
                      if (people.size() == order + 1 && (query.withReturns || !hasReturn(people))) {
                          const double probability = count / historyCount;
                          const double firstOrder =
                              model.chanceOf(people[order - 1], people[order]);

                          visit(Transition{count * std::log(probability / firstOrder), count,
                                           probability, firstOrder, 0},
                                people);
                      }
                  });
    return {order == 1 ? forest.departures.size() : fits[order - 2].transitions,
            fits.back().transitions,
            0,
            {},
            {}};
}

void listIn(HigherOrderNetwork& network, BestLinks& best, Pacer& pacer)
{
    best.finish(pacer);
    network.listed = std::move(best.links);
    network.people = std::move(best.people);
}

/// In fixed point, so that a sum does not depend on which thread took which link.
struct LinkSums {
    static constexpr double scale = 0x1p28;

    void add(const Transition& link)
    {
        gain += std::llround(link.gain * scale);
        count += static_cast<std::int64_t>(link.count);
        probability += std::llround(link.count * link.probability * scale);
        firstOrder += std::llround(link.count * link.firstOrder * scale);
    }

    void add(const LinkSums& other)
    {
        gain += other.gain;
        count += other.count;
        probability += other.probability;
        firstOrder += other.firstOrder;
    }

    [[nodiscard]] Transition link() const
    {
        const auto paths = static_cast<double>(count);
        return {static_cast<double>(gain) / scale, paths,
                static_cast<double>(probability) / scale / paths,
                static_cast<double>(firstOrder) / scale / paths, 0};
    }

    std::int64_t gain = 0;
    std::int64_t count = 0;
    std::int64_t probability = 0;
    std::int64_t firstOrder = 0;
};

} // namespace

HigherOrderNetwork higherOrderNetwork(const PathForest& forest, const TransitionQuery& query,
                                      const Progress& progress)
{
    tbb::enumerable_thread_specific<BestLinks> perThread(query.order, query.mostListed);
    HigherOrderNetwork network =
        visitLinks(forest, query, progress.slice(0, 0.75),
                   [&](const Transition& link, std::span<const PersonId> people) {
                       perThread.local().offer(link, people);
                   });
    for (const BestLinks& own : perThread) {
        network.eligible += own.offered;
    }
    const Progress sorting = progress.slice(0.75, 1);
    Pacer pacer(sorting, 24 * std::min<std::size_t>(query.mostListed, network.eligible));
    BestLinks& best = perThread.local();
    for (const BestLinks& other : perThread) {
        if (&other != &best) {
            best.absorb(other, pacer);
        }
    }
    listIn(network, best, pacer);
    return network;
}

HigherOrderNetwork higherOrderNetworkOfGroups(const PathForest& forest,
                                              const TransitionQuery& query,
                                              std::span<const std::uint32_t> groupOf,
                                              const Progress& progress)
{
    using Sequence = std::array<std::uint32_t, highestOrder + 1>;
    using Hash = decltype([](const Sequence& groups) {
        return std::ranges::fold_left(
            groups, std::uint64_t{0},
            [](std::uint64_t hash, std::uint32_t group) { return scramble(hash + group); });
    });
    using Sums = std::unordered_map<Sequence, LinkSums, Hash>;
    tbb::enumerable_thread_specific<Sums> perThread;
    HigherOrderNetwork network = visitLinks(
        forest, query, progress, [&](const Transition& link, std::span<const PersonId> people) {
            Sequence groups{};
            std::ranges::transform(people, groups.begin(),
                                   [&](PersonId person) { return groupOf[person]; });
            perThread.local()[groups].add(link);
        });
    Sums all;
    for (const Sums& own : perThread) {
        for (const auto& [groups, sums] : own) {
            all[groups].add(sums);
        }
    }
    network.eligible = all.size();
    BestLinks best(query.order, query.mostListed);
    const Progress sorting = progress.cancelOnly();
    Pacer pacer(sorting, 1);
    for (const auto& [groups, sums] : all) {
        best.offer(sums.link(), std::span(groups).first(query.order + 1));
        pacer.advance();
    }
    listIn(network, best, pacer);
    return network;
}

} // namespace contactscope
