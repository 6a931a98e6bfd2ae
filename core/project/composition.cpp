#include "core/project/composition.h"

#include "core/base/input_error.h"
#include "core/report/edited.h"

#include <format>

namespace contactscope {
namespace {

Request requestOf(const ComposedPanel& panel, const ViewSettings& settings,
                  const DatasetsById& datasets)
{
    std::vector<DatasetPtr> own;
    for (const std::uint32_t id : panel.datasets) {
        if (!datasets.contains(id)) {
            throw InputError("Its dataset is not open. Undo the closing, or remove the panel.");
        }
        own.push_back(datasets.at(id));
    }
    return analysisNamed(panel.analysis)
        .narrowed({own, panel.direction, settingsOf(panel, settings), panel.choices.selection});
}

} // namespace

Settings settingsOf(const ComposedPanel& panel, ViewSettings settings)
{
    settings.exchangeDataChoices(panel.choices);
    return panel.frozen.value_or(
        settings.requestFor(pageNamed(panel.page), {&analysisNamed(panel.analysis)}, {}).settings);
}

Composition::Composition(const ViewSettings& settings, const DatasetsById& datasets,
                         const Progress& progress, const Composition* earlier)
{
    for (const auto [place, panel] : settings.composed | std::views::enumerate) {
        try {
            const Request request = requestOf(panel, settings, datasets);
            ReportPtr report = find(panel.analysis, request);
            if (!report && earlier != nullptr) {
                report = earlier->find(panel.analysis, request);
            }
            if (!report) {
                const Progress part = progress.part(place, settings.composed.size());
                report = std::make_shared<const Report>(
                    analysisNamed(panel.analysis).run(request, part));
            }
            m_computed.push_back({panel.analysis, request, report});
            const auto figure = std::ranges::find(report->figures, panel.figure, &Figure::key);
            if (figure == report->figures.end()) {
                throw InputError("With these settings there is no such chart. " + report->headline);
            }
            m_figures.push_back(editedForPrint(*figure, panel.edits));
            m_figures.back().style.isWide = panel.isWide;
        } catch (const InputError& error) {
            throw InputError(
                std::format("Panel {} of the figure: {}", place + 1, publicTextOf(error)));
        }
    }
}

ReportPtr Composition::find(const std::string& analysis, const Request& request) const
{
    const auto found = std::ranges::find_if(m_computed, [&](const Computed& each) {
        return each.analysis == analysis && each.request == request;
    });
    return found == m_computed.end() ? nullptr : found->report;
}

std::vector<Report> Composition::reports() const
{
    return m_computed | std::views::transform([](const Computed& each) { return *each.report; })
           | std::ranges::to<std::vector>();
}

Report Composition::asReport() const
{
    Report report;
    report.title = "The composed figure";
    report.provenance.analysis = figurePageId;
    for (const auto [place, figure] : m_figures | std::views::enumerate) {
        const Report& source = *m_computed[place].report;
        Figure& copy = report.figures.emplace_back(figure);
        copy.group = figurePageId;
        copy.tableKey = std::format("panel-{}", place + 1);
        if (const auto table = std::ranges::find(source.tables, figure.tableKey, &Table::key);
            table != source.tables.end()) {
            report.tables.push_back({copy.tableKey, table->title, table->columns});
        }
        report.provenance.inputs.append_range(source.provenance.inputs);
        report.provenance.otherFiles.append_range(source.provenance.otherFiles);
        report.provenance.dataSentences.append_range(source.provenance.dataSentences);
    }
    return report;
}

} // namespace contactscope
