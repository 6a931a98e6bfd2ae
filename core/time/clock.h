#pragma once

#include "core/time/time_zone.h"

namespace contactscope {

/// A date and time as somebody wrote it.
struct WrittenTime {
    WallTime wall;
    /// From UTC, if one was written.
    std::optional<Duration> offset{};

    friend bool operator==(const WrittenTime&, const WrittenTime&) = default;
};

/// Turns a recording's elapsed times into the local time of the study, and back.
class Clock {
public:
    /// Elapsed time 0 is `origin`. With no zone, times are shown as the file wrote them, and
    /// `origin` counts from the midnight that began 1970 on that clock.
    Clock(DateTime origin, std::optional<TimeZone> zone) : m_origin(origin), m_zone(zone) {}
    /// Elapsed time 0 is `zero`. Without `zone`, its offset is the zone, if it has one.
    [[nodiscard]] static Clock startingAt(const WrittenTime& zero, std::optional<TimeZone> zone);

    [[nodiscard]] DateTime origin() const { return m_origin; }
    [[nodiscard]] const std::optional<TimeZone>& zone() const { return m_zone; }
    /// The same clock, with elapsed times that count from `elapsed`.
    [[nodiscard]] Clock from(Duration elapsed) const { return {m_origin + elapsed, m_zone}; }

    [[nodiscard]] WallTime wallAt(Duration elapsed) const;
    /// The first time that the clocks showed it, unless its offset says which. Centuries away, it
    /// stops at the longest duration.
    [[nodiscard]] Duration elapsedAt(const WrittenTime& time) const;
    /// The way back. It has an offset only in an hour that came twice.
    [[nodiscard]] WrittenTime writtenAt(Duration elapsed) const;

    /// "2010-12-06 13:02:20 (Europe/Paris)", with no brackets if there is no zone.
    [[nodiscard]] std::string describe(Duration elapsed) const;

    friend bool operator==(const Clock&, const Clock&) = default;

private:
    DateTime m_origin;
    std::optional<TimeZone> m_zone;
};

/// "2010-12-06 13:02:20", with any fraction of a second and any offset.
[[nodiscard]] std::string spellTime(const WrittenTime& time);

/// Bins of one width, numbered from the one that holds `start`. With a clock they begin on round
/// local times, so a bin in which the clocks change may be longer or shorter than the others.
class TimeBins {
public:
    TimeBins(Duration start, Duration width, const std::optional<Clock>& clock);

    /// No bin is longer.
    [[nodiscard]] Duration longest() const { return m_clock ? unlimited : m_width; }
    [[nodiscard]] Duration startOf(std::int64_t bin) const;
    /// `time` must not be before `start`.
    [[nodiscard]] std::int64_t binOf(Duration time) const;

private:
    Duration m_width;
    Duration m_firstStart;
    /// Set if the bins must follow the wall clock, because they are too wide for a change of an
    /// hour to leave them on round times.
    std::optional<Clock> m_clock;
    WallTime m_firstWall;
};

} // namespace contactscope
