#include "core/analysis/analysis.h"

#include "core/analysis/comparison.h"
#include "core/base/input_error.h"
#include "core/base/text.h"
#include "core/report/contact_list.h"
#include "core/settings/selection_settings.h"

namespace contactscope {
namespace {

Direction directionFor(const Request& request, const Dataset& dataset)
{
    return request.direction.value_or(dataset.naturalDirection);
}

} // namespace

NetworkPtr Request::networkOf(const Dataset& dataset, const Progress& progress,
                              std::optional<Direction> forced) const
{
    const NetworkPtr& whole = dataset.network(forced.value_or(directionFor(*this, dataset)));
    return selection.empty() ? whole : select(*whole, selectionFrom(selection, *whole), progress);
}

Report Analysis::run(Request request, const Progress& progress, const Publish& publish) const
{
    request.params = resolveParams(params, request.params);
    if (needsData && request.datasets.empty()) {
        throw UsageError(id + ": no input was given.");
    }
    const auto stamped = [&](Report report) {
        report.title = report.title.empty() ? title : title + ": " + report.title;
        report.provenance.analysis = id;
        report.provenance.settings.insert(request.params.begin(), request.params.end());
        report.provenance.settings.insert(request.selection.begin(), request.selection.end());
        for (const DatasetPtr& dataset : request.datasets) {
            const Direction direction = directionFor(request, *dataset);
            report.provenance.inputs.push_back(dataset->originFor(direction));
            report.provenance.settings.try_emplace("direction", nameOf(direction));
        }
        return report;
    };
    return stamped(compute(request, progress, [&](Report partial) {
        if (publish) {
            publish(stamped(std::move(partial)));
        }
    }));
}

Computation perDataset(std::function<Report(const Context&)> analyse)
{
    return [analyse = std::move(analyse)](const Request& request, const Progress& progress,
                                          const Publish& publish) {
        std::vector<NamedReport> reports;
        for (const DatasetPtr& dataset : request.datasets) {
            const Progress part = progress.part(reports.size(), request.datasets.size());
            NamedReport named{dataset->origin.name,
                              nameOf(directionFor(request, *dataset)) + " contacts\n"
                                  + describeSelection(request.selection),
                              {}};
            const Publish publishPart = [&](Report partial) {
                std::vector<NamedReport> soFar = reports;
                soFar.push_back({named.name, named.reading, std::move(partial)});
                publish(mergeReports(std::move(soFar)));
            };
            try {
                const NetworkPtr network = request.networkOf(*dataset, part.cancelOnly());
                if (network->contacts().size() > 0) {
                    named.report = analyse({*dataset, *network, request.params, part, publishPart});
                } else {
                    named.report.headline =
                        "No contact is in this selection. Widen it, or clear it.";
                    named.report.summary = {countFact("nodes", "", 0),
                                            countFact("contacts", "", 0)};
                }
            } catch (const InputError& error) {
                // In a comparison, a name that one dataset lacks must not hide the others.
                if (request.datasets.size() == 1) {
                    throw;
                }
                named.report.headline = "left out.";
                named.report.warnings = {error.what()};
            }
            reports.push_back(std::move(named));
        }
        return mergeReports(std::move(reports));
    };
}

std::string selectedContactsText(const Request& request, const Progress& progress)
{
    const NetworkPtr network = request.networkOf(*request.datasets.at(0), progress);
    if (network->contacts().size() == 0) {
        throw InputError("No contact is in this selection, so there is nothing to save.");
    }
    return contactListText(
        network->contacts(), network->people(),
        {true, !network->isMutual(), network->clockOrigin().value_or(Duration{0})}, progress);
}

} // namespace contactscope
