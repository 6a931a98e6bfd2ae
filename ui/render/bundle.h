#pragma once

#include "core/report/report.h"

#include <functional>
#include <string>
#include <vector>

namespace contactscope {

struct OutputFile {
    std::string name;
    /// May be called on any thread.
    std::function<std::string()> contents;
};

/// Figures that share a group make one sheet of panels; each of the others stands alone.
[[nodiscard]] std::vector<std::pair<std::string, std::vector<Figure>>>
sheetsOf(const std::vector<Figure>& figures);

/// Every figure as PNG, SVG and PDF, and every table as CSV, JSON and LaTeX, under names that
/// start with `prefix`. It draws, so it runs on the GUI thread.
[[nodiscard]] std::vector<OutputFile> bundleOf(const Report& report, const std::string& prefix,
                                               const ParamValues& figureSettings);

/// Writes the files into the folder, which it makes if need be. Any thread.
void writeBundle(const std::string& folder, const std::vector<OutputFile>& files,
                 const Progress& progress);

} // namespace contactscope
