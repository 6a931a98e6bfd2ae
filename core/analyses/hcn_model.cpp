#include "core/analyses/hcn_model.h"

#include "core/analyses/common.h"
#include "core/analyses/comparison.h"
#include "core/analyses/selection_params.h"
#include "core/base/input_error.h"
#include "core/base/text.h"
#include "core/contacts/aggregated_graph.h"
#include "core/hcn/contact_simulation.h"
#include "core/io/contact_list.h"
#include "core/io/files.h"
#include "core/io/hcn_files.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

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
        structure->name = fmt::format("Model {}, seed {}", config.model, config.seed);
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

template <typename Number>
void applyList(const ParamValues& values, const std::string& key, std::vector<Number>& list)
{
    if (values.contains(key)) {
        list.clear();
        for (const std::string& item : split(values.at(key), ',')) {
            const auto number = parseNumber<Number>(item);
            if (!number || !std::isfinite(static_cast<double>(*number))) {
                throw UsageError(
                    fmt::format("{}: expected numbers with commas between them but found {}.", key,
                                inQuotes(item)));
            }
            list.push_back(*number);
        }
    }
}

template <typename Value>
void applyValue(const ParamValues& values, const std::string& key, Value& value)
{
    if (values.contains(key)) {
        if constexpr (std::is_arithmetic_v<Value>) {
            value = parseNumber<Value>(values.at(key)).value_or(value);
        } else {
            value = values.at(key);
        }
    }
}

} // namespace

ParamSpecs HcnParams::with(const ParamSpecs& more) const
{
    ParamSpecs all{config, source, edgeFile, attributeFile};
    all.insert(all.end(), more.begin(), more.end());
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
    return fmt::format("{} · T = {} · {}", structure->name, describeNumber(weights.budget),
                       config.compromise);
}

const ParamSpecs& hcnConfigParams()
{
    static const ParamSpecs specs{
        {.key = "model",
         .label = "Edge model",
         .help = "1: everyone in a cluster is linked. 2: each pair with a probability. 3: "
                 "preferential attachment that "
                 "favours acquaintances. 3.1: the same without that favour",
         .kind = ParamKind::Choice,
         .initial = "2",
         .choices = {"1", "2", "3", "3.1"}},
        {.key = "people",
         .label = "People",
         .help = "The number of people",
         .kind = ParamKind::Integer,
         .initial = "60",
         .least = 2,
         .most = HcnConfig::mostPeople},
        seedParam(),
        {.key = "budget-share",
         .label = "T suffices for",
         .help = "Sets the time budget T so that it is enough for this share of the people",
         .kind = ParamKind::Real,
         .initial = "0.8",
         .most = 1,
         .slider = {0, 1}},
        {.key = "budget",
         .label = "or T =",
         .help = "The time budget T as a value. It overrides the share",
         .kind = ParamKind::Real,
         .unset = "by share",
         .least = 1e-9,
         .most = 1e12},
        {.key = "compromise",
         .label = "Compromise",
         .help = "How two offers of time become one. Only min keeps everyone within T",
         .kind = ParamKind::Choice,
         .initial = "mean",
         .choices = {"mean", "min", "geometric", "harmonic"}},
        {.key = "layers",
         .label = "Layers",
         .help = "Whether an edge counts in the layer of every attribute that its ends share, or "
                 "only in those that drew it",
         .kind = ParamKind::Choice,
         .initial = "shared",
         .choices = {"shared", "drawn"}}};
    return specs;
}

ParamValues valuesOf(const HcnConfig& config)
{
    return {{"model", config.model},
            {"people", std::to_string(config.people)},
            {"seed", std::to_string(config.seed)},
            {"budget-share", fmt::to_string(config.budgetShare)},
            {"budget", config.budget ? fmt::to_string(*config.budget) : ""},
            {"compromise", config.compromise},
            {"layers", config.layers}};
}

void applyValues(const ParamValues& values, HcnConfig& config)
{
    applyValue(values, "model", config.model);
    applyValue(values, "people", config.people);
    applyValue(values, "seed", config.seed);
    applyValue(values, "budget-share", config.budgetShare);
    applyValue(values, "compromise", config.compromise);
    applyValue(values, "layers", config.layers);
    if (values.contains("budget") || values.contains("budget-share")) {
        config.budget =
            values.contains("budget") ? parseNumber<double>(values.at("budget")) : std::nullopt;
    }
}

