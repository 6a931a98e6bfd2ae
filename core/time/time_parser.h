#pragma once

#include "core/base/enum_names.h"
#include "core/time/duration.h"

#include <cstdint>
#include <optional>
#include <string_view>

namespace contactscope {

enum class TimeKind {
    Number,
    /// Days since 30 December 1899, as spreadsheets count them.
    SpreadsheetDays,
    /// A time of day with no date.
    Clock,
    /// 0950 or 09.50.
    CompactClock,
    Date,
    /// 20240331, 202403310930 or 20240331093000.
    CompactDate,
    /// 1991, for its first moment.
    Year,
    /// A time of day after a date that means nothing, as in 1899-12-31 09:00.
    ClockAfterDummyDate
};

/// The number that spreadsheets give to 1 January 1970.
inline constexpr int spreadsheetDayOf1970 = 25'569;

enum class DateOrder { DayFirst, MonthFirst, YearFirst };

template <>
inline constexpr auto enumNames<DateOrder> =
    spelled<DateOrder>({{DateOrder::DayFirst, "day-first"},
                        {DateOrder::MonthFirst, "month-first"},
                        {DateOrder::YearFirst, "year-first"}});

struct TimeFormat {
    TimeKind kind = TimeKind::Number;
    /// What a number counts.
    Duration unit = oneSecond;
    /// How to read 01/02/03. Dates that start with a four-digit year or name the month ignore it.
    DateOrder order = DateOrder::DayFirst;
    /// The other of '.' and ',' may then group thousands.
    char decimalMark = '.';
};

/// What the spellings seen so far prove about the format. It does not depend on the format that
/// they were read with, so a guess can be checked against the whole file afterwards.
struct TimeEvidence {
    enum Sign : unsigned {
        OnlyDayFirst = 1,
        OnlyMonthFirst = 2,
        EitherOrder = 4,
        OnlyDecimalPoint = 8,
        OnlyDecimalComma = 16,
        /// "1,234"
        EitherComma = 32,
        /// "1.234"
        EitherPoint = 64,
        WithZone = 128,
        WithoutZone = 256,
        /// 1.70001E+09: a spreadsheet has rounded a long number.
        Rounded = 512,
        /// 1 to 999, with no mark.
        SmallWhole = 1024,
        /// "2 days 00:00:20": such times do not start again at midnight.
        CountsDays = 2048
    };

    unsigned signs = 0;
    /// For dates with a two-digit year: which values the first and the last part have taken.
    std::uint64_t firstParts = 0;
    std::uint64_t lastParts = 0;
    /// The first offset from UTC that was written.
    std::optional<Duration> firstOffset;

    [[nodiscard]] bool has(Sign sign) const { return (signs & sign) != 0; }
    void merge(const TimeEvidence& other)
    {
        signs |= other.signs;
        firstParts |= other.firstParts;
        lastParts |= other.lastParts;
        firstOffset = firstOffset ? firstOffset : other.firstOffset;
    }
};

/// A date becomes the time since 1970 UTC; with no offset it is taken as UTC, so the machine's
/// time zone plays no part. Empty if the text is not a time in this format.
[[nodiscard]] std::optional<Duration> parseTime(std::string_view text, const TimeFormat& format,
                                                TimeEvidence& evidence);

/// "Z", "UTC", "GMT+2" or "-03:30": how far that is ahead of UTC.
[[nodiscard]] std::optional<Duration> parseOffset(std::string_view text);

/// A number of seconds from this on is taken for a Unix time: the year 1985.
inline constexpr double leastUnixSeconds = 4.7e8;

/// The unit of a Unix time, judged by its size: s, ms, µs or ns. A number counts a finer unit if
/// it would otherwise lie thousands of years ahead.
[[nodiscard]] Duration unixUnitOf(double number);

/// Number, Clock or Date, if the text is one under any date order or decimal mark.
[[nodiscard]] std::optional<TimeKind> timeKindOf(std::string_view text);

} // namespace contactscope
