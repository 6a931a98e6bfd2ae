#pragma once

#include "core/report/report.h"
#include "core/settings/figure_options.h"

#include <functional>
#include <string>
#include <vector>

namespace contactscope {

/// Figures that share a group make one sheet of panels; each of the others stands alone.
[[nodiscard]] std::vector<std::pair<std::string, std::vector<Figure>>>
sheetsOf(const std::vector<Figure>& figures);

/// Fills a folder with every figure as PNG, SVG and PDF, every table as CSV, JSON and LaTeX, and
/// report.html. With several reports, each file's name starts with its analysis. Throws rather than
/// overwrite one of the reports' inputs.
void writeBundle(const std::string& folder, const std::vector<Report>& reports,
                 const std::vector<std::string>& notes, const FigureOptions& figureSettings,
                 const Progress& progress);

} // namespace contactscope
