#pragma once

#include "core/contacts/arcs.h"

namespace contactscope {

/// The arcs within δ of a step that moves back in time. Arcs are in time order, so a δ test
/// compares two ids.
class DeltaWindow {
public:
    DeltaWindow(Arcs arcs, Duration delta)
        : m_arcs(arcs), m_delta(delta), m_first(arcs.steps()), m_after(arcs.steps())
    {
    }

    void moveBackTo(std::size_t step)
    {
        const std::span<const Duration> times = m_arcs.times();
        while (m_first > 0 && times[step] - times[m_first - 1] <= m_delta) {
            --m_first;
        }
        while (times[m_after - 1] - times[step] > m_delta) {
            --m_after;
        }
    }

    [[nodiscard]] ArcId begin() const { return m_arcs.begin(m_first); }
    [[nodiscard]] ArcId end() const { return m_arcs.begin(m_after); }

private:
    Arcs m_arcs;
    Duration m_delta;
    std::size_t m_first;
    std::size_t m_after;
};

} // namespace contactscope
