#include "core/hcn/config.h"

#include "core/base/input_error.h"
#include "core/base/text.h"

#include <format>
#include <numeric>

namespace contactscope {
namespace {

void requireField(bool valid, const std::string& field, const std::string& rule)
{
    if (!valid) {
        throw InputError(field + ": " + rule + ".");
    }
}

void requireWithin(double value, double least, double most, const std::string& field)
{
    requireField(value >= least && value <= most, field,
                 std::format("expected a number from {} to {} but found {}", spellNumber(least),
                             spellNumber(most), spellNumber(value)));
}

void requirePositive(double value, const std::string& field)
{
    requireField(value >= 1e-9 && value <= 1e12, field,
                 std::format("expected a positive number, from 1e-9 to 1e12, but found {}", value));
}

void validateAttribute(const HcnAttribute& attribute, std::uint32_t people, const std::string& path)
{
    const auto& clusters = attribute.clusters;
    requireField(!attribute.name.empty(), path + "name", "expected a name");
    requireField(!clusters.empty() && std::ranges::min(clusters) > 0, path + "clusters",
                 "expected positive whole numbers");
    const std::uint64_t sum = std::accumulate(clusters.begin(), clusters.end(), std::uint64_t{0});
    requireField(clusters.size() == 1 ? sum <= people : sum == people, path + "clusters",
                 clusters.size() == 1
                     ? std::format("there are {} clusters for only {} people", sum, people)
                     : std::format("the sizes add up to {}, but there are {} people", sum, people));
    requirePositive(attribute.time, path + "time");
    const std::size_t count = clusters.size() == 1 ? clusters[0] : clusters.size();
    const auto checkList = [&](const std::vector<double>& values, const char* key, double least,
                               double most) {
        requireField(
            values.size() == 1 || values.size() == count, path + key,
            std::format("expected one value, or one for each of the {} clusters, but found {}",
                        count, values.size()));
        for (const double value : values) {
            requireWithin(value, least, most, path + key);
        }
    };
    checkList(attribute.probability, "probability", 0, 1);
    checkList(attribute.power, "power", -10, 10);
    requireWithin(attribute.links, 1, HcnConfig::mostPeople, path + "links");
    requireWithin(attribute.familiarity, 1, 1e6, path + "familiarity");
}

} // namespace

std::vector<std::uint32_t> HcnAttribute::clusterSizes(std::uint32_t people) const
{
    if (clusters.size() > 1) {
        return clusters;
    }
    std::vector<std::uint32_t> sizes(clusters[0], people / clusters[0]);
    std::fill_n(sizes.begin(), people % clusters[0], sizes[0] + 1);
    return sizes;
}

double HcnConfig::expectedEdges() const
{
    double total = 0;
    for (const HcnAttribute& attribute : attributes) {
        std::size_t cluster = 0;
        for (const double size : attribute.clusterSizes(people)) {
            const double links =
                model.starts_with('3') ? std::min<double>(attribute.links, size - 1) : size - 1;
            total += (links * size - links * (links + 1) / 2)
                     * (model == "2" ? valueFor(attribute.probability, cluster++) : 1);
        }
    }
    return total;
}

void HcnConfig::validate() const
{
    requireWithin(people, 2, mostPeople, "people");
    requireWithin(static_cast<double>(seed), 0, 2e9, "seed");
    requireField(isOneOf(model, "1 2 3 3.1"), "model",
                 "expected 1, 2, 3 or 3.1 but found " + inQuotes(model));
    requireField(isOneOf(layers, "shared drawn"), "layers",
                 "expected shared or drawn but found " + inQuotes(layers));
    requireField(isOneOf(compromise, "mean min geometric harmonic"), "compromise",
                 "expected mean, min, geometric or harmonic but found " + inQuotes(compromise));
    requireWithin(budgetShare, 0, 1, "budget_share");
    requirePositive(budget.value_or(1), "budget");
    requireField(!attributes.empty() && attributes.size() <= mostAttributes, "attributes",
                 std::format("expected 1 to {} of them", mostAttributes));
    for (std::size_t k = 0; k < attributes.size(); ++k) {
        const std::string path = std::format("attributes[{}].", k);
        validateAttribute(attributes[k], people, path);
        requireField(std::ranges::count(attributes, attributes[k].name, &HcnAttribute::name) == 1,
                     path + "name", inQuotes(attributes[k].name) + " is used twice");
    }
    const double edges = expectedEdges();
    requireField(edges <= mostEdges, "attributes",
                 std::format("they would draw about {} edges; the limit is {}. Use fewer people, "
                             "more clusters or lower probabilities",
                             describeCount(edges), describeCount(mostEdges)));
}

} // namespace contactscope
