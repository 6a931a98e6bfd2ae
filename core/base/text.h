#pragma once

#include <charconv>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace contactscope {

[[nodiscard]] constexpr bool isDigit(char c)
{
    return c >= '0' && c <= '9';
}

/// Without the blanks, tabs and no-break spaces at either end.
[[nodiscard]] std::string_view trimmed(std::string_view text);

/// ASCII letters only, so that the locale plays no part.
[[nodiscard]] std::string lowercase(std::string_view text);
[[nodiscard]] std::string capitalised(std::string text);

/// The trimmed, non-empty pieces between separators.
[[nodiscard]] std::vector<std::string> split(std::string_view text, char separator);
[[nodiscard]] std::string join(const std::vector<std::string>& pieces, std::string_view separator);

/// Whether `word` is among the blank-separated `words`.
[[nodiscard]] bool isOneOf(std::string_view word, std::string_view words);

/// Printable, and cut between two characters if it is longer.
[[nodiscard]] std::string shortened(std::string_view text, std::size_t bytes = 60);

/// User's text for a message: in quotes, cut to a readable length, with no control characters.
[[nodiscard]] std::string inQuotes(std::string_view text);

/// With control characters replaced: they would steer a terminal, and XML forbids them.
[[nodiscard]] std::string printable(std::string_view text);

/// With the characters that HTML and XML reserve written as entities.
[[nodiscard]] std::string escapeMarkup(std::string_view text);

/// The fewest digits that read back exactly. Unlike std::format, it keeps 100000 from being 1e+05.
[[nodiscard]] std::string spellNumber(double value);

/// "32,424"; from 10¹⁵ on, "2.13 × 10²⁵".
[[nodiscard]] std::string describeCount(double count);
[[nodiscard]] std::string describeNumber(double value, int digits = 4);
/// 0.9316 as "93.2%".
[[nodiscard]] std::string describeShare(double share);
/// "1 row", "2,180 rows".
[[nodiscard]] std::string counted(std::uint64_t count, std::string_view one,
                                  std::string_view many = {});
/// -3 as "⁻³".
[[nodiscard]] std::string superscript(int number);

/// The whole text as a number, whatever the locale.
template <typename Number>
[[nodiscard]] std::optional<Number> parseNumber(std::string_view text)
{
    if (text.starts_with('+')) {
        text.remove_prefix(1);
    }
    Number value{};
    const char* const first = std::to_address(text.begin());
    const char* const last = std::to_address(text.end());
    const auto [stop, error] = std::from_chars(first, last, value);
    return error == std::errc{} && stop == last ? std::optional{value} : std::nullopt;
}

} // namespace contactscope
