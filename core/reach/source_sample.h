#pragma once

#include "core/base/estimate.h"
#include "core/reach/components.h"

namespace contactscope {

/// The people from whom a search starts: everybody, or some who are drawn at random. A larger
/// sample of one seed holds the smaller.
struct SourceSample {
    std::size_t size = SIZE_MAX;
    std::uint64_t seed = 1;

    [[nodiscard]] bool isEverybody() const { return size == SIZE_MAX; }

    [[nodiscard]] std::size_t sizeAmong(std::size_t people) const { return std::min(size, people); }
    [[nodiscard]] std::vector<PersonId> among(std::size_t people) const;
    /// For each component, their positions among its members.
    [[nodiscard]] Groups<std::uint32_t> within(const Components& components) const;

    /// A total over all `people`, from that over the sample, where each adds from 0 to `most`.
    /// The interval is that of people who add all or nothing, so it holds however much they differ.
    [[nodiscard]] Estimate total(double sampled, double most, std::size_t people) const;

    /// For each person, a total over all people, from what each of the sample adds to it. A few may
    /// add far more than the rest.
    [[nodiscard]] std::vector<Estimate> totals(const std::vector<TermSums>& sampled) const;

    /// How many random groups a sample is dealt into, to measure the error of a ratio.
    static constexpr std::size_t groups = 32;
    /// The ratio of two totals over all people. `above` and `below` hold each group's sums.
    [[nodiscard]] Estimate ratio(std::span<const double> above, std::span<const double> below,
                                 std::size_t people) const;
};

} // namespace contactscope
