#include "core/project/replay.h"

#include "core/base/input_error.h"
#include "core/base/text.h"
#include "core/import/import_options.h"
#include "core/project/project_file.h"
#include "core/settings/figure_options.h"
#include "core/settings/selection_settings.h"

#include "core/report/edited.h"
#include <format>

namespace contactscope {
namespace {

std::string flagsFor(const Settings& settings)
{
    std::string flags;
    for (const Settings::Entry& entry : settings.entries()) {
        if (entry.isDefault()) {
            continue;
        }
        const FieldSpec& spec = *entry.spec;
        const std::string text =
            spec.kind == FieldKind::Document ? join(split(entry.text(), '\n'), "") : entry.text();
        flags += spec.kind == FieldKind::Flag ? " --" + spec.key : " " + spellFlag(spec.key, text);
    }
    return flags;
}

/// Inputs that were read with different options cannot share a command, so each gets its own.
std::vector<std::string> dataArguments(const Request& request, const char* inputFlag)
{
    std::vector<InputSpec> inputs;
    inputs.reserve(request.datasets.size());
    for (const DatasetPtr& dataset : request.datasets) {
        inputs.push_back(portableInputOf(*dataset));
    }
    std::vector<std::string> arguments;
    std::string sources;
    for (std::size_t i = 0; i < inputs.size(); ++i) {
        sources += inputFlag + shellWord(inputs[i].source);
        if (i + 1 == inputs.size() || inputs[i + 1].options != inputs[i].options) {
            arguments.push_back(std::format("{}{} --direction {}{}", std::exchange(sources, {}),
                                            flagsFor(inputs[i].options), nameOf(*request.direction),
                                            flagsFor(request.selection)));
        }
    }
    arguments.resize(std::max<std::size_t>(arguments.size(), 1));
    return arguments;
}

} // namespace

std::vector<Report> computeEverything(const ViewSettings& settings,
                                      const std::vector<DatasetPtr>& datasets,
                                      const std::string& currentPage, const DatasetsById& open,
                                      const Progress& progress)
{
    std::vector<std::pair<const PageSpec*, const Panel*>> panels;
    for (const PageSpec& page : pageSpecs()) {
        const bool needsData = page.needsData();
        for (const Panel& panel : page.panels) {
            if (!panel.summaryOnly
                && (needsData ? !datasets.empty()
                              : page.id == currentPage || settings.pages.contains(page.id))) {
                panels.emplace_back(&page, &panel);
            }
        }
    }
    std::vector<Report> reports;
    const auto attempt = [&](const std::string& id, const std::string& title,
                             const std::function<Report(const Progress&)>& compute) -> Report& {
        try {
            return reports.emplace_back(compute(progress.part(reports.size(), panels.size() + 1)));
        } catch (const InputError& error) {
            Report& refusal = reports.emplace_back();
            refusal.title = title;
            refusal.provenance.analysis = id;
            refusal.warnings = {std::format("{} was left out. {}", title, publicTextOf(error))};
            return refusal;
        }
    };
    if (!settings.composed.empty()) {
        attempt(figurePageId, "The composed figure",
                [&](const Progress& part) { return Composition(settings, open, part).asReport(); });
    }
    for (const auto& [page, panel] : panels) {
        const Analysis& analysis = *panel->analysis;
        Report& report = attempt(analysis.id, analysis.title, [&](const Progress& part) {
            return analysis.run(settings.requestFor(*page, *panel, datasets), part);
        });
        report.provenance.page = page->id;
        for (Figure& figure : report.figures) {
            figure = editedForPrint(figure, settings.editsOf(page->id, figure.key));
        }
    }
    return reports;
}

std::string commandLinesFor(const ViewSettings& settings, const std::vector<DatasetPtr>& datasets,
                            const PageSpec& page, const std::vector<Report>& shown)
{
    std::vector<std::string> lines;
    for (const Panel& panel : page.panels) {
        const Analysis& analysis = *panel.analysis;
        if (panel.summaryOnly || analysis.description.empty()) {
            continue;
        }
        const Request request = settings.requestFor(page, panel, datasets);
        // The hcn command takes the settings of all its page's parts.
        Settings own = analysis.needsData() ? request.settings : page.analysisDefaults();
        if (!analysis.needsData()) {
            own.take(settings.of(page));
        }
        // The window goes on to the exact result unasked.
        const auto report = std::ranges::find(
            shown, analysis.id, [](const Report& each) { return each.provenance.analysis; });
        if (report != shown.end() && own.has("exact")) {
            own.setText("exact", report->provenance.settings.at("exact"));
        }
        const std::string flags = flagsFor(own);
        int part = 0;
        for (const std::string& data :
             dataArguments(request, analysis.needsData() ? " " : " --dataset ")) {
            lines.push_back(std::format("contactscope-cli {0}{1}{2}{3} --out {0}{4}/", analysis.id,
                                        data, flags, flagsFor(settings.figure),
                                        ++part > 1 ? std::format("-{}", part) : ""));
        }
    }
    return join(lines, "\n");
}

} // namespace contactscope
