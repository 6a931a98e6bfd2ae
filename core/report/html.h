#pragma once

#include "core/report/report.h"

#include <functional>

namespace contactscope {

/// What was computed from what, in words fit for a paper's methods section.
[[nodiscard]] std::string methodsParagraph(const std::vector<Report>& reports);

/// One page that needs no other file. `svgsOf` gives the pictures of a report.
[[nodiscard]] std::string
toHtml(const std::vector<Report>& reports, const std::vector<std::string>& notes,
       const std::function<std::vector<std::string_view>(const Report&)>& svgsOf);

} // namespace contactscope
