#pragma once

#include <string>
#include <string_view>

namespace contactscope {

/// What a failed formula leaves, in any language: #REF!, #NAME?, #N/A, #WERT!. Never a person.
[[nodiscard]] bool isSpreadsheetError(std::string_view cell);

/// Words that tables put where a value is missing, such as NA.
[[nodiscard]] bool isMissingMark(std::string_view cell);

/// A whole number as pandas, R or an East Asian keyboard may write it (2.0, 1e+05, ２) in plain
/// digits. Other text is unchanged.
[[nodiscard]] std::string withPlainDigits(std::string_view cell);

} // namespace contactscope
