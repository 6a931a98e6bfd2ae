#pragma once

#include "core/time/duration.h"
#include <variant>

namespace contactscope {

/// A date and time as a clock on the wall shows it.
using WallTime = std::chrono::local_time<Duration>;

/// How far the local clocks are ahead of UTC. The machine's own zone plays no part.
class TimeZone {
public:
    explicit TimeZone(Duration fixedOffset = {}) : m_rule(fixedOffset) {}
    /// "Europe/Paris" in any letter case, "UTC", "UTC+2" or "-03:30".
    [[nodiscard]] static std::optional<TimeZone> named(std::string_view name);

    [[nodiscard]] std::string name() const;
    [[nodiscard]] Duration offsetAt(DateTime instant) const;

    /// When the clocks show a time: twice if they were put back, and never if they skipped it.
    struct Showings {
        /// For a skipped time, both are the instant of the change.
        DateTime first;
        DateTime last;
        bool skipped = false;
    };
    [[nodiscard]] Showings when(WallTime time) const;

    friend bool operator==(const TimeZone&, const TimeZone&) = default;

private:
    explicit TimeZone(const std::chrono::time_zone* place) : m_rule(place) {}

    std::variant<Duration, const std::chrono::time_zone*> m_rule;
};

/// "+02:00"
[[nodiscard]] std::string spellOffset(Duration offset);

} // namespace contactscope
