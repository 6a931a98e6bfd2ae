#include "core/analysis/analysis.h"
#include "core/base/input_error.h"
#include "core/contacts/step.h"
#include "core/files/files.h"
#include "core/report/contact_list.h"
#include "core/report/graph_files.h"

namespace contactscope {
namespace {

NetworkPtr networkToSave(const Request& request, const Progress& progress)
{
    if (request.selection.hasParts()) {
        throw UsageError("The parts of a split or a comparison cannot be saved as one list of "
                         "contacts. Select one of them.");
    }
    const Dataset& dataset = *request.datasets.at(0);
    NetworkPtr network = request.networkOf(dataset, progress);
    if (network->contacts().size() == 0) {
        throw InputError("No contact is in this selection, so there is nothing to save.");
    }
    return network;
}

} // namespace

std::string selectedContactsText(const Request& request, char separator, const Progress& progress)
{
    const Dataset& dataset = *request.datasets.at(0);
    const NetworkPtr network = networkToSave(request, progress);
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

std::function<std::string(const Request&, const Progress&)>
contactWriterFor(const std::string& path)
{
    if (const std::string extension = extensionOf(path); isOneOf(extension, "graphml gexf")) {
        return [write = extension == "gexf" ? contactGexf : contactGraphMl](
                   const Request& request, const Progress& progress) {
            return write(*networkToSave(request, progress), progress);
        };
    }
    return [separator = separatorFor(path)](const Request& request, const Progress& progress) {
        return selectedContactsText(request, separator, progress);
    };
}

} // namespace contactscope
