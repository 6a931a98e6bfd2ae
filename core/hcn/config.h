#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace contactscope {

/// Something that people share, such as a team. A cluster is the people with one value of it.
struct HcnAttribute {
    std::string name;
    /// One number: that many clusters, as equal as can be. Several: their sizes.
    std::vector<std::uint32_t> clusters{4};
    /// t_k: the time that one contact through this attribute needs.
    double time = 1;
    /// Model 2. One for all clusters, or one for each.
    std::vector<double> probability{0.3};
    /// Model 3: the power of attachment, for all clusters or for each.
    std::vector<double> power{1};
    /// Model 3: the links of each arrival.
    std::uint32_t links = 1;
    /// Model 3: p′ / p, how much likelier a link is between people already linked in a higher
    /// layer.
    double familiarity = 1;

    [[nodiscard]] std::vector<std::uint32_t> clusterSizes(std::uint32_t people) const;
    friend bool operator==(const HcnAttribute&, const HcnAttribute&) = default;
};

struct HcnConfig {
    static constexpr std::uint32_t mostPeople = 2'000'000;
    static constexpr std::size_t mostAttributes = 64;
    static constexpr double mostEdges = 20'000'000;

    std::uint32_t people = 60;
    std::uint64_t seed = 1;
    /// "1", "2", "3" or "3.1".
    std::string model = "2";
    /// In falling priority.
    std::vector<HcnAttribute> attributes;
    /// "shared": an edge is in every layer whose attribute its ends share. "drawn": only in those
    /// that drew it.
    std::string layers = "shared";
    /// "mean", "min", "geometric" or "harmonic".
    std::string compromise = "mean";
    /// T. Without it, T is the least time that is enough for `budgetShare` of the people.
    std::optional<double> budget;
    double budgetShare = 0.8;

    /// Throws InputError, naming the field, for a value out of range or too many expected edges.
    void validate() const;
    /// Over all layers, before their overlap is merged.
    [[nodiscard]] double expectedEdges() const;

    friend bool operator==(const HcnConfig&, const HcnConfig&) = default;
};

/// A list's value for one cluster.
[[nodiscard]] inline double valueFor(const std::vector<double>& values, std::size_t cluster)
{
    return values[values.size() == 1 ? 0 : cluster];
}

} // namespace contactscope
