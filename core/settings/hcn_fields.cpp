#include "core/settings/hcn_fields.h"

#include "core/base/input_error.h"
#include "core/settings/settings.h"

#include <format>

namespace contactscope {
namespace {

void requireField(bool valid, const std::string& name, const std::string& rule)
{
    if (!valid) {
        throw InputError(name + ": " + rule + ".");
    }
}

void requireInBounds(const Settings& settings, const std::string& path)
{
    for (const auto& [spec, value] : settings.entries()) {
        std::string keyInFiles = spec->key;
        std::ranges::replace(keyInFiles, '-', '_');
        const std::optional<std::string> fault = spec->faultIn(value);
        requireField(!fault, path + keyInFiles, fault.value_or(""));
    }
}

void validateAttribute(const HcnAttribute& attribute, std::uint32_t people, const std::string& path)
{
    requireField(!attribute.name.empty(), path + "name", "expected a name");
    requireInBounds({attribute, hcnAttributeFields()}, path);
    const auto& clusters = attribute.clusters;
    const std::uint64_t sum = std::ranges::fold_left(clusters, std::uint64_t{0}, std::plus{});
    requireField(clusters.size() == 1 ? sum <= people : sum == people, path + "clusters",
                 clusters.size() == 1
                     ? std::format("there are {} clusters for only {} people", sum, people)
                     : std::format("the sizes add up to {}, but there are {} people", sum, people));
    const std::size_t count = clusters.size() == 1 ? clusters[0] : clusters.size();
    for (const auto& [key, given] : {std::pair{"probability", attribute.probability.size()},
                                     {"power", attribute.power.size()}}) {
        requireField(
            given == 1 || given == count, path + key,
            std::format("expected one value, or one for each of the {} clusters, but found {}",
                        count, given));
    }
}

} // namespace

const Fields<HcnConfig>& hcnConfigFields()
{
    static const Fields<HcnConfig> table(
        field(
            "model", &HcnConfig::model, "Edge model",
            "1: everyone in a cluster is linked. 2: each pair with a probability. 3: preferential "
            "attachment that favours acquaintances. 3.1: the same without that favour"),
        field("people", &HcnConfig::people, "People", "The number of people")
            .within(2, HcnConfig::mostPeople),
        seedField(&HcnConfig::seed),
        field("budget-share", &HcnConfig::budgetShare, "T suffices for",
              "Sets the time budget T so that it is enough for this share of the people")
            .within(0, 1)
            .withSlider(0, 1),
        field("budget", &HcnConfig::budget,
              "or T =", "The time budget T as a value. It overrides the share")
            .within(1e-9, 1e12)
            .unsetMeans("by share"),
        field("compromise", &HcnConfig::compromise, "Compromise",
              "How two offers of time become one. Only min keeps everyone within T"),
        field("layers", &HcnConfig::layers, "Layers",
              "Whether an edge counts in the layer of every attribute that its ends share, or only "
              "in those that drew it"));
    return table;
}

const Fields<HcnAttribute>& hcnAttributeFields()
{
    static const Fields<HcnAttribute> table(
        field("name", &HcnAttribute::name, "Name",
              "For a real network, the name of one of its attributes"),
        field("clusters", &HcnAttribute::clusters, "Clusters",
              "How many equal clusters, or their sizes, as in 30, 20, 10")
            .within(1, HcnConfig::mostPeople),
        field("time", &HcnAttribute::time, "Time t",
              "The time that one contact through this attribute needs")
            .within(1e-9, 1e12)
            .withSlider(0.1, 10.1),
        field("probability", &HcnAttribute::probability, "Probability",
              "The chance of an edge within a cluster: one for all, or one for each")
            .within(0, 1)
            .withSlider(0, 1),
        field("power", &HcnAttribute::power, "Power",
              "How strongly arrivals favour the well linked: one for all clusters, or one for each")
            .within(-10, 10)
            .withSlider(0, 4),
        field("links", &HcnAttribute::links, "Links", "The links that each arrival makes")
            .within(1, HcnConfig::mostPeople),
        field("familiarity", &HcnAttribute::familiarity, "p′ / p",
              "How much likelier a link is between people already linked in a higher layer")
            .within(1, 1e6)
            .withSlider(1, 11));
    return table;
}

void validate(const HcnConfig& config)
{
    requireInBounds({config, hcnConfigFields()}, "");
    const std::vector<HcnAttribute>& attributes = config.attributes;
    requireField(!attributes.empty() && attributes.size() <= HcnConfig::mostAttributes,
                 "attributes", std::format("expected 1 to {} of them", HcnConfig::mostAttributes));
    for (const auto& [k, attribute] : attributes | std::views::enumerate) {
        const std::string path = std::format("attributes[{}].", k);
        validateAttribute(attribute, config.people, path);
        requireField(std::ranges::count(attributes, attribute.name, &HcnAttribute::name) == 1,
                     path + "name", inQuotes(attribute.name) + " is used twice");
    }
    const double edges = config.expectedEdges();
    requireField(edges <= HcnConfig::mostEdges, "attributes",
                 std::format("they would draw about {} edges; the limit is {}. Use fewer people, "
                             "more clusters or lower probabilities",
                             describeCount(edges), describeCount(HcnConfig::mostEdges)));
}

} // namespace contactscope
