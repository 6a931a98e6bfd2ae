#include "core/settings/moment.h"

#include "core/base/input_error.h"
#include "core/time/time_parser.h"
#include <format>

namespace contactscope {
namespace {

/// "31 h 20 min"
std::string spellElapsed(Duration time)
{
    using namespace std::chrono_literals;
    std::string plain = textOf(time);
    if (time < 1h || !plain.ends_with(" s") || time % 1s != 0s) {
        return plain;
    }
    return std::format("{} h {} min", time / 1h, time % 1h / 1min)
           + (time % 1min == 0s ? "" : std::format(" {} s", time % 1min / 1s));
}

} // namespace

std::optional<Moment> ValueText<Moment>::parse(std::string_view text)
{
    if (const auto number = parseNumber<double>(text);
        number >= leastUnixSeconds && scaleDecimal(text, unixUnitOf(*number))) {
        return UnixTime{std::string(text)};
    }
    if (const auto elapsed = parseDuration(text)) {
        return *elapsed;
    }
    if (const auto date = ValueText<WrittenTime>::parse(text)) {
        return *date;
    }
    return std::string(text);
}

std::string ValueText<Moment>::print(const Moment& value)
{
    if (const auto* const elapsed = std::get_if<Duration>(&value)) {
        return spellElapsed(*elapsed);
    }
    if (const auto* const date = std::get_if<WrittenTime>(&value)) {
        return spellTime(*date);
    }
    const auto* const unixTime = std::get_if<UnixTime>(&value);
    return unixTime ? unixTime->number : std::get<std::string>(value);
}

Duration timeOf(const Moment& moment, const ContactNetwork& network, std::string_view setting)
{
    if (const auto* const elapsed = std::get_if<Duration>(&moment)) {
        return *elapsed;
    }
    const std::optional<Clock>& clock = network.clock();
    if (const auto* const unixTime = std::get_if<UnixTime>(&moment)) {
        const std::string& number = unixTime->number;
        if (clock && clock->zone()) {
            const WallTime inUtc{*scaleDecimal(number, unixUnitOf(*parseNumber<double>(number)))};
            return std::max(clock->elapsedAt({inUtc, Duration{0}}), Duration{0});
        }
        if (const auto elapsed = parseDuration(number);
            !clock && elapsed && *elapsed <= network.start() + network.span()) {
            return *elapsed;
        }
        throw UsageError(std::format("{}: {} looks like a Unix time, but the recording has no {}. "
                                     "Give it one with the import option {}, or type {}.",
                                     setting, number, clock ? "time zone" : "clock",
                                     clock ? "time-zone" : "time-zero",
                                     clock ? "a date" : "a time since the first contact"));
    }
    const auto* const date = std::get_if<WrittenTime>(&moment);
    if (date == nullptr || !clock) {
        throw UsageError(std::format(
            "{}: expected a time since the first contact, such as 31h{}, but found {}.", setting,
            clock ? ", or a date such as 2024-03-31 09:00"
                  : " or 1d 7h (to use dates, give the file a clock with the import option "
                    "time-zero)",
            inQuotes(textOf(moment))));
    }
    return std::max(clock->elapsedAt(*date), Duration{0});
}

Moment momentAt(Duration time, const ContactNetwork& network)
{
    const std::optional<Clock>& clock = network.clock();
    return clock ? Moment{clock->writtenAt(time)} : Moment{time};
}

} // namespace contactscope
