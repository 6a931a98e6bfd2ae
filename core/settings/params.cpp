#include "core/settings/params.h"

#include "core/base/input_error.h"
#include "core/base/text.h"

#include <algorithm>
#include <format>

namespace contactscope {

void ParamSpec::check(const std::string& text) const
{
    if (text.empty() && initial.empty()) {
        return;
    }
    const auto require = [&](bool valid, const std::string& expected) {
        if (!valid) {
            throw UsageError(
                std::format("{}: expected {} but found {}.", key, expected, inQuotes(text)));
        }
    };
    const auto inRange = [&](std::optional<double> value) {
        return value && *value >= least && *value <= most;
    };
    switch (kind) {
    case ParamKind::Delta:
        require(isOneOf(text, "min avg max") || parseDuration(text),
                "a duration such as 90, 5min or 1.5h, or min, avg or max,");
        break;
    case ParamKind::Span: {
        const auto value = parseDuration(text);
        require(value && toSeconds(*value) >= least,
                std::format("a {}duration such as 90, 5min or 1.5h", least > 0 ? "positive " : ""));
        break;
    }
    case ParamKind::Integer:
        require(
            inRange(parseNumber<std::uint64_t>(text)),
            std::format("a whole number from {} to {}", describeCount(least), describeCount(most)));
        break;
    case ParamKind::Real:
        require(inRange(parseNumber<double>(text)),
                std::format("a number from {} to {}", spellNumber(least), spellNumber(most)));
        break;
    case ParamKind::Choice:
        require(std::ranges::find(choices, text) != choices.end(), "one of " + join(choices, ", "));
        break;
    case ParamKind::Flag:
        require(isOneOf(text, "true false"), "true or false");
        break;
    default:
        break;
    }
}

std::string ParamSpec::text(const ParamValues& values) const
{
    const auto found = values.find(key);
    if (found == values.end() || found->second.empty()) {
        return initial;
    }
    check(found->second);
    return found->second;
}

std::optional<std::size_t> ParamSpec::integer(const ParamValues& values) const
{
    return parseNumber<std::size_t>(text(values));
}

std::optional<double> ParamSpec::real(const ParamValues& values) const
{
    return parseNumber<double>(text(values));
}

std::optional<Duration> ParamSpec::duration(const ParamValues& values) const
{
    return parseDuration(text(values));
}

ParamValues resolveParams(const ParamSpecs& specs, const ParamValues& values)
{
    ParamValues resolved;
    for (const ParamSpec& spec : specs) {
        if (std::string text = spec.text(values); !text.empty()) {
            resolved[spec.key] = std::move(text);
        }
    }
    return resolved;
}

} // namespace contactscope
