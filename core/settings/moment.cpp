#include "core/settings/moment.h"

#include "core/base/input_error.h"

#include <format>

namespace contactscope {

std::optional<Moment> ValueText<Moment>::parse(std::string_view text)
{
    if (const auto elapsed = parseDuration(text)) {
        return *elapsed;
    }
    if (const auto date = ValueText<DateTime>::parse(text)) {
        return *date;
    }
    return std::string(text);
}

std::string ValueText<Moment>::print(const Moment& value)
{
    using namespace std::chrono_literals;
    std::string plain = std::visit([](const auto& part) { return textOf(part); }, value);
    const auto* const time = std::get_if<Duration>(&value);
    if (time == nullptr || *time < 1h || !plain.ends_with(" s") || *time % 1s != 0s) {
        return plain;
    }
    return std::format("{} h {} min", *time / 1h, *time % 1h / 1min)
           + (*time % 1min == 0s ? "" : std::format(" {} s", *time % 1min / 1s));
}

Duration timeOf(const Moment& moment, const ContactNetwork& network, std::string_view setting)
{
    if (const auto* const elapsed = std::get_if<Duration>(&moment)) {
        return *elapsed;
    }
    const auto* const date = std::get_if<DateTime>(&moment);
    const std::optional<Duration> origin = network.clockOrigin();
    if (date == nullptr || !origin) {
        throw UsageError(std::format(
            "{}: expected a time since the first contact, such as 31h{}, but found {}.", setting,
            origin ? ", or a date such as 2024-03-31 09:00"
                   : " or 1d 7h (to use dates, give the file a clock with the import option "
                     "time-zero)",
            inQuotes(textOf(moment))));
    }
    std::int64_t since = 0;
    if (__builtin_sub_overflow(date->time_since_epoch().count(), origin->count(), &since)) {
        return *date > DateTime{} ? unlimited : Duration{0};
    }
    return std::max(Duration{since}, Duration{0});
}

Moment momentAt(Duration time, const ContactNetwork& network)
{
    const std::optional<Duration> origin = network.clockOrigin();
    if (origin && (*origin + time) % oneSecond == Duration{0}) {
        return DateTime{*origin + time};
    }
    return time;
}

} // namespace contactscope
