#pragma once

#include "core/time/duration.h"

#include <cstdint>
#include <vector>

namespace contactscope {

/// What reached one person during the last δ, combined. A queue of two stacks: it only ever
/// combines, so it serves operations with no inverse, and sums stay exact after a huge burst has
/// left. `Row{}` must be neutral for `row.absorb(other)`. Amortised cost: O(1) per call.
template <typename Row>
class ArrivalWindow {
public:
    /// Forgets what arrived before `oldest`. Call it before add() and total() at each time.
    void expire(Duration oldest)
    {
        while (m_head < m_entries.size() && m_entries[m_head].time < oldest) {
            ++m_head;
        }
        if (m_head <= m_split) {
            return;
        }
        m_entries.erase(m_entries.begin(), m_entries.begin() + m_head);
        m_head = 0;
        m_split = static_cast<std::uint32_t>(m_entries.size());
        m_newer = Row{};
        for (std::size_t i = m_entries.size(); i > 1; --i) {
            m_entries[i - 2].row.absorb(m_entries[i - 1].row);
        }
    }

    /// Times must not decrease.
    void add(Duration time, const Row& row)
    {
        m_newer.absorb(row);
        if (m_entries.size() > m_split && m_entries.back().time == time) {
            m_entries.back().row.absorb(row);
        } else {
            m_entries.push_back({row, time});
        }
    }

    [[nodiscard]] Row total() const
    {
        Row sum = m_newer;
        if (m_head < m_split) {
            sum.absorb(m_entries[m_head].row);
        }
        return sum;
    }

    [[nodiscard]] bool empty() const { return m_head == m_entries.size(); }

    void clear()
    {
        m_entries.clear();
        m_head = m_split = 0;
        m_newer = Row{};
    }

private:
    struct Entry {
        Row row;
        Duration time;
    };

    /// The entries from m_split on, combined.
    Row m_newer{};
    /// Before m_split, each row already includes all later ones up to there.
    std::vector<Entry> m_entries;
    std::uint32_t m_head = 0;
    std::uint32_t m_split = 0;
};

/// The time under which to file an arrival. Arrivals that δ keeps until the end of the recording
/// all get the same time and so share one entry: a huge δ costs no memory.
[[nodiscard]] inline Duration filingTime(Duration arrival, Duration delta, Duration lastTime)
{
    return lastTime - arrival <= delta ? lastTime : arrival;
}

} // namespace contactscope
