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

/// Fills a folder with every figure as PNG, SVG and PDF, every table as CSV, JSON and LaTeX,
/// methods.txt and report.html. A page's files go into charts/PAGE and tables/PAGE. With several
/// reports, each file's name starts with its analysis. It never writes over the `inputs`, or the
/// files that the reports were made from. Returns the stale files it deleted: see ResultFolder.
std::vector<std::string> writeBundle(const std::string& folder, const std::vector<Report>& reports,
                                     const std::vector<std::string>& notes,
                                     const FigureOptions& figureSettings,
                                     std::vector<std::string> inputs, const Progress& progress);

/// The paths that writeBundle() would write.
[[nodiscard]] std::vector<std::string> bundlePaths(const std::string& folder,
                                                   const std::vector<Report>& reports);

} // namespace contactscope
