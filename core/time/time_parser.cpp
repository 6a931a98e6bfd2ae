#include "core/time/time_parser.h"

#include "core/base/text.h"

#include "core/time/amount_parser.h"
#include <algorithm>
#include <array>

namespace contactscope {
namespace {

using namespace std::chrono_literals;

class Scanner {
public:
    explicit Scanner(std::string_view text) : m_text(text) {}

    [[nodiscard]] bool done() const { return m_text.empty(); }
    [[nodiscard]] std::string_view rest() const { return m_text; }

    bool take(char wanted)
    {
        const bool found = m_text.starts_with(wanted);
        m_text.remove_prefix(found ? 1 : 0);
        return found;
    }

    bool takeAny(std::string_view wanted)
    {
        return std::ranges::any_of(wanted, [&](char c) { return take(c); });
    }

    void skip(std::string_view unwanted)
    {
        while (!done() && !isDigit(m_text.front()) && takeAny(unwanted)) {
        }
    }

    struct Digits {
        int value = 0;
        std::size_t count = 0;
    };

    Digits digits(std::size_t most)
    {
        Digits read;
        for (; read.count < std::min(most, m_text.size()) && isDigit(m_text[read.count]);
             ++read.count) {
            read.value = read.value * 10 + (m_text[read.count] - '0');
        }
        m_text.remove_prefix(read.count);
        return read;
    }