const ParamSpecs& hcnAttributeParams()
{
    static const ParamSpecs specs{
        {.key = "name",
         .label = "Name",
         .help = "For a real network, the name of one of its attributes",
         .initial = "attribute"},
        {.key = "clusters",
         .label = "Clusters",
         .help = "How many equal clusters, or their sizes, as in 30, 20, 10",
         .initial = "4"},
        {.key = "time",
         .label = "Time t",
         .help = "The time that one contact through this attribute needs",
         .kind = ParamKind::Real,
         .initial = "1",
         .least = 1e-9,
         .most = 1e12,
         .slider = {0.1, 10.1}},
        {.key = "probability",
         .label = "Probability",
         .help = "The chance of an edge within a cluster: one for all, or one for each",
         .initial = "0.3",
         .slider = {0, 1}},
        {.key = "power",
         .label = "Power",
         .help =
             "How strongly arrivals favour the well linked: one for all clusters, or one for each",
         .initial = "1",
         .slider = {0, 4}},
        {.key = "links",
         .label = "Links",
         .help = "The links that each arrival makes",
         .kind = ParamKind::Integer,
         .initial = "1",
         .least = 1,
         .most = HcnConfig::mostPeople},
        {.key = "familiarity",
         .label = "p′ / p",
         .help = "How much likelier a link is between people already linked in a higher layer",
         .kind = ParamKind::Real,
         .initial = "1",
         .least = 1,
         .most = 1e6,
         .slider = {1, 11}}};
    return specs;
}

ParamValues valuesOf(const HcnAttribute& attribute)
{
    const auto listed = [](const auto& list) { return fmt::format("{}", fmt::join(list, ", ")); };
    return {{"name", attribute.name},
            {"clusters", listed(attribute.clusters)},
            {"time", fmt::to_string(attribute.time)},
            {"probability", listed(attribute.probability)},
            {"power", listed(attribute.power)},
            {"links", std::to_string(attribute.links)},
            {"familiarity", fmt::to_string(attribute.familiarity)}};
}

void applyValues(const ParamValues& values, HcnAttribute& attribute)
{
    applyValue(values, "name", attribute.name);
    applyList(values, "clusters", attribute.clusters);
    applyValue(values, "time", attribute.time);
    applyList(values, "probability", attribute.probability);
    applyList(values, "power", attribute.power);
    applyValue(values, "links", attribute.links);
    applyValue(values, "familiarity", attribute.familiarity);
}

const ParamSpecs& simulationParams()
{
    static const ParamSpecs specs{
        {.key = "days",
         .label = "Days",
         .help = "How many days of contacts to simulate",
         .kind = ParamKind::Integer,
         .initial = "3",
         .least = 1,
         .most = 3650},
        {.key = "hours",
         .label = "Hours a day",
         .help = "The length of each day's active time",
         .kind = ParamKind::Real,
         .initial = "8",
         .least = 0.01,
         .most = 24},
        {.key = "slots-per-unit",
         .label = "Slots per unit",
         .help = "Slots of 20 s a day for each unit of weight. At 3, a weight is minutes a day",
         .kind = ParamKind::Real,
         .initial = "3",
         .least = 1e-9,
         .most = 1e6},
        {.key = "overlap",
         .label = "Conversations may overlap",
         .help = "Let a person be in several conversations at once",
         .kind = ParamKind::Flag,
         .initial = "false"}};
    return specs;
}

SimulationText simulationText(const HcnModel& model, const ParamValues& values, bool withAttributes,
                              const Progress& progress)
{
    const ParamSpecs& specs = simulationParams();
    const ContactSimulation settings{
        .days = static_cast<std::uint32_t>(*specs[0].integer(values)),
        .slotsPerUnit = *specs[2].real(values),
        .slotsPerDay = static_cast<std::uint32_t>(fromSeconds(3600 * *specs[1].real(values))
                                                  / ContactSimulation::slot),
        .exclusive = !specs[3].flag(values),
        .seed = model.config.seed};
    const SimulatedContacts simulated = simulateContacts(
        model.network().graph, model.weights.agreed, settings, progress.slice(0, 0.8));
    if (simulated.contacts.size() == 0) {
        throw InputError("The weights are too small to give a single contact. Raise the slots per "
                         "unit, or the days.");
    }
    return {contactListText(simulated.contacts, model.network().people, {withAttributes},
                            progress.slice(0.8, 1)),
            simulated.unplaced == 0
                ? ""
                : counted(simulated.unplaced, "contact")
                      + " found no room in the day, and are missing from the simulation."};
}

} // namespace contactscope
