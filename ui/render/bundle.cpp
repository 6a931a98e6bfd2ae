#include "ui/render/bundle.h"

#include "core/base/parallel.h"
#include "core/io/files.h"
#include "core/io/importer.h"
#include "core/report/html.h"
#include "core/report/writers.h"
#include "ui/render/figure_export.h"

#include <fmt/format.h>

namespace contactscope {

namespace {

struct BundleFile {
    std::string name;
    const Report* report;
    /// Empty for a table.
    std::vector<Figure> figures;
    std::function<std::string()> contents;
};

std::vector<BundleFile> filesOf(const std::vector<Report>& reports)
{
    std::vector<BundleFile> files;
    for (const Report& report : reports) {
        const auto nameOf = [&](const std::string& key, const std::string& extension) {
            const std::string& analysis = report.provenance.analysis;
            return fmt::format("{}{}.{}",
                               reports.size() > 1 && key != analysis ? analysis + "-" : "", key,
                               extension);
        };
        for (const auto& [key, figures] : sheetsOf(report.figures)) {
            for (const char* extension : {"png", "svg", "pdf"}) {
                files.push_back({nameOf(key, extension), &report, figures, {}});
            }
        }
        for (const Table& table : tablesWithSummary(report)) {
            for (const std::string extension : {"csv", "json", "tex"}) {
                // Nobody typesets the thousands of rows behind a curve.
                if (extension != "tex" || table.rows() <= 1000) {
                    files.push_back({nameOf(table.key, extension), &report, {}, [table, extension] {
                                         return formatTable(table, extension);
                                     }});
                }
            }
        }
    }
    return files;
}

void protectInputs(const std::string& folder, const std::vector<BundleFile>& files,
                   const std::vector<Report>& reports)
{
    for (const Report& report : reports) {
        for (const Origin& origin : report.provenance.inputs) {
            requireDistinctFiles(folder,
                                 origin.path); // Its tables would be read as contacts next time.
            for (const BundleFile& file : files) {
                requireNotAnInput(folder + "/" + file.name, origin);
            }
        }
    }
}

} // namespace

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

void writeBundle(const std::string& folder, const std::vector<Report>& reports,
                 const std::vector<std::string>& notes, const ParamValues& figureSettings,
                 const Progress& progress)
{
    std::vector<BundleFile> files = filesOf(reports);
    const auto svgsOf = [&](const Report& report) {
        std::vector<std::string> svgs;
        for (const BundleFile& file : files) {
            if (file.report == &report && file.name.ends_with(".svg")) {
                svgs.push_back(file.contents());
            }
        }
        return svgs;
    };
    files.push_back({"report.html", nullptr, {}, [&] { return toHtml(reports, notes, svgsOf); }});
    protectInputs(folder, files, reports);
    // On this thread: the command line has no event loop to record charts for another one.
    for (std::size_t i = 0; i < files.size(); ++i) {
        if (BundleFile& file = files[i]; !file.figures.empty()) {
            file.contents = renderFile(file.figures, figureSettings, extensionOf(file.name),
                                       progress.slice(0, 0.5).part(i, files.size()));
        }
    }
    makeFolder(folder);
    parallelFor(files.size(), progress.slice(0.5, 1), [&](std::size_t i) {
        writeFile(folder + "/" + files[i].name, files[i].contents());
    });
}

} // namespace contactscope
