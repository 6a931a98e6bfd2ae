#include "core/base/text.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <format>
#include <ranges>

namespace contactscope {
namespace {

std::string withPowerOfTen(double value)
{
    const std::string text = std::format("{:.2e}", value);
    const std::size_t e = text.find('e');
    return text.substr(0, e) + " × 10"
           + superscript(parseNumber<int>(text.substr(e + 1)).value_or(0));
}

} // namespace

std::string_view trimmed(std::string_view text)
{
    constexpr std::string_view noBreak = "\u00a0";
    const auto isBlank = [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; };
    while (!text.empty() && (isBlank(text.front()) || text.starts_with(noBreak))) {
        text.remove_prefix(isBlank(text.front()) ? 1 : noBreak.size());
    }
    while (!text.empty() && (isBlank(text.back()) || text.ends_with(noBreak))) {
        text.remove_suffix(isBlank(text.back()) ? 1 : noBreak.size());
    }
    return text;
}

std::string lowercase(std::string_view text)
{
    std::string lower(text);
    for (char& c : lower) {
        c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    }
    return lower;
}

std::vector<std::string> split(std::string_view text, char separator)
{
    std::vector<std::string> pieces;
    for (std::size_t start = 0; start < text.size();) {
        const std::size_t end = std::min(text.find(separator, start), text.size());
        if (const auto piece = trimmed(text.substr(start, end - start)); !piece.empty()) {
            pieces.emplace_back(piece);
        }
        start = end + 1;
    }
    return pieces;
}

std::string join(const std::vector<std::string>& pieces, std::string_view separator)
{
    return pieces | std::views::join_with(separator) | std::ranges::to<std::string>();
}

bool isOneOf(std::string_view word, std::string_view words)
{
    for (std::size_t start = 0; start < words.size();) {
        const std::size_t end = std::min(words.find(' ', start), words.size());
        if (words.substr(start, end - start) == word) {
            return true;
        }
        start = end + 1;
    }
    return false;
}

std::string shortened(std::string_view text, std::size_t bytes)
{
    std::size_t length = std::min(text.size(), bytes);
    const auto insideCharacter = [&] {
        return (static_cast<unsigned char>(text[length]) & 0xc0U) == 0x80U;
    };
    while (length > 0 && length < text.size() && insideCharacter()) {
        --length;
    }
    return printable(text.substr(0, length)) + (length < text.size() ? "…" : "");
}

std::string inQuotes(std::string_view text)
{
    return '"' + shortened(text) + '"';
}

std::string printable(std::string_view text)
{
    std::string shown;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        const std::string_view three = text.substr(at, 3);
        if (c == '\n' || c == '\t' || c == '\r') {
            shown += ' ';
        } else if (static_cast<unsigned char>(c) < 0x20 || c == 0x7f) {
            shown += "\ufffd";
        } else if (three == "\xef\xbf\xbe" || three == "\xef\xbf\xbf") {
            shown += "\ufffd";
            at += 2;
        } else {
            shown += c;
        }
    }
    return shown;
}

std::string escapeMarkup(std::string_view text)
{
    std::string escaped;
    for (const char c : printable(text)) {
        switch (c) {
        case '&':
            escaped += "&amp;";
            break;
        case '<':
            escaped += "&lt;";
            break;
        case '>':
            escaped += "&gt;";
            break;
        case '"':
            escaped += "&quot;";
            break;
        default:
            escaped += c;
        }
    }
    return escaped;
}

std::string spellNumber(double value)
{
    const double size = std::abs(value);
    const bool plain = size == 0 || (size >= 1e-4 && size < 1e16);
    std::array<char, 32> digits{};
    return {digits.data(),
            std::to_chars(digits.data(), digits.data() + digits.size(), value,
                          plain ? std::chars_format::fixed : std::chars_format::scientific)
                .ptr};
}

std::string describeCount(double count)
{
    if (std::abs(count) >= 1e15) {
        return withPowerOfTen(count);
    }
    std::string digits = std::format("{:.0f}", std::abs(count));
    for (std::size_t at = digits.size(); at > 3; at -= 3) {
        digits.insert(at - 3, ",");
    }
    return count <= -0.5 ? "-" + digits : digits;
}

std::string describeNumber(double value, int digits)
{
    if (std::abs(value) >= std::pow(10, digits) - 0.5) {
        return describeCount(value);
    }
    if (value != 0 && std::abs(value) < 1e-4) {
        return withPowerOfTen(value);
    }
    return std::format("{:.{}g}", value + 0.0, digits);
}

std::string describeShare(double share)
{
    return describeNumber(share * 100, 3) + "%";
}

std::string counted(std::uint64_t count, std::string_view one, std::string_view many)
{
    const std::string plural = many.empty() ? std::string(one) + "s" : std::string(many);
    return std::format("{} {}", describeCount(static_cast<double>(count)),
                       count == 1 ? one : plural);
}

std::string superscript(int number)
{
    static constexpr std::array digits{"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
    std::string text;
    for (const char c : std::to_string(number)) {
        text += c == '-' ? "⁻" : digits.at(static_cast<std::size_t>(c - '0'));
    }
    return text;
}

std::string capitalised(std::string text)
{
    if (!text.empty() && text[0] >= 'a' && text[0] <= 'z') {
        text[0] = static_cast<char>(text[0] - 'a' + 'A');
    }
    return text;
}

} // namespace contactscope
