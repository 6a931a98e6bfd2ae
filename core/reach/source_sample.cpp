#include "core/reach/source_sample.h"

#include "core/base/random.h"
#include "core/base/statistics.h"

namespace contactscope {

std::vector<PersonId> SourceSample::among(std::size_t people) const
{
    std::vector<PersonId> order =
        isEverybody() ? indices(people) : Random(seed).permutation(people);
    order.resize(sizeAmong(people));
    return order;
}

Groups<std::uint32_t> SourceSample::within(const Components& components) const
{
    const std::vector<PersonId> order = among(components.componentOf.size());
    return groupBy(
        order.size(), components.members.size(),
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

std::vector<Estimate> SourceSample::totals(const std::vector<TermSums>& sampled) const
{
    // Wilson and Hilferty's approximation to a quantile of the gamma distribution.
    const auto quantile = [](double mean, double variance, double deviations) {
        const double spread = mean > 0 ? variance / (9 * mean * mean) : 0;
        return mean * std::pow(std::max(0.0, 1 - spread + deviations * std::sqrt(spread)), 3);
    };
    TermSums pooled;
    for (const TermSums& own : sampled) {
        pooled.add(own);
    }
    // As in Fay and Feuer's interval, the upper end allows for one more term, which the sample
    // missed.
    const double missed = pooled.sum > 0 ? pooled.squares / pooled.sum : 1;
    const auto drawn = static_cast<double>(sizeAmong(sampled.size()));
    const double share = drawn / static_cast<double>(sampled.size());
    return sampled | std::views::transform([&](const TermSums& own) {
               const double variance =
                   (1 - share) * std::max(0.0, own.squares - own.sum * own.sum / drawn);
               return Estimate{
                   own.sum, std::sqrt(variance), quantile(own.sum, variance, -intervalWidth),
                   quantile(own.sum + missed, variance + missed * missed, intervalWidth)}
                   .times(1 / share);
           })
           | std::ranges::to<std::vector>();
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
