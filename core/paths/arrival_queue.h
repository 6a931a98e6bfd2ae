#pragma once

#include "core/contacts/people.h"
#include "core/time/duration.h"

#include <boost/container/deque.hpp>

#include <deque>
#include <vector>

namespace contactscope {

/// What reached each person during the last δ, combined, for searches in which every arrival
/// matters. Unlike ArrivalWindow it cannot forget one person early. In return everyone shares one
/// queue of two stacks, so memory is read in order and nothing branches on the person.
/// `Row{}` must be neutral for `row.absorb(other)`. Amortised cost: O(1) per arrival.
template <typename Row>
class ArrivalQueue {
public:
    explicit ArrivalQueue(std::size_t people) : m_people(people) {}

    /// Forgets what arrived before `oldest`, and files what is added next under `time`.
    void moveOn(Duration oldest, Duration time)
    {
        while (!m_filings.empty() && m_filings.front().time < oldest) {
            m_filings.pop_front();
        }
        const std::size_t firstKept = m_filings.empty() ? m_end : m_filings.front().first;
        for (; m_first < std::min(firstKept, m_split); ++m_first, m_entries.pop_front()) {
            m_people[m_entries.front().receiver].older = m_entries.front().later;
        }
        if (firstKept > m_split) {
            turnOver(firstKept);
        }
        if (m_filings.empty() || m_filings.back().time != time) {
            m_filings.push_back({time, m_end});
        }
        m_firstOpen = std::max(m_split, m_filings.back().first);
    }

    void add(PersonId receiver, const Row& row)
    {
        Person& person = m_people[receiver];
        person.newer.absorb(row);
        if (person.afterLatest > m_firstOpen) {
            m_entries[person.afterLatest - 1 - m_first].row.absorb(row);
        } else {
            m_entries.emplace_back(row, &nothing, receiver);
            person.afterLatest = ++m_end;
        }
    }

    [[nodiscard]] bool holdsAny(PersonId person) const
    {
        return m_people[person].afterLatest > m_first;
    }

    [[nodiscard]] Row total(PersonId person) const
    {
        Row sum = m_people[person].newer;
        sum.absorb(*m_people[person].older);
        return sum;
    }

    void prefetch(PersonId person) const
    {
        __builtin_prefetch(&m_people[person].newer);
        __builtin_prefetch(&m_people[person].afterLatest);
    }

private:
    static constexpr Row nothing{};

    /// In an entry before m_split, the row is combined with the receiver's later entries up to
    /// m_split.
    struct Entry {
        Row row;
        const Row* later;
        PersonId receiver;
    };

    struct Person {
        /// Their entries from m_split on, combined, and the first of those before it.
        Row newer{};
        const Row* older = &nothing;
        std::size_t afterLatest = 0;
    };

    /// Where the entries of one time begin.
    struct Filing {
        Duration time;
        std::size_t first;
    };

    void turnOver(std::size_t firstKept)
    {
        for (; m_first < firstKept; ++m_first, m_entries.pop_front()) {
            m_people[m_entries.front().receiver].newer = Row{};
        }
        for (auto entry = m_entries.rbegin(); entry != m_entries.rend(); ++entry) {
            Person& person = m_people[entry->receiver];
            person.newer = Row{};
            entry->later = std::exchange(person.older, &entry->row);
            entry->row.absorb(*entry->later);
        }
        m_split = m_end;
    }

    std::vector<Person> m_people;
    boost::container::deque<
        Entry, void, boost::container::deque_options<boost::container::block_size<256>>::type>
        m_entries;
    std::deque<Filing> m_filings;
    /// Entries are numbered from the first that was ever added.
    std::size_t m_first = 0;
    std::size_t m_split = 0;
    std::size_t m_firstOpen = 0;
    std::size_t m_end = 0;
};

} // namespace contactscope
