#include "core/import/layout/cell_marks.h"

#include "core/base/text.h"

#include <QString>
#include <algorithm>
#include <cmath>

namespace contactscope {

bool isSpreadsheetError(std::string_view cell)
{
    const auto isPlainText = [](char c) { return c == ' ' || (c >= 'a' && c <= 'z'); };
    return cell.starts_with('#') && std::ranges::none_of(cell, isPlainText)
           && (cell.ends_with('!') || cell.ends_with('?') || cell.starts_with("#####")
               || isOneOf(cell, "#N/A #N/B #N/D #NV"));
}

bool isMissingMark(std::string_view cell)
{
    return !cell.empty() && !isDigit(cell.back())
           && (isOneOf(cell, "NA N/A n/a NaN nan NULL null None <NA> NaT \\N - ? .")
               || isSpreadsheetError(cell));
}

std::string withPlainDigits(std::string_view cell)
{
    if (cell.starts_with("\xef\xbc")) {
        const std::string plain =
            QString::fromUtf8(cell).normalized(QString::NormalizationForm_KC).toStdString();
        return std::ranges::all_of(plain, isDigit) ? plain : std::string(cell);
    }
    const bool endsInZero = cell.size() > 2 && cell.ends_with(".0")
                            && std::ranges::all_of(cell.substr(0, cell.size() - 2), isDigit);
    if (endsInZero) {
        return std::string(cell.substr(0, cell.size() - 2));
    }
    // A spreadsheet writes a capital E, and from twelve digits on it has rounded the number.
    const double exactBelow = cell.contains("e+") ? 1e15 : 1e11;
    const auto number =
        cell.contains('+') && isDigit(cell.front()) ? parseNumber<double>(cell) : std::nullopt;
    return number >= 1 && number < exactBelow && *number == std::floor(*number)
               ? spellNumber(*number)
               : std::string(cell);
}

} // namespace contactscope
