#include "core/settings/hcn_fields.h"

#include "core/analyses/common.h"
#include "core/base/input_error.h"
#include "core/base/text.h"

#include <format>

namespace contactscope {
namespace {

template <typename Number>
void applyList(const ParamValues& values, const std::string& key, std::vector<Number>& list)
{
    if (values.contains(key)) {
        list.clear();
        for (const std::string& item : split(values.at(key), ',')) {
            const auto number = parseNumber<Number>(item);
            if (!number || !std::isfinite(static_cast<double>(*number))) {
                throw UsageError(
                    std::format("{}: expected numbers with commas between them but found {}.", key,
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
            {"budget-share", spellNumber(config.budgetShare)},
            {"budget", config.budget ? spellNumber(*config.budget) : ""},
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
    const auto listed = [](const auto& list) {
        return join(list | std::views::transform(spellNumber) | std::ranges::to<std::vector>(),
                    ", ");
    };
    return {{"name", attribute.name},
            {"clusters", listed(attribute.clusters)},
            {"time", spellNumber(attribute.time)},
            {"probability", listed(attribute.probability)},
            {"power", listed(attribute.power)},
            {"links", std::to_string(attribute.links)},
            {"familiarity", spellNumber(attribute.familiarity)}};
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

} // namespace contactscope
