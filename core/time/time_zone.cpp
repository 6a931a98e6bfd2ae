#include "core/time/time_zone.h"

#include "core/base/text.h"
#include "core/time/time_parser.h"
#include <format>

namespace contactscope {
namespace {

using Place = const std::chrono::time_zone*;

/// Looking up a place's rules is slow, and times mostly come in order, so the last answer is kept.
const std::chrono::sys_info& rulesAt(Place place, DateTime instant)
{
    thread_local Place lastPlace = nullptr;
    thread_local std::chrono::sys_info last;
    const auto second = std::chrono::floor<std::chrono::seconds>(instant);
    if (std::exchange(lastPlace, place) != place || second < last.begin || second >= last.end) {
        last = place->get_info(second);
    }
    return last;
}

} // namespace

std::optional<TimeZone> TimeZone::named(std::string_view name)
{
    if (const auto offset = parseOffset(name)) {
        return TimeZone(*offset);
    }
    const std::string wanted = lowercase(name);
    const auto isWanted = [&](const auto& entry) { return lowercase(entry.name()) == wanted; };
    const std::chrono::tzdb& known = std::chrono::get_tzdb();
    if (const auto zone = std::ranges::find_if(known.zones, isWanted); zone != known.zones.end()) {
        return TimeZone(&*zone);
    }
    if (const auto link = std::ranges::find_if(known.links, isWanted); link != known.links.end()) {
        return TimeZone(known.locate_zone(link->name()));
    }
    return std::nullopt;
}

std::string TimeZone::name() const
{
    if (const auto* const offset = std::get_if<Duration>(&m_rule)) {
        return *offset == Duration{0} ? "UTC" : "UTC" + spellOffset(*offset);
    }
    return std::string(std::get<Place>(m_rule)->name());
}

Duration TimeZone::offsetAt(DateTime instant) const
{
    const auto* const offset = std::get_if<Duration>(&m_rule);
    return offset ? *offset : rulesAt(std::get<Place>(m_rule), instant).offset;
}

TimeZone::Showings TimeZone::when(WallTime time) const
{
    const DateTime asIfUtc{time.time_since_epoch()};
    if (const auto* const offset = std::get_if<Duration>(&m_rule)) {
        return {asIfUtc - *offset, asIfUtc - *offset};
    }
    const Place place = std::get<Place>(m_rule);
    const auto second = std::chrono::floor<std::chrono::seconds>(asIfUtc);
    constexpr std::chrono::days farFromAChange{2};
    if (const auto& rules = rulesAt(place, asIfUtc);
        second - farFromAChange > rules.begin && second + farFromAChange < rules.end) {
        return {asIfUtc - rules.offset, asIfUtc - rules.offset};
    }
    return {place->to_sys(time, std::chrono::choose::earliest),
            place->to_sys(time, std::chrono::choose::latest),
            place->get_info(time).result == std::chrono::local_info::nonexistent};
}

std::string spellOffset(Duration offset)
{
    const auto minutes = std::chrono::abs(offset) / std::chrono::minutes(1);
    return std::format("{}{:02}:{:02}", offset < Duration{0} ? '-' : '+', minutes / 60,
                       minutes % 60);
}

} // namespace contactscope
