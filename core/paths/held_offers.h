#pragma once

#include "core/contacts/people.h"

#include <utility>
#include <vector>

namespace contactscope {

/// What the arcs of one timestamp carry. It is held back until all of them have been read, because
/// nothing is passed on within a timestamp. However many arcs there are, it takes only a few rows
/// for each person.
template <typename Row>
class HeldOffers {
public:
    explicit HeldOffers(std::size_t people) : m_people(people) {}

    /// Where to write the next offer.
    [[nodiscard]] Row& draft() { return m_rows[m_count]; }

    void keepDraft(PersonId receiver, bool worthKeeping = true)
    {
        m_receivers[m_count] = receiver;
        m_count += worthKeeping ? 1 : 0;
        if (m_count == m_receivers.size()) [[unlikely]] {
            makeRoom();
        }
    }

    /// Calls `take(receiver, row)` for all that is held, and forgets it.
    template <typename Take>
    void release(const Take& take)
    {
        for (std::size_t i = 0, count = std::exchange(m_count, 0); i < count; ++i) {
            take(m_receivers[i], m_rows[i]);
        }
    }

private:
    void makeRoom()
    {
        if (m_count < 2 * m_people) {
            m_rows.resize(2 * m_count);
            m_receivers.resize(2 * m_count);
            return;
        }
        std::vector<std::uint32_t> placeOf(m_people, UINT32_MAX);
        release([&](PersonId receiver, const Row& row) {
            if (std::uint32_t& place = placeOf[receiver]; place == UINT32_MAX) {
                place = static_cast<std::uint32_t>(m_count++);
                m_receivers[place] = receiver;
                m_rows[place] = row;
            } else {
                m_rows[place].absorb(row);
            }
        });
    }

    std::size_t m_people;
    std::vector<Row> m_rows = std::vector<Row>(4);
    std::vector<PersonId> m_receivers = std::vector<PersonId>(4);
    std::size_t m_count = 0;
};

} // namespace contactscope
