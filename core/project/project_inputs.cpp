#include "core/project/project_inputs.h"

#include "core/analyses/hcn/hcn_analyses.h"
#include "core/analyses/hcn/hcn_simulation.h"
#include "core/files/checksum.h"
#include "core/files/files.h"
#include "core/files/inputs.h"
#include "core/library/catalogue.h"
#include "core/project/migrations.h"
#include <format>

namespace contactscope {
namespace {

bool isPresent(const std::string& path)
{
    std::error_code absent;
    return std::filesystem::exists(path, absent);
}

DatasetPtr findAndOpen(const ProjectInput& wanted, const Progress& progress)
{
    InputSpec input = wanted.input;
    if (wanted.lacksRoster()) {
        throw InputError(std::format("The project's roster {} is not there.",
                                     printable(withoutFolder(input.options.roster))));
    }
    if (isCatalogueId(input.source) || isPresent(input.source)) {
        return wanted.fromVersion1 ? openAsVersion1(input, progress)
                                   : openDataset(input, progress, true);
    }
    if (const CatalogueEntry* const entry = catalogueEntryWithChecksum(wanted.sha256)) {
        input.source = entry->id;
        return openDataset(input, progress, true);
    }
    if (const std::optional<Simulation>& simulation = wanted.simulation) {
        std::vector<DatasetPtr> base;
        if (simulation->base) {
            base.push_back(findAndOpen(*simulation->base, progress.cancelOnly()));
        }
        DatasetPtr remade = simulate(*simulation, base, input.options, progress).dataset;
        // Where a file is named too, the configuration may have been changed since it was made.
        if (input.source.empty() || remade->origin.sha256 == wanted.sha256) {
            return remade;
        }
    }
    throw InputError(std::format("The project's input {} is not there.",
                                 printable(withoutFolder(input.source))));
}

} // namespace

bool operator==(const Simulation& left, const Simulation& right)
{
    const bool sameBase =
        left.base && right.base ? *left.base == *right.base : left.base == right.base;
    return sameBase && left.network == right.network && left.contacts == right.contacts
           && left.selection == right.selection;
}

bool isCatalogueId(const std::string& source)
{
    return source == sampleId || catalogueEntry(source) != nullptr;
}

bool ProjectInput::lacksRoster() const
{
    return !input.options.roster.empty() && !isPresent(input.options.roster);
}

InputSpec portableInputOf(const Dataset& dataset)
{
    InputSpec input = dataset.input;
    const std::string& path = dataset.origin.path;
    const CatalogueEntry* const entry = catalogueEntryWithChecksum(dataset.origin.sha256);
    std::error_code absent;
    if (entry != nullptr
        && std::filesystem::equivalent(locate(entry->contacts).value_or(""), path, absent)) {
        input.source = entry->id;
    } else if (!isCatalogueId(input.source) || withoutFolder(path) == input.source) {
        input.source = path;
    }
    if (std::string& roster = input.options.roster; !roster.empty()) {
        roster = dataset.origin.roster->path;
    }
    return input;
}

SimulatedDataset simulate(const Simulation& simulation, const std::vector<DatasetPtr>& base,
                          const ImportOptions& options, const Progress& progress)
{
    const HcnModel model(
        hcnAnalysis().narrowed({base, {}, simulation.network, simulation.selection}),
        progress.slice(0, 0.2));
    const SimulationText simulated = simulationText(
        model, simulation.contacts, {.withAttributes = true}, progress.slice(0.2, 0.7));
    const std::string folder = userDataFolder() + "/simulations";
    const std::string path =
        folder + "/simulated-" + checksumOfBytes(simulated.rows).substr(0, 8) + ".tsv";
    makeFolder(folder);
    Provenance sources{
        .analysis = {}, .settings = {}, .inputs = {}, .otherFiles = model.structure->files};
    for (const DatasetPtr& dataset : base) {
        sources.inputs.push_back(dataset->origin);
    }
    Inputs(sources.paths()).write(path, simulated.rows);
    return {openDataset({path, options}, progress.slice(0.7, 1), true), simulated.warning};
}

std::vector<OpenedInput> openInputs(const std::vector<ProjectInput>& inputs,
                                    const Progress& progress)
{
    std::vector<OpenedInput> opened;
    for (const ProjectInput& wanted : inputs) {
        const Progress part = progress.part(opened.size(), inputs.size());
        OpenedInput& own = opened.emplace_back();
        try {
            own.dataset = findAndOpen(wanted, part);
        } catch (const InputError& error) {
            own.problem = error.what();
            continue;
        }
        if (!wanted.sha256.empty() && own.dataset->origin.sha256 != wanted.sha256) {
            own.problem =
                printable(own.dataset->origin.source)
                + " is not the file that the project was saved with, so results may differ.";
        }
    }
    return opened;
}

} // namespace contactscope
