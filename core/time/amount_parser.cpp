#include "core/time/amount_parser.h"

#include "core/base/text.h"
#include <algorithm>

namespace contactscope {
namespace {

/// The number with `mark` as its point and its groups of thousands closed up, if it is well formed.
std::optional<std::string> ungrouped(std::string_view text, char mark)
{
    const std::size_t point = std::min(text.find(mark), text.size());
    std::string plain;
    std::size_t run = 0;
    bool grouped = false;
    for (std::string_view whole = text.substr(0, point); !whole.empty();) {
        std::size_t gap = 0;
        for (const std::string_view spacer : {",", ".", " ", "'", "\u00a0", "\u202f", "\u2019"}) {
            gap = whole.starts_with(spacer) ? spacer.size() : gap;
        }
        if (gap == 0) {
            run += isDigit(whole.front()) ? 1 : 0;
            plain += whole.front();
        } else if (run == 0 || run > 3 || (grouped && run != 3) || plain.starts_with('0')) {
            return std::nullopt;
        } else {
            grouped = true;
            run = 0;
        }
        whole.remove_prefix(std::max<std::size_t>(gap, 1));
    }
    if (grouped && run != 3) {
        return std::nullopt;
    }
    return point == text.size() ? plain : plain + "." + std::string(text.substr(point + 1));
}

} // namespace

std::optional<Duration> parseAmount(std::string_view text, const TimeFormat& format,
                                    TimeEvidence& evidence)
{
    const auto other = std::ranges::find_if_not(text, isDigit);
    if (other == text.end()) {
        const auto whole = parseNumber<std::int64_t>(text);
        evidence.signs |= text.size() <= 3 && whole > 0 ? TimeEvidence::SmallWhole : 0U;
        std::int64_t ticks = 0;
        return whole && !__builtin_mul_overflow(*whole, format.unit.count(), &ticks)
                   ? std::optional{Duration{ticks}}
                   : std::nullopt;
    }
    const auto mark = std::find_if(other, text.end(), [](char c) { return c == 'e' || c == 'E'; });
    if (const auto e = static_cast<std::size_t>(mark - text.begin()); e < text.size() && e > 5) {
        const int power = parseNumber<int>(text.substr(e + 1)).value_or(0);
        evidence.signs |= power > 10 && e < 9 ? TimeEvidence::Rounded : 0U;
    }
    // The common decimal, whose point cannot be a group mark, needs no second reading.
    const auto wholeDigits = other - text.begin();
    if (*other == '.' && (wholeDigits > 3 || text.end() - other != 4)
        && format.decimalMark == '.') {
        if (const auto value = scaleDecimal(text, format.unit)) {
            evidence.signs |= TimeEvidence::OnlyDecimalPoint;
            return value;
        }
    }
    const auto readWith = [&](char decimalMark) {
        const auto plain = ungrouped(text, decimalMark);
        return plain ? scaleDecimal(*plain, format.unit) : std::nullopt;
    };
    const auto withPoint = readWith('.');
    const auto withComma = readWith(',');
    if (withPoint && withComma && withPoint != withComma) {
        evidence.signs |=
            !text.contains(',') ? TimeEvidence::EitherPoint : TimeEvidence::EitherComma;
    } else if (withPoint != withComma) {
        evidence.signs |=
            withPoint ? TimeEvidence::OnlyDecimalPoint : TimeEvidence::OnlyDecimalComma;
    }
    return format.decimalMark == '.' ? withPoint : withComma;
}

} // namespace contactscope