    /// The letters at the front, in lower case, if they are among `words`.
    std::string word(std::string_view words)
    {
        std::size_t length = 0;
        while (length < m_text.size() && (m_text[length] | 0x20) >= 'a'
               && (m_text[length] | 0x20) <= 'z') {
            ++length;
        }
        std::string lower = lowercase(m_text.substr(0, length));
        if (length == 0 || !isOneOf(lower, words)) {
            return {};
        }
        m_text.remove_prefix(length);
        return lower;
    }

private:
    std::string_view m_text;
};

unsigned takeMonthName(Scanner& scan)
{
    const std::string name = scan.word(
        "jan feb mar apr may jun jul aug sep sept oct nov dec january february march april june "
        "july august september october november december");
    constexpr std::string_view starts = "jan feb mar apr may jun jul aug sep oct nov dec";
    return name.empty() ? 0 : static_cast<unsigned>(starts.find(name.substr(0, 3)) / 4 + 1);
}

/// h:mm[:ss[.f]] [AM|PM], or hhmm[ss] if compact. Without a date, hours may run past 24.
std::optional<Duration> takeClock(Scanner& scan, bool compact, int mostHours)
{
    auto hours = scan.digits(compact ? 2 : 5);
    if (hours.count == 0 || (!compact && !scan.take(':'))) {
        return std::nullopt;
    }
    const auto minutes = scan.digits(2);
    const bool hasSeconds = compact ? !scan.done() && isDigit(scan.rest().front()) : scan.take(':');
    const auto seconds = hasSeconds ? scan.digits(2) : Scanner::Digits{0, 2};
    Duration fraction{0};
    if (hasSeconds && scan.takeAny(".,")) {
        const auto digits = scan.digits(9);
        fraction = Duration{digits.value};
        for (std::size_t place = digits.count; place < 9; ++place) {
            fraction *= 10;
        }
        scan.digits(9);
    }
    if (!scan.done()) {
        Scanner ahead = scan;
        ahead.skip(" \u202f\u00a0");
        if (const std::string half = ahead.word("am pm"); !half.empty()) {
            if (hours.value > 12) {
                return std::nullopt;
            }
            hours.value = hours.value % 12 + (half == "pm" ? 12 : 0);
            scan = ahead;
        }
    }
    if (minutes.count != 2 || seconds.count != 2 || hours.value > mostHours || minutes.value > 59
        || seconds.value > 60) {
        return std::nullopt;
    }
    return hours.value * 1h + minutes.value * 1min + seconds.value * 1s + fraction;
}

/// The days in "2 days 00:00:20" or "-1 day, 23:59:40", as pandas and Python write durations.
Duration takeDays(Scanner& scan, TimeEvidence& evidence)
{
    Scanner ahead = scan;
    const int sign = ahead.take('-') ? -1 : 1;
    const auto days = ahead.digits(5);
    if (days.count == 0 || days.value > 90'000 || !ahead.take(' ')
        || ahead.word("day days").empty()) {
        return 0s;
    }
    ahead.skip(", +");
    scan = ahead;
    evidence.signs |= TimeEvidence::CountsDays;
    return sign * days.value * oneDay;
}

/// What follows a time: nothing or an offset. Gives how far the time is ahead of UTC.
std::optional<Duration> takeZone(Scanner& scan, TimeEvidence& evidence)
{
    scan.skip(" ");
    evidence.signs |= scan.done() ? TimeEvidence::WithoutZone : TimeEvidence::WithZone;
    if (scan.done()) {
        return 0s;
    }
    const std::optional<Duration> offset = parseOffset(scan.rest());
    evidence.firstOffset = evidence.firstOffset ? evidence.firstOffset : offset;
    return offset;
}

std::optional<Duration> startOfDay(Scanner::Digits year, int month, int day)
{
    namespace chrono = std::chrono;
    if (year.count == 2) {
        year.value += year.value < 69 ? 2000 : 1900;
    }
    const chrono::year_month_day date{chrono::year{year.value},
                                      chrono::month{static_cast<unsigned>(month)},
                                      chrono::day{static_cast<unsigned>(day)}};
    // Nanoseconds since 1970 fit 64 bits only between these years.
    if (month > 12 || day > 31 || !date.ok() || year.value < 1679 || year.value > 2260) {
        return std::nullopt;
    }
    return chrono::sys_days{date}.time_since_epoch();
}

std::optional<Duration> takeDate(Scanner& scan, DateOrder order, TimeEvidence& evidence)
{
    if (!scan.done() && !isDigit(scan.rest().front())) {
        scan.word(
            "mon tue wed thu fri sat sun monday tuesday wednesday thursday friday saturday sunday");
        scan.skip(", ");
        if (const unsigned month = takeMonthName(scan); month != 0) {
            scan.skip(". -");
            const auto day = scan.digits(2);
            scan.skip(", -");
            return startOfDay(scan.digits(4), static_cast<int>(month), day.value);
        }
    }
    const auto first = scan.digits(4);
    // Stata and SAS write 04mar2024.
    Scanner ahead = scan;
    const bool joined = first.count > 0 && first.count <= 2 && !scan.done()
                        && (scan.rest().front() | 0x20) >= 'a' && takeMonthName(ahead) != 0;
    if (first.count == 0 || !(joined || scan.takeAny("-/. "))) {
        return std::nullopt;
    }
    scan.skip(" ");
    auto second = scan.digits(2);
    const bool named = second.count == 0;
    if (named) {
        second.value = static_cast<int>(takeMonthName(scan));
    }
    if (!joined && !scan.takeAny(named ? "-/. " : "-/.")) {
        return std::nullopt;
    }
    scan.skip(" ");
    const auto third = scan.digits(4);
    if (first.count == 4 || (order == DateOrder::YearFirst && !named)) {
        return startOfDay(first, second.value, third.value);
    }
    const auto dayFirst = startOfDay(third, second.value, first.value);
    if (named) {
        return dayFirst;
    }
    const auto monthFirst = startOfDay(third, first.value, second.value);
    if (dayFirst != monthFirst) {
        const auto onlyOne = dayFirst ? TimeEvidence::OnlyDayFirst : TimeEvidence::OnlyMonthFirst;
        evidence.signs |= dayFirst && monthFirst ? TimeEvidence::EitherOrder : onlyOne;
    }
    if (third.count == 2 && (dayFirst || monthFirst)) {
        evidence.firstParts |= std::uint64_t{1} << static_cast<unsigned>(first.value % 64);
        evidence.lastParts |= std::uint64_t{1} << static_cast<unsigned>(third.value % 64);
    }
    return order == DateOrder::DayFirst ? dayFirst : monthFirst;
}

std::optional<Duration> parseDate(std::string_view text, const TimeFormat& format,
                                  TimeEvidence& evidence)
{
    Scanner scan(text);
    const bool compact = format.kind == TimeKind::CompactDate
                         || (text.size() > 8 && (text[8] | 0x20) == 't' && isDigit(text[4]));
    std::optional<Duration> day;
    if (compact) {
        const auto year = scan.digits(4);
        const auto month = scan.digits(2);
        const auto dayOfMonth = scan.digits(2);
        day =
            dayOfMonth.count == 2 ? startOfDay(year, month.value, dayOfMonth.value) : std::nullopt;
    } else {
        day = takeDate(scan, format.order, evidence);
    }
    if (!day || scan.done()) {
        return day;
    }
    scan.skip("Tt ,_:");
    const auto clock = takeClock(scan, compact && text.find(':') > 11, 24);
    const auto offset = clock ? takeZone(scan, evidence) : std::nullopt;
    return offset ? std::optional{*day + *clock - *offset} : std::nullopt;
}

} // namespace

std::optional<Duration> parseTime(std::string_view text, const TimeFormat& format,
                                  TimeEvidence& evidence)
{
    switch (format.kind) {
    case TimeKind::Number:
        return parseAmount(text, format, evidence);
    case TimeKind::SpreadsheetDays: {
        TimeFormat days = format;
        days.unit = oneDay;
        const auto serial = parseAmount(text, days, evidence);
        if (!serial || *serial < 0s) {
            return std::nullopt;
        }
        // A fraction of a day is a rounded time. Ten decimals hold milliseconds; fewer, seconds.
        const std::size_t mark = std::min(text.rfind(format.decimalMark), text.size());
        const Duration time = text.size() - mark > 9
                                  ? Duration{std::chrono::round<std::chrono::milliseconds>(*serial)}
                                  : Duration{std::chrono::round<std::chrono::seconds>(*serial)};
        return time - spreadsheetDayOf1970 * oneDay;
    }
    case TimeKind::Clock: {
        Scanner scan(text);
        const Duration days = takeDays(scan, evidence);
        const auto clock =
            takeClock(scan, false, 99'999).transform([&](Duration time) { return days + time; });
        const auto offset = clock ? takeZone(scan, evidence) : std::nullopt;
        return offset ? std::optional{*clock - *offset} : std::nullopt;
    }
    case TimeKind::CompactClock: {
        std::string clock(text);
        if (clock.size() == 4 && std::ranges::all_of(clock, isDigit)) {
            clock.insert(2, ".");
        }
        std::ranges::replace(clock, '.', ':');
        const auto time = parseTime(clock, {TimeKind::Clock}, evidence);
        return time <= oneDay ? time : std::nullopt;
    }
    case TimeKind::Year: {
        Scanner scan(text);
        const auto year = scan.digits(4);
        return year.count == 4 && (scan.done() || scan.rest() == ".0") ? startOfDay(year, 1, 1)
                                                                       : std::nullopt;
    }
    case TimeKind::ClockAfterDummyDate: {
        TimeEvidence ofDummy;
        return parseDate(text, format, ofDummy).transform([&](Duration time) {
            const Duration wall = time + ofDummy.firstOffset.value_or(0s);
            return wall - std::chrono::floor<std::chrono::days>(wall);
        });
    }
    case TimeKind::Date:
    case TimeKind::CompactDate:
        return parseDate(text, format, evidence);
    }
    return std::nullopt;
}

std::optional<Duration> parseOffset(std::string_view text)
{
    if (text == "Z") {
        return 0s;
    }
    Scanner scan(text);
    scan.word("z utc gmt");
    const bool ahead = scan.take('+');
    Duration offset{0};
    if (ahead || scan.take('-')) {
        const auto hours = scan.digits(2);
        scan.take(':');
        const auto minutes = scan.digits(2);
        if (hours.count == 0 || hours.value > 14 || minutes.value > 59) {
            return std::nullopt;
        }
        offset = hours.value * 1h + minutes.value * 1min;
    }
    return scan.done() && !text.empty() ? std::optional{ahead ? offset : -offset} : std::nullopt;
}

Duration unixUnitOf(double number)
{
    Duration unit = oneSecond;
    for (const double threshold : {1e11, 1e14, 1e17}) {
        unit /= number >= threshold ? 1000 : 1;
    }
    return unit;
}

std::optional<TimeKind> timeKindOf(std::string_view text)
{
    TimeEvidence evidence;
    // In nanoseconds, so that no real timestamp is too large to count as a number.
    for (const TimeFormat& format :
         {TimeFormat{TimeKind::Number, 1ns}, TimeFormat{TimeKind::Date},
          TimeFormat{TimeKind::Clock}, TimeFormat{TimeKind::Date, 1s, DateOrder::MonthFirst},
          TimeFormat{TimeKind::Number, 1ns, DateOrder::DayFirst, ','}}) {
        if (parseTime(text, format, evidence)) {
            return format.kind;
        }
    }
    return std::nullopt;
}

} // namespace contactscope
