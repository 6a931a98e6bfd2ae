#include "core/analyses/hcn/hcn_model.h"

#include "core/analyses/people_pictures.h"
#include "core/analysis/comparison.h"
#include "core/base/input_error.h"
#include "core/base/text.h"
#include "core/contacts/aggregated_graph.h"
#include "core/files/files.h"
#include "core/import/formats/attributed_graph.h"
#include "core/settings/hcn_fields.h"
#include "core/settings/hcn_files.h"
#include "core/settings/selection_settings.h"

#include "core/contacts/contact_time.h"
#include "core/hcn/fit_attributes.h"
#include <filesystem>
#include <format>

namespace contactscope {
namespace {

using StructurePtr = std::shared_ptr<const HcnStructure>;

/// Keeps the data's attributes that the configuration names or, if it names none, the first few.
void chooseLayers(HcnStructure& structure, const HcnConfig& config)
{
    std::vector<Attribute>& attributes = structure.network.people.attributes;
    if (std::ranges::contains(config.attributes, commonAttribute, &HcnAttribute::name)
        && !std::ranges::contains(attributes, commonAttribute, &Attribute::name)) {
        attributes.push_back(sharedByEveryone(structure.network.people.size()));
    }
    if (attributes.empty()) {
        throw InputError(structure.name
                         + " has no groups, so there is nothing to weight its edges by. Open it "
                           "with a roster.");
    }
    std::vector<Attribute> named;
    for (const HcnAttribute& wanted : config.attributes) {
        for (const Attribute& own : attributes) {
            // Stored configurations know an attribute with no header as "class".
            if (own.name == wanted.name
                || (own.name == unnamedAttribute && wanted.name == "class")) {
                named.emplace_back(own).name = wanted.name;
            }
        }
    }
    attributes.resize(std::min(attributes.size(), config.attributes.size()));
    attributes = named.empty() ? attributes : named;
    structure.network.shareLayers();
}

StructurePtr buildStructure(const Request& request, const HcnSettings& settings,
                            const Progress& progress)
{
    const HcnConfig& config = settings.config;
    auto structure = std::make_shared<HcnStructure>();
    if (settings.source == HcnSource::Model) {
        structure->network = generateHcn(config, progress);
        structure->name = std::format("Model {}, seed {}", nameOf(config.model), config.seed);
        return structure;
    }
    if (settings.source == HcnSource::Files) {
        const std::string& edges = settings.edgeList;
        const std::string& table = settings.attributeTable;
        if (edges.empty() || table.empty()) {
            throw UsageError("Give both an edge list and an attribute table.");
        }
        SmallTable edgeList = readSmallTable(edges, "");
        const SmallTable roster = readSmallTable(table, "");
        structure->files = {edgeList.file, roster.file};
        structure->network = attributedGraphFrom(std::move(edgeList), roster, structure->warnings);
        structure->name = std::filesystem::path(edges).filename();
    } else if (request.datasets.empty()) {
        throw UsageError("Open a dataset first, to weight its aggregated graph.");
    } else {
        const NetworkPtr network = request.networkOf(*request.datasets[0], progress);
        if (network->contacts().size() == 0) {
            throw InputError("No contact is selected.");
        }
        const auto& aggregated = network->index<AggregatedGraph>(progress);
        structure->network = {network->people(), {network->personCount(), aggregated.edges}, {}};
        structure->observed = contactStepsByEdge(*network, network->contacts().whole(), progress);
        for (double& time : structure->observed) {
            time *= toSeconds(network->recording().step);
        }
        structure->name =
            caption({request.datasets[0]->origin.name, request.selection.filter.describe()});
    }
    chooseLayers(*structure, config);
    return structure;
}

/// All that a structure depends on, but for a dataset.
struct StructureKey {
    HcnSettings settings;
    std::string fileStamps;

    friend bool operator==(const StructureKey&, const StructureKey&) = default;
};

/// Each dataset keeps its last structure, so that closing the dataset frees it.
using LatestStructure = Latest<StructureKey, HcnStructure>;

StructurePtr structureFor(const Request& request, const HcnSettings& settings,
                          const Progress& progress)
{
    StructureKey key{settings, changeStampOf(settings.edgeList) + "\n"
                                   + changeStampOf(settings.attributeTable)};
    HcnConfig& unweighted = key.settings.config;
    unweighted.budget.reset();
    unweighted.budgetShare = 1;
    unweighted.compromise = {};
    unweighted.unit = {};
    for (HcnAttribute& attribute : unweighted.attributes) {
        attribute.time = 1;
    }
    const auto build = [&] { return buildStructure(request, settings, progress); };
    if (settings.source == HcnSource::Dataset && !request.datasets.empty()) {
        return request.networkOf(*request.datasets[0], progress)
            ->index<LatestStructure>()
            .get(key, progress, build);
    }
    static const LatestStructure latest;
    return latest.get(key, progress, build);
}

} // namespace

std::vector<InputFile> hcnFilesOf(const Request& request, const Progress& progress)
{
    const auto settings = request.settings.as<HcnSettings>();
    return settings.source == HcnSource::Files ? structureFor(request, settings, progress)->files
                                               : std::vector<InputFile>{};
}

DataUse hcnDataUse(const Settings& settings)
{
    // An HCN's edges have no direction.
    return settings.as<HcnSettings>().source == HcnSource::Dataset ? DataUse::FirstAsMutual
                                                                   : DataUse::None;
}

HcnModel::HcnModel(const Request& request, const Progress& progress)
{
    const auto settings = request.settings.as<HcnSettings>();
    config = settings.config;
    validate(config);
    structure = structureFor(request, settings, progress);
    const std::vector<HcnAttribute> given = std::exchange(config.attributes, {});
    for (const Attribute& layer : network().people.attributes) {
        const auto named = std::ranges::find(given, layer.name, &HcnAttribute::name);
        config.attributes.push_back(named == given.end() ? given.at(config.attributes.size())
                                                         : *named);
    }
    weights = weighHcn(network(), config);
}

std::string HcnModel::describeBudget() const
{
    return describeNumber(weights.budget)
           + (config.unit == HcnUnit::None ? "" : " " + nameOf(config.unit));
}

std::string HcnModel::caption() const
{
    return std::format("{} · T = {} · {}", structure->name, describeBudget(),
                       nameOf(config.compromise));
}

std::size_t HcnModel::layerNumbered(std::size_t number, std::string_view setting) const
{
    if (number > config.attributes.size()) {
        throw UsageError(std::format("{}: there are only {}.", setting,
                                     counted(config.attributes.size(), "attribute")));
    }
    return number - 1;
}

Table HcnModel::peopleTable() const
{
    std::vector<double> degrees(network().graph.people);
    for (const auto [i, j] : network().graph.edges) {
        ++degrees[i];
        ++degrees[j];
    }
    Table table{"people", "People", personColumns(network().people)};
    table.columns.insert(
        table.columns.end(),
        {{"degree", "Edges", Unit::Count, degrees},
         {"needed", "Time needed", Unit::Number, weights.neededStrength},
         {"scale", "Scale ν", Unit::Number, weights.scale},
         {"agreed", "Time agreed", Unit::Number, weights.agreedStrength},
         {"over_budget", "Over T", Unit::Count, tabulate(degrees.size(), [&](auto i) {
              return weights.isOverBudget(static_cast<PersonId>(i));
          })}});
    return table;
}

} // namespace contactscope
