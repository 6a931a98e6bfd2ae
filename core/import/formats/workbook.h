#pragma once

#include "core/base/progress.h"

#include <string>
#include <vector>

namespace contactscope {

struct SheetText {
    std::string name;
    /// One line for each row of the sheet. Cells formatted as dates or times are in ISO 8601, and
    /// formulas give their stored results.
    std::string csv;
    bool hidden = false;
};

/// The sheets of an xlsx file that are not empty.
[[nodiscard]] std::vector<SheetText> readWorkbook(const std::string& name, const std::string& bytes,
                                                  const Progress& progress);

} // namespace contactscope
