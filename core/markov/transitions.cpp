#include "core/markov/transitions.h"

#include "core/base/parallel.h"
#include "core/markov/layers.h"

#include <boost/sort/pdqsort/pdqsort.hpp>
#include <oneapi/tbb/enumerable_thread_specific.h>

#include <cmath>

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
        if (link.gain < m_leastGain) {
            return;
        }
        link.firstPerson = people.size();
        links.push_back(link);
        people.append_range(itsPeople);
        if (links.size() > m_wanted + m_wanted / 2) {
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

} // namespace

HigherOrderNetwork higherOrderNetwork(const ContactNetwork& network, Duration delta,
                                      std::size_t order, std::size_t mostListed,
                                      const Progress& progress)
{
    tbb::enumerable_thread_specific<BestLinks> perThread(order, mostListed);
    std::vector<OrderFit> fits;
    {
        const PathForest forest(network, delta, progress.slice(0, 0.25));
        const FirstOrderModel model(forest, progress.slice(0.25, 0.35));
        fits =
            fitOrders(forest, order, progress.slice(0.35, 0.8),
                      [&](std::span<const PersonId> people, double count, double historyCount) {
                          if (people.size() == order + 1) {
                              const double probability = count / historyCount;
                              const double firstOrder =
                                  model.chanceOf(people[order - 1], people[order]);
                              perThread.local().offer({count * std::log(probability / firstOrder),
                                                       count, probability, firstOrder, 0},
                                                      people);
                          }
                      });
    }
    const Progress sorting = progress.slice(0.8, 1);
    Pacer pacer(sorting, 24 * std::min<std::size_t>(mostListed, fits.back().transitions));
    BestLinks& best = perThread.local();
    for (const BestLinks& other : perThread) {
        if (&other != &best) {
            best.absorb(other, pacer);
        }
    }
    best.finish(pacer);
    return {order == 1 ? network.personCount() : fits[order - 2].transitions,
            fits.back().transitions, std::move(best.links), std::move(best.people)};
}

} // namespace contactscope
