#pragma once

#include "core/time/time_zone.h"
#include <bitset>

namespace contactscope {

/// Times of day from `from` up to, but not including, `until`. It may pass midnight.
struct DailyWindow {
    Duration from{0};
    Duration until = oneDay;

    friend bool operator==(const DailyWindow&, const DailyWindow&) = default;
};

/// Monday first.
using Weekdays = std::bitset<7>;

/// A window on some days of the week. One that passes midnight belongs to the day it opens on.
struct Recurrence {
    DailyWindow window{};
    Weekdays days = Weekdays{}.set();

    [[nodiscard]] bool holds(WallTime time) const
    {
        const auto opened = std::chrono::floor<std::chrono::days>(time - window.from);
        const Duration closes = window.until + (window.until > window.from ? Duration{0} : oneDay);
        return time - opened < closes && days[std::chrono::weekday(opened).iso_encoding() - 1];
    }
    friend bool operator==(const Recurrence&, const Recurrence&) = default;
};

} // namespace contactscope
