#pragma once

#include "core/contacts/arcs.h"

namespace contactscope {

/// The end of the snapshots that come at most δ after `snapshot`.
[[nodiscard]] inline std::size_t snapshotsWithin(const Arcs arcs, std::size_t snapshot,
                                                 Duration delta)
{
    const std::span<const Duration> times = arcs.times();
    const auto waitUntil = [&](Duration time) { return time - times[snapshot]; };
    return static_cast<std::size_t>(std::ranges::upper_bound(times, delta, {}, waitUntil)
                                    - times.begin());
}

/// The arcs within δ of a snapshot that moves back in time. Arcs are in time order, so a δ test
/// compares two ids.
class DeltaWindow {
public:
    /// The first snapshot that it moves to must be below `end`.
    DeltaWindow(Arcs arcs, Duration delta, std::size_t end)
        : m_arcs(arcs), m_delta(delta), m_first(end), m_after(end)
    {
        if (end > 0) {
            m_after = snapshotsWithin(arcs, end - 1, delta);
        }
    }

    void moveBackTo(std::size_t snapshot)
    {
        const std::span<const Duration> times = m_arcs.times();
        while (m_first > 0 && times[snapshot] - times[m_first - 1] <= m_delta) {
            --m_first;
        }
        while (times[m_after - 1] - times[snapshot] > m_delta) {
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
