#include "ui/render/bundle.h"

#include "core/base/parallel.h"
#include "core/io/files.h"
#include "core/io/import_options.h"
#include "core/report/html.h"
#include "core/report/writers.h"
#include "ui/render/figure_export.h"

#include <fmt/format.h>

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

Bundle::Bundle(std::vector<Report> reports, std::vector<std::string> notes,
               ParamValues figureSettings)
    : m_reports(std::move(reports)), m_notes(std::move(notes)),
      m_figureSettings(std::move(figureSettings))
{
    for (const Report& report : m_reports) {
        const auto nameOf = [&](const std::string& key, const std::string& extension) {
            const std::string& analysis = report.provenance.analysis;
            return fmt::format("{}{}.{}",
                               m_reports.size() > 1 && key != analysis ? analysis + "-" : "", key,
                               extension);
        };
        for (const auto& [key, figures] : sheetsOf(report.figures)) {
            for (const char* extension : {"png", "svg", "pdf"}) {
                m_files.push_back({nameOf(key, extension), &report, figures, {}});
            }
        }
        for (const Table& table : tablesWithSummary(report)) {
            for (const std::string extension : {"csv", "json", "tex"}) {
                // Nobody typesets the thousands of rows behind a curve.
                if (extension != "tex" || table.rows() <= 1000) {
                    m_files.push_back(
                        {nameOf(table.key, extension), &report, {}, [table, extension] {
                             return formatTable(table, extension);
                         }});
                }
            }
        }
    }
    m_files.push_back({"report.html", nullptr, {}, [this] {
                           return toHtml(m_reports, m_notes, [this](const Report& report) {
                               std::vector<std::string> svgs;
                               for (const File& file : m_files) {
                                   if (file.report == &report && file.name.ends_with(".svg")) {
                                       svgs.push_back(file.contents());
                                   }
                               }
                               return svgs;
                           });
                       }});
}

bool Bundle::drawNext()
{
    const auto next =
        std::ranges::find_if(m_files, [](const File& file) { return !file.contents; });
    if (next != m_files.end()) {
        next->contents = renderFile(next->figures, m_figureSettings, extensionOf(next->name));
    }
    return next != m_files.end();
}

void Bundle::write(const std::string& folder, const Progress& progress) const
{
    for (const Report& report : m_reports) {
        for (const Origin& origin : report.provenance.inputs) {
            requireDistinctFiles(folder,
                                 origin.path); // Its tables would be read as contacts next time.
            for (const File& file : m_files) {
                requireDistinctFiles(folder + "/" + file.name, origin.path);
                requireDistinctFiles(folder + "/" + file.name,
                                     importOptions().roster.text(origin.input.options));
            }
        }
    }
    makeFolder(folder);
    parallelFor(m_files.size(), progress, [&](std::size_t i) {
        writeFile(folder + "/" + m_files[i].name, m_files[i].contents());
    });
}

} // namespace contactscope
