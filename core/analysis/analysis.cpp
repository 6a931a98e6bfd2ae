#include "core/analysis/analysis.h"

#include "core/base/input_error.h"
#include "core/contacts/groups.h"
#include "core/settings/names.h"
#include "core/settings/selecting.h"

#include <format>

namespace contactscope {
namespace {

std::string describeData(const Dataset& dataset, Direction direction)
{
    const ContactNetwork& network = *dataset.network(direction);
    const Recording& recording = network.recording();
    const RowAccount rows = dataset.originFor(direction).rows;
    return std::format(
        "The dataset {} holds {} among {} over {}, {}. {}. Contacts were taken as {}.{}",
        dataset.origin.name, counted(network.contacts().size(), "contact"),
        counted(network.personCount(), "person", "people"), describe(network.span()),
        network.clock() ? "from " + network.clock()->describe(network.start())
                        : "with no clock, so days were counted from its first contact",
        recording.hasRegularStep() ? "Each stands for one step of " + describe(recording.step)
                                   : "They have no regular step",
        nameOf(direction), rows.leftOut() > 0 ? " " + rows.describe() : "");
}

} // namespace

const Fields<NoSettings>& NoSettings::fields()
{
    static const Fields<NoSettings> table;
    return table;
}

NetworkPtr Request::networkOf(const Dataset& dataset, const Progress& progress) const
{
    return selectedFrom(dataset.network(directionOf(dataset)), selection, progress);
}

std::optional<Attribute> Context::groupsBy(const std::vector<std::string>& names) const
{
    const People& everybody = dataset.mutual->people();
    std::optional<Attribute> attribute =
        contactscope::groupsBy(names, selection.breaks.value_or(std::vector<double>{}), everybody);
    if (attribute) {
        attribute->valueOf = picked(attribute->valueOf, idsWithin(everybody, network.people()));
    }
    return attribute;
}

PersonId Context::person(const std::string& label) const
{
    if (const auto found = network.people().find(label)) {
        return *found;
    }
    (void)personNamed(label, dataset.mutual->people());
    throw UnknownName(
        inQuotes(label)
        + " is in the recording, but has no contact in this selection. Widen it, or clear it.");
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
    if (use != DataUse::EveryDataset) {
        request.direction = Direction::Mutual;
    }
    if (use == DataUse::FirstAsMutual) {
        request.datasets.resize(std::min<std::size_t>(request.datasets.size(), 1));
        request.selection.splitBy.clear();
        request.selection.compared.clear();
    }
    // Its own setting takes the place of the selection's, since a command has one --by.
    if (request.settings.has("by")) {
        request.selection.groupBy.clear();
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
            provenance.dataSentences.push_back(describeData(*dataset, direction));
        }
        provenance.dataSentences.push_back(request.selection.inSentences());
        return report;
    };
    return stamped(compute(request, progress, Publisher(publisher.through<Report>(stamped))));
}

} // namespace contactscope
