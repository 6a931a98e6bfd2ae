#include "core/time/clock.h"

#include <format>

namespace contactscope {

Clock Clock::startingAt(const WrittenTime& zero, std::optional<TimeZone> zone)
{
    const Clock since1970(DateTime{}, zone || !zero.offset ? zone : TimeZone(*zero.offset));
    return since1970.from(since1970.elapsedAt(zero));
}

WallTime Clock::wallAt(Duration elapsed) const
{
    const DateTime instant = m_origin + elapsed;
    return WallTime{instant.time_since_epoch() + m_zone.value_or(TimeZone{}).offsetAt(instant)};
}

Duration Clock::elapsedAt(const WrittenTime& time) const
{
    const TimeZone zone =
        m_zone && time.offset ? TimeZone(*time.offset) : m_zone.value_or(TimeZone{});
    const DateTime instant = zone.when(time.wall).first;
    std::int64_t since = 0;
    if (__builtin_sub_overflow(instant.time_since_epoch().count(),
                               m_origin.time_since_epoch().count(), &since)) {
        return instant > m_origin ? unlimited : -unlimited;
    }
    return Duration{since};
}

WrittenTime Clock::writtenAt(Duration elapsed) const
{
    WrittenTime time{wallAt(elapsed)};
    if (m_zone && m_zone->when(time.wall).first != m_zone->when(time.wall).last) {
        time.offset = m_zone->offsetAt(m_origin + elapsed);
    }
    return time;
}

std::string Clock::describe(Duration elapsed) const
{
    return spellTime({std::chrono::floor<std::chrono::seconds>(wallAt(elapsed))})
           + (m_zone ? " (" + m_zone->name() + ")" : "");
}

std::string spellTime(const WrittenTime& time)
{
    const auto whole = std::chrono::floor<std::chrono::seconds>(time.wall);
    std::string text = std::format("{:%F %T}", whole);
    if (whole != time.wall) {
        text += spellSeconds(time.wall - whole).substr(1); // "0.25" less its zero.
    }
    return time.offset ? text + spellOffset(*time.offset) : text;
}

TimeBins::TimeBins(Duration start, Duration width, const std::optional<Clock>& clock)
    : m_width(width), m_firstStart(start)
{
    if (!clock) {
        return;
    }
    const WallTime wall = clock->wallAt(start);
    const Duration intoBin = (wall - std::chrono::floor<std::chrono::days>(wall)) % width;
    m_firstStart -= intoBin;
    m_firstWall = wall - intoBin;
    if (width > std::chrono::hours(1)) {
        m_clock = clock;
    }
}

Duration TimeBins::startOf(std::int64_t bin) const
{
    return m_clock ? m_clock->elapsedAt({m_firstWall + bin * m_width})
                   : m_firstStart + bin * m_width;
}

std::int64_t TimeBins::binOf(Duration time) const
{
    if (!m_clock) {
        return (time - m_firstStart) / m_width;
    }
    // An hour that comes twice does not go back into a bin that has ended.
    const WallTime wall = m_clock->wallAt(time);
    const std::int64_t bin = std::max<std::int64_t>(0, (wall - m_firstWall) / m_width);
    const bool nextIsNear = m_width - (wall - m_firstWall) % m_width <= std::chrono::hours(2);
    return nextIsNear && startOf(bin + 1) <= time ? bin + 1 : bin;
}

} // namespace contactscope
