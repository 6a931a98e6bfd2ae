#include "core/settings/value_text.h"

#include "core/files/records.h"
#include "core/time/time_parser.h"

#include <format>

namespace contactscope {

std::string describeBounds(const FieldSpec& spec)
{
    const auto shown = [](double bound) {
        return std::abs(bound) >= 1000 ? describeCount(bound) : spellNumber(bound);
    };
    return std::format("from {} to {}", shown(spec.least), shown(spec.most));
}

std::optional<std::vector<std::string>>
ValueText<std::vector<std::string>>::parse(std::string_view text)
{
    const std::vector<TextRow> rows = firstRows(std::format("{}\n", text), {','}, 1);
    std::vector<std::string> names = rows.empty() ? split(text, ',') : rows[0].cells;
    std::erase(names, "");
    return names;
}

std::string ValueText<std::vector<std::string>>::print(const std::vector<std::string>& names)
{
    return join(names | std::views::transform(csvField) | std::ranges::to<std::vector>(), ",");
}

std::string ValueText<Duration>::expected(const FieldSpec& spec)
{
    return std::format("a {}duration such as 90, 5min or 1.5h", spec.least > 0 ? "positive " : "");
}

std::optional<Delta> ValueText<Delta>::parse(std::string_view text)
{
    if (text == "auto") {
        return UsualDelta{};
    }
    if (const auto gap = valueNamed<NamedGap>(text)) {
        return *gap;
    }
    return parseDuration(text);
}

std::string ValueText<Delta>::print(const Delta& value)
{
    if (const auto* const length = std::get_if<Duration>(&value)) {
        return value == noLimit ? "" : textOf(*length);
    }
    const auto* const gap = std::get_if<NamedGap>(&value);
    return gap ? nameOf(*gap) : "auto";
}

std::string ValueText<Delta>::expected(const FieldSpec& /*spec*/)
{
    return "a duration such as 90, 5min or 1.5h, or auto, min, avg or max,";
}

std::optional<WrittenTime> ValueText<WrittenTime>::parse(std::string_view text)
{
    TimeEvidence evidence;
    const std::optional<Duration> since1970 = parseTime(text, {TimeKind::Date}, evidence);
    if (!since1970 || evidence.has(TimeEvidence::EitherOrder)) {
        return std::nullopt;
    }
    return WrittenTime{WallTime{*since1970 + evidence.firstOffset.value_or(Duration{0})},
                       evidence.firstOffset};
}

std::string ValueText<TimeZone>::expected(const FieldSpec& /*spec*/)
{
    return "a zone such as Europe/Paris, or an offset such as UTC+02:00,";
}

std::string ValueText<WrittenTime>::expected(const FieldSpec& /*spec*/)
{
    return "a date and time such as 2010-12-06 13:00";
}

} // namespace contactscope
