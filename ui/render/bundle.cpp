#include "ui/render/bundle.h"

#include "core/base/parallel.h"
#include "core/io/files.h"
#include "core/report/writers.h"
#include "ui/render/figure_export.h"

namespace contactscope {

std::vector<std::pair<std::string, std::vector<Figure>>>
sheetsOf(const std::vector<Figure>& figures)
{
    std::vector<std::pair<std::string, std::vector<Figure>>> sheets;
    for (const Figure& figure : figures) {
        const std::string& name = figure.group.empty() ? figure.key : figure.group;
        if (sheets.empty() || sheets.back().first != name) {
            sheets.push_back({name, {}});
        }
        sheets.back().second.push_back(figure);
    }
    return sheets;
}

std::vector<OutputFile> bundleOf(const Report& report, const std::string& prefix,
                                 const ParamValues& figureSettings)
{
    std::vector<OutputFile> files;
    const auto add = [&](const std::string& key, const std::string& extension,
                         std::function<std::string()> contents) {
        files.push_back({fmt::format("{}{}.{}", prefix, key, extension), std::move(contents)});
    };
    for (const auto& [name, figures] : sheetsOf(report.figures)) {
        for (const char* extension : {"png", "svg", "pdf"}) {
            add(name, extension, renderFile(figures, figureSettings, extension));
        }
    }
    std::vector<Table> tables = report.tables;
    if (!report.summary.empty() && report.summary.front().group.empty()) {
        tables.push_back(summaryTable(report));
    }
    for (const Table& table : tables) {
        for (const std::string extension : {"csv", "json", "tex"}) {
            // Nobody typesets the thousands of rows behind a curve.
            if (extension != "tex" || table.rows() <= 1000) {
                add(table.key, extension,
                    [table, extension] { return formatTable(table, extension); });
            }
        }
    }
    return files;
}

void writeBundle(const std::string& folder, const std::vector<OutputFile>& files,
                 const Progress& progress)
{
    makeFolder(folder);
    parallelFor(files.size(), progress, [&](std::size_t i) {
        writeFile(folder + "/" + files[i].name, files[i].contents());
    });
}

} // namespace contactscope
