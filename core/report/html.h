#pragma once

#include "core/report/report.h"

#include <functional>

namespace contactscope {

/// What was computed from what, in words fit for a paper's methods section.
[[nodiscard]] std::string methodsParagraph(const std::vector<Report>& reports);

/// One page that needs no other file. `svgOf` gives the pictures of a report.
[[nodiscard]] std::string
toHtml(const std::vector<Report>& reports, const std::vector<std::string>& notes,
       const std::function<std::vector<std::string>(const Report&)>& svgsOf);

} // namespace contactscope
