#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <ranges>
#include <string>
#include <string_view>
#include <vector>

namespace contactscope {

template <typename Enum>
struct EnumName {
    Enum value;
    std::string_view name;
};

/// How an enum's values are spelled in flags, forms and files. Specialise it with `spelled`.
template <typename Enum>
inline constexpr auto enumNames = nullptr;

template <typename Enum, std::size_t Count>
consteval auto spelled(EnumName<Enum> (&&names)[Count]) // NOLINT(*-avoid-c-arrays): to count them.
{
    return std::to_array(names);
}

template <typename Enum>
concept NamedEnum = std::ranges::range<decltype(enumNames<Enum>)>;

template <NamedEnum Enum>
[[nodiscard]] std::string nameOf(Enum value)
{
    return std::string(std::ranges::find(enumNames<Enum>, value, &EnumName<Enum>::value)->name);
}

template <NamedEnum Enum>
[[nodiscard]] std::optional<Enum> valueNamed(std::string_view name)
{
    const auto found = std::ranges::find(enumNames<Enum>, name, &EnumName<Enum>::name);
    return found == enumNames<Enum>.end() ? std::nullopt : std::optional{found->value};
}

template <NamedEnum Enum>
[[nodiscard]] std::vector<std::string> allNamesOf()
{
    return enumNames<Enum> | std::views::transform(&EnumName<Enum>::name)
           | std::ranges::to<std::vector<std::string>>();
}

} // namespace contactscope
