#include "core/analysis/analysis.h"

#include "core/analysis/comparison.h"
#include "core/base/input_error.h"
#include "core/contacts/step.h"
#include "core/report/contact_list.h"

namespace contactscope {

const Fields<NoSettings>& NoSettings::fields()
{
    static const Fields<NoSettings> table;
    return table;
}

Request Analysis::narrowed(Request request) const
{
    Settings own = defaults;
    own.take(request.settings);
    request.settings = std::move(own);
    const DataUse use = dataUse(request.settings);
    if (use == DataUse::None) {
        return {.datasets = {}, .settings = std::move(request.settings)};
    }
    if (use == DataUse::FirstAsMutual) {
        request.datasets.resize(std::min<std::size_t>(request.datasets.size(), 1));
        request.direction = Direction::Mutual;
    }
    return request;
}

Report Analysis::run(Request request, const Progress& progress, const Publisher& publisher) const
{
    request = narrowed(std::move(request));
    request.settings.check();
    if (needsData() && request.datasets.empty()) {
        throw UsageError(id + ": no input was given.");
    }
    const auto stamped = [&](Report report) {
        report.title = report.title.empty() ? title : title + ": " + report.title;
        Provenance& provenance = report.provenance;
        provenance.analysis = id;
        provenance.settings.insert_range(request.settings.publicTexts());
        provenance.settings.insert_range(request.selection.publicTexts());
        for (const DatasetPtr& dataset : request.datasets) {
            const Direction direction = request.directionOf(*dataset);
            provenance.inputs.push_back(dataset->originFor(direction));
            provenance.settings.try_emplace("direction", nameOf(direction));
        }
        return report;
    };
    return stamped(compute(request, progress, Publisher(publisher.through<Report>(stamped))));
}

Report compareDatasets(const Request& request, const Progress& progress, const Publisher& publisher,
                       const std::function<Report(const Context&)>& analyse)
{
    std::vector<NamedReport> reports;
    for (const DatasetPtr& dataset : request.datasets) {
        const Progress part = progress.part(reports.size(), request.datasets.size());
        NamedReport named{dataset->origin.name,
                          nameOf(request.directionOf(*dataset)) + " contacts\n"
                              + request.selection.describe(),
                          {}};
        const Publisher afterTheOthers(publisher.through<Report>([&](Report partial) {
            std::vector<NamedReport> soFar = reports;
            soFar.push_back({named.name, named.reading, std::move(partial)});
            return mergeReports(std::move(soFar));
        }));
        try {
            const NetworkPtr network = request.networkOf(*dataset, part.cancelOnly());
            if (network->contacts().size() > 0) {
                named.report = analyse({*dataset, *network, part, afterTheOthers});
            } else {
                named.report.headline = "No contact is in this selection. Widen it, or clear it.";
                named.report.summary = {countFact("nodes", "", 0), countFact("contacts", "", 0)};
            }
        } catch (const InputError& error) {
            // In a comparison, a name that one dataset lacks must not hide the others.
            if (request.datasets.size() == 1) {
                throw;
            }
            named.report.headline = "left out.";
            named.report.warnings = {publicTextOf(error)};
        }
        reports.push_back(std::move(named));
    }
    return mergeReports(std::move(reports));
}

std::string selectedContactsText(const Request& request, char separator, const Progress& progress)
{
    const Dataset& dataset = *request.datasets.at(0);
    const NetworkPtr network = request.networkOf(dataset, progress);
    if (network->contacts().size() == 0) {
        throw InputError("No contact is in this selection, so there is nothing to save.");
    }
    // A part of a recording may be too sparse to show its step.
    const Recording& recording = network->recording();
    const auto found =
        findStep(network->contacts(), network->personCount(), {}, progress.cancelOnly());
    const bool losesStep =
        recording.sampling != Sampling::Irregular && (!found || found->step != recording.step);
    return contactListText(
        network->contacts(), network->people(),
        {true, !network->isMutual(),
         dataset.hasDates ? network->clock()->origin().time_since_epoch() : Duration{0},
         network->clock(), separator, losesStep ? std::optional{recording.step} : std::nullopt},
        progress);
}

} // namespace contactscope
