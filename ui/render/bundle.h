#pragma once

#include "core/report/report.h"

#include <functional>
#include <string>
#include <vector>

namespace contactscope {

/// Figures that share a group make one sheet of panels; each of the others stands alone.
[[nodiscard]] std::vector<std::pair<std::string, std::vector<Figure>>>
sheetsOf(const std::vector<Figure>& figures);

/// A folder with every figure as PNG, SVG and PDF, every table as CSV, JSON and LaTeX, and
/// report.html. With several reports, each file's name starts with its analysis.
class Bundle {
public:
    Bundle(std::vector<Report> reports, std::vector<std::string> notes, ParamValues figureSettings);

    /// Draws one more file, on the GUI thread. False once all are drawn.
    bool drawNext();

    /// Any thread, once all are drawn. Throws rather than overwrite one of the reports' inputs.
    void write(const std::string& folder, const Progress& progress) const;

private:
    struct File {
        std::string name;
        const Report* report;
        std::vector<Figure> figures;
        std::function<std::string()> contents;
    };

    std::vector<Report> m_reports;
    std::vector<std::string> m_notes;
    ParamValues m_figureSettings;
    std::vector<File> m_files;
};

} // namespace contactscope
