#include "core/reach/source_sample.h"

#include "core/base/random.h"
#include "core/base/statistics.h"

namespace contactscope {

Groups<std::uint32_t> SourceSample::within(const Components& components) const
{
    const std::size_t people = components.componentOf.size();
    const std::vector<PersonId> order =
        isEverybody() ? indices(people) : Random(seed).permutation(people);
    return groupBy(
        std::min(size, people), components.members.size(),
        [&](std::size_t i) { return components.componentOf[order[i]]; },
        [&](std::size_t i) { return components.localId[order[i]]; });
}

Estimate SourceSample::total(double sampled, double most, std::size_t people) const
{
    if (size >= people) {
        return Estimate::exactly(sampled);
    }
    const auto drawn = static_cast<double>(size);
    const auto all = static_cast<double>(people);
    // The finite population correction: nobody is drawn twice, so the sample is as precise as a
    // larger one drawn with replacement.
    return shareOf(sampled / (drawn * most), drawn / (1 - drawn / all)).times(all * most);
}

Estimate SourceSample::ratio(std::span<const double> above, std::span<const double> below,
                             std::size_t people) const
{
    constexpr double studentsT = 2.0395; // For one degree of freedom less than there are groups.
    const double base = sumOf(below);
    const double value = base > 0 ? sumOf(above) / base : 0;
    double squares = 0;
    for (const auto [top, bottom] : std::views::zip(above, below)) {
        squares += std::pow(top - value * bottom, 2);
    }
    const double undrawn = 1 - static_cast<double>(size) / static_cast<double>(people);
    const double error = std::sqrt(undrawn * squares * groups / (groups - 1)) / base;
    return {value, error, std::max(0.0, value - studentsT * error), value + studentsT * error};
}

} // namespace contactscope
