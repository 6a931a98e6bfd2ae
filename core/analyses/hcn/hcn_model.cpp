#include "core/analyses/hcn/hcn_model.h"

#include "core/analyses/people_pictures.h"
#include "core/analysis/comparison.h"
#include "core/base/input_error.h"
#include "core/base/text.h"
#include "core/contacts/aggregated_graph.h"
#include "core/files/files.h"
#include "core/import/formats/attributed_graph.h"
#include "core/settings/hcn_files.h"
#include "core/settings/selection_settings.h"

#include <format>

namespace contactscope {
namespace {

using StructurePtr = std::shared_ptr<const HcnStructure>;

/// Keeps the data's attributes that the configuration names or, if it names none, the first few.
void chooseLayers(HcnStructure& structure, const HcnConfig& config)
{
    std::vector<Attribute>& attributes = structure.network.people.attributes;
    if (attributes.empty()) {
        throw InputError(structure.name
                         + " has no classes, so there is nothing to weight its edges by. Open it "
                           "with a roster.");
    }
    std::vector<Attribute> named;
    for (const HcnAttribute& wanted : config.attributes) {
        std::ranges::copy_if(attributes, std::back_inserter(named),
                             [&](const Attribute& own) { return own.name == wanted.name; });
    }
    attributes.resize(std::min(attributes.size(), config.attributes.size()));
    attributes = named.empty() ? attributes : named;
    structure.network.shareLayers();
}

StructurePtr buildStructure(const Request& request, const HcnConfig& config,
                            const Progress& progress)
{
    const HcnParams& specs = hcnParams();
    const std::string source = specs.source.text(request.params);
    auto structure = std::make_shared<HcnStructure>();
    if (source == "model") {
        structure->network = generateHcn(config, progress);
        structure->name = std::format("Model {}, seed {}", config.model, config.seed);
        return structure;
    }
    if (source == "files") {
        const std::string edges = specs.edgeFile.text(request.params);
        const std::string table = specs.attributeFile.text(request.params);
        if (edges.empty() || table.empty()) {
            throw UsageError("Give both an edge list and an attribute table.");
        }
        structure->network = readAttributedGraph(edges, table, structure->warnings);
        structure->name = edges.substr(edges.rfind('/') + 1);
    } else if (request.datasets.empty()) {
        throw UsageError("Open a dataset first, to weight its aggregated graph.");
    } else {
        const NetworkPtr network =
            request.networkOf(*request.datasets[0], progress, Direction::Mutual);
        if (network->contacts().size() == 0) {
            throw InputError("No contact is selected.");
        }
        const auto& aggregated = network->index<AggregatedGraph>(progress);
        structure->network = {network->people(), {network->personCount(), aggregated.edges}, {}};
        const double slot =
            network->gaps().least > Duration{0} ? toSeconds(network->gaps().least) : 1;
        structure->observed = tabulate(aggregated.edges.size(),
                                       [&](auto e) { return aggregated.contactCounts[e] * slot; });
        structure->name =
            caption({request.datasets[0]->origin.name, describeSelection(request.selection)});
    }
    chooseLayers(*structure, config);
    return structure;
}

/// A dataset keeps its own, so that closing it frees that too.
struct LatestStructure {
    LatestStructure(const ContactNetwork& /*network*/, const Progress& /*progress*/) {}

    Latest<std::string, HcnStructure> structure;
};

StructurePtr structureFor(const Request& request, const HcnConfig& config, const Progress& progress)
{
    const HcnParams& specs = hcnParams();
    HcnConfig unweighted = config;
    unweighted.budget.reset();
    unweighted.budgetShare = 1;
    unweighted.compromise.clear();
    for (HcnAttribute& attribute : unweighted.attributes) {
        attribute.time = 1;
    }
    std::string key = hcnConfigJson(unweighted) + specs.source.text(request.params);
    for (const ParamSpec& file : {specs.edgeFile, specs.attributeFile}) {
        key += "\n" + file.text(request.params) + changeStampOf(file.text(request.params));
    }
    const auto build = [&] { return buildStructure(request, config, progress); };
    if (specs.source.text(request.params) == "dataset" && !request.datasets.empty()) {
        return request.networkOf(*request.datasets[0], progress, Direction::Mutual)
            ->index<LatestStructure>()
            .structure.get(key, progress, build);
    }
    static const Latest<std::string, HcnStructure> latest;
    return latest.get(key, progress, build);
}

} // namespace

ParamSpecs HcnParams::with(const ParamSpecs& more) const
{
    ParamSpecs all{config, source, edgeFile, attributeFile};
    all.append_range(more);
    return all;
}

const HcnParams& hcnParams()
{
    static const HcnParams params;
    return params;
}

HcnConfig hcnConfigIn(const ParamValues& params)
{
    const std::string json = hcnParams().config.text(params);
    return json.empty() ? hcnPreset(hcnPresetNames().front()) : parseHcnConfig(json);
}

HcnModel::HcnModel(const Request& request, const Progress& progress)
    : config(hcnConfigIn(request.params))
{
    config.validate();
    structure = structureFor(request, config, progress);
    const std::vector<HcnAttribute> given = std::exchange(config.attributes, {});
    for (const Attribute& layer : network().people.attributes) {
        const auto named = std::ranges::find(given, layer.name, &HcnAttribute::name);
        config.attributes.push_back(named == given.end() ? given.at(config.attributes.size())
                                                         : *named);
    }
    weights = weighHcn(network(), config);
    const HcnParams& specs = hcnParams();
    detection = {specs.method.text(request.params) == "louvain" ? CommunityMethod::Louvain
                                                                : CommunityMethod::Leiden,
                 *specs.resolution.real(request.params), config.seed};
}

std::string HcnModel::caption() const
{
    return std::format("{} · T = {} · {}", structure->name, describeNumber(weights.budget),
                       config.compromise);
}

std::optional<std::size_t> HcnModel::layerIn(const ParamSpec& spec, const ParamValues& params) const
{
    const auto number = spec.integer(params);
    if (number > config.attributes.size()) {
        throw UsageError(std::format("{}: there are only {}.", spec.key,
                                     counted(config.attributes.size(), "attribute")));
    }
    return number ? std::optional{*number - 1} : std::nullopt;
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
