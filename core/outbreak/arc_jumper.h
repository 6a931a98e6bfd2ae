#pragma once

#include "core/outbreak/epidemic.h"

namespace contactscope {

/// Jumps through one person's arcs, repetition after repetition, to those that would transmit.
class ArcJumper {
public:
    /// It starts after the first `passed` arcs of the repetition that lies `shift` from the
    /// recording. There must be an arc.
    ArcJumper(std::span<const SpreadIndex::Arc> arcs, std::size_t passed, Duration shift,
              Draws draws)
        : m_arcs(arcs), m_position(passed - 1), m_shift(shift), m_draws(draws)
    {
    }

    /// False if it lands after `last`.
    [[nodiscard]] bool jump(const Epidemic& epidemic, Duration last)
    {
        m_jump = epidemic.jumps.next(m_draws);
        m_position += m_jump;
        if (m_position >= m_arcs.size()) {
            const std::optional<Duration>& period = epidemic.model.period;
            if (!period) {
                return false;
            }
            const auto repetitions = static_cast<std::int64_t>(m_position / m_arcs.size());
            if (repetitions > (last - epidemic.firstContact - m_shift) / *period) {
                return false;
            }
            m_position %= m_arcs.size();
            m_shift += repetitions * *period;
        }
        return time() <= last;
    }

    /// Of the arc that it has landed on.
    [[nodiscard]] bool transmits(const Epidemic& epidemic) const
    {
        return epidemic.jumps.transmitsAfter(m_jump, m_draws);
    }
    [[nodiscard]] Duration time() const { return m_arcs[m_position].time() + m_shift; }
    [[nodiscard]] PersonId partner() const { return m_arcs[m_position].target; }

private:
    std::span<const SpreadIndex::Arc> m_arcs;
    /// Before the first arc it is −1, which the first jump wraps around.
    std::size_t m_position;
    std::size_t m_jump = 0;
    Duration m_shift;
    Draws m_draws;
};

} // namespace contactscope
