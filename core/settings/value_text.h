#pragma once

#include "core/base/enum_names.h"
#include "core/base/text.h"
#include "core/contacts/delta.h"
#include "core/settings/field_spec.h"

#include <concepts>

namespace contactscope {

/// How a type of setting is read from text and written as text. A specialisation has `parse`,
/// `print` and `expected`, and may replace what it inherits from TextDefaults.
template <typename Value>
struct ValueText;

struct TextDefaults {
    static constexpr FieldKind kind = FieldKind::Text;
    static std::vector<std::string> choices() { return {}; }
    static bool inBounds(const auto& /*value*/, const FieldSpec& /*spec*/) { return true; }
    static std::string expected(const FieldSpec& spec)
    {
        return "one of " + join(spec.choices, ", ");
    }
};

/// "from 1 to 100"
[[nodiscard]] std::string describeBounds(const FieldSpec& spec);

template <>
struct ValueText<std::string> : TextDefaults {
    static std::optional<std::string> parse(std::string_view text) { return std::string(text); }
    static std::string print(const std::string& value) { return value; }
};

template <>
struct ValueText<bool> : TextDefaults {
    static constexpr FieldKind kind = FieldKind::Flag;
    static std::optional<bool> parse(std::string_view text)
    {
        return isOneOf(text, "true false") ? std::optional{text == "true"} : std::nullopt;
    }
    static std::string print(bool value) { return value ? "true" : "false"; }
    static std::string expected(const FieldSpec& /*spec*/) { return "true or false"; }
};

template <typename Value>
concept SettingNumber = std::is_arithmetic_v<Value> && !std::same_as<Value, bool>;

template <SettingNumber Number>
struct ValueText<Number> : TextDefaults {
    static constexpr FieldKind kind = std::integral<Number> ? FieldKind::Integer : FieldKind::Real;
    static std::optional<Number> parse(std::string_view text) { return parseNumber<Number>(text); }
    static std::string print(Number value) { return spellNumber(static_cast<double>(value)); }
    static bool inBounds(Number value, const FieldSpec& spec)
    {
        return static_cast<double>(value) >= spec.least && static_cast<double>(value) <= spec.most;
    }
    static std::string expected(const FieldSpec& spec)
    {
        return (std::integral<Number> ? "a whole number " : "a number ") + describeBounds(spec);
    }
};

template <SettingNumber Number>
struct ValueText<std::vector<Number>> : TextDefaults {
    using Item = ValueText<Number>;
    static std::optional<std::vector<Number>> parse(std::string_view text)
    {
        std::vector<Number> list;
        for (const std::string& item : split(text, ',')) {
            const std::optional<Number> number = Item::parse(item);
            if (!number) {
                return std::nullopt;
            }
            list.push_back(*number);
        }
        return list;
    }
    static std::string print(const std::vector<Number>& list)
    {
        return join(list | std::views::transform(Item::print) | std::ranges::to<std::vector>(),
                    ", ");
    }
    static bool inBounds(const std::vector<Number>& list, const FieldSpec& spec)
    {
        return !list.empty() && std::ranges::all_of(list, [&](Number item) {
            return Item::inBounds(item, spec);
        });
    }
    static std::string expected(const FieldSpec& spec)
    {
        return Item::expected(spec) + ", or several with commas between them,";
    }
};

/// Commas part the names, and quotes protect a comma, as in CSV.
template <>
struct ValueText<std::vector<std::string>> : TextDefaults {
    static std::optional<std::vector<std::string>> parse(std::string_view text);
    static std::string print(const std::vector<std::string>& names);
};

template <NamedEnum Enum>
struct ValueText<Enum> : TextDefaults {
    static constexpr FieldKind kind = FieldKind::Choice;
    static std::vector<std::string> choices() { return allNamesOf<Enum>(); }
    static std::optional<Enum> parse(std::string_view text) { return valueNamed<Enum>(text); }
    static std::string print(Enum value) { return nameOf(value); }
};

template <>
struct ValueText<Duration> : TextDefaults {
    static constexpr FieldKind kind = FieldKind::Span;
    static std::optional<Duration> parse(std::string_view text) { return parseDuration(text); }
    static std::string print(Duration value) { return spellDuration(value); }
    static bool inBounds(Duration value, const FieldSpec& spec)
    {
        return toSeconds(value) >= spec.least;
    }
    static std::string expected(const FieldSpec& spec);
};

/// No limit prints as nothing.
template <>
struct ValueText<Delta> : TextDefaults {
    static constexpr FieldKind kind = FieldKind::LongestWait;
    static std::optional<Delta> parse(std::string_view text);
    static std::string print(const Delta& value);
    static std::string expected(const FieldSpec& spec);
};

template <>
struct ValueText<WrittenTime> : TextDefaults {
    static std::optional<WrittenTime> parse(std::string_view text);
    static std::string print(const WrittenTime& value) { return spellTime(value); }
    static std::string expected(const FieldSpec& spec);
};

template <>
struct ValueText<TimeZone> : TextDefaults {
    static std::optional<TimeZone> parse(std::string_view text) { return TimeZone::named(text); }
    static std::string print(const TimeZone& value) { return value.name(); }
    static std::string expected(const FieldSpec& spec);
};

/// A setting that may be left to the program. Unset, it prints as nothing.
template <typename Value>
struct ValueText<std::optional<Value>> : ValueText<Value> {
    static std::optional<std::optional<Value>> parse(std::string_view text)
    {
        return ValueText<Value>::parse(text).transform(
            [](Value value) { return std::optional{std::move(value)}; });
    }
    static std::string print(const std::optional<Value>& value)
    {
        return value ? ValueText<Value>::print(*value) : "";
    }
    static bool inBounds(const std::optional<Value>& value, const FieldSpec& spec)
    {
        return !value || ValueText<Value>::inBounds(*value, spec);
    }
};

/// For a question that the program answers by itself unless the user does.
enum class Answer { Yes, No };

template <>
inline constexpr auto enumNames<Answer> =
    spelled<Answer>({{Answer::Yes, "yes"}, {Answer::No, "no"}});

template <typename Value>
[[nodiscard]] std::string textOf(const Value& value)
{
    return ValueText<Value>::print(value);
}

template <typename Value>
inline constexpr ValueType valueTypeOf{
    .parse =
        [](std::string_view text) {
            std::optional<Value> value = ValueText<Value>::parse(text);
            return value ? std::any(std::move(*value)) : std::any{};
        },
    .print = [](const std::any& value) { return textOf(std::any_cast<const Value&>(value)); },
    .equal =
        [](const std::any& left, const std::any& right) {
            return std::any_cast<const Value&>(left) == std::any_cast<const Value&>(right);
        },
    .inBounds =
        [](const std::any& value, const FieldSpec& spec) {
            return ValueText<Value>::inBounds(std::any_cast<const Value&>(value), spec);
        },
    .expected = ValueText<Value>::expected};

} // namespace contactscope
