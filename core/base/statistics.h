#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <span>
#include <vector>

namespace contactscope {

[[nodiscard]] inline double sumOf(std::span<const double> values)
{
    return std::ranges::fold_left(values, 0.0, std::plus{});
}

/// The quantile of sorted values, interpolating between neighbours (type 7 in R). `zeros` further
/// values, all 0, count as standing before them.
[[nodiscard]] inline double quantileOf(const std::vector<double>& sorted, double share,
                                       std::size_t zeros = 0)
{
    const std::size_t last = zeros + sorted.size() - 1;
    const auto at = [&](std::size_t i) { return i < zeros ? 0 : sorted[i - zeros]; };
    const double place = share * static_cast<double>(last);
    const auto below = static_cast<std::size_t>(place);
    return std::lerp(at(below), at(std::min(below + 1, last)), place - std::floor(place));
}

/// The least of 1, 2 and 5 times a power of ten that is not below `rough`.
[[nodiscard]] inline double roundStep(double rough)
{
    const double power = std::pow(10, std::floor(std::log10(rough)));
    for (const double factor : {1.0, 2.0, 5.0}) {
        if (rough <= factor * power * (1 + 1e-9)) {
            return factor * power;
        }
    }
    return 10 * power;
}

struct Moments {
    double mean = 0;
    /// Of a sample; zero for fewer than two values.
    double deviation = 0;
};

[[nodiscard]] inline Moments momentsOf(const std::vector<double>& values)
{
    Moments moments;
    const auto count = static_cast<double>(values.size());
    for (const double value : values) {
        moments.mean += value / count;
    }
    for (const double value : values) {
        moments.deviation += (value - moments.mean) * (value - moments.mean);
    }
    moments.deviation = count > 1 ? std::sqrt(moments.deviation / (count - 1)) : 0;
    return moments;
}

/// Spearman's coefficient, with tied values at their mean rank. NaN if either list is constant.
[[nodiscard]] inline double rankCorrelation(const std::vector<double>& left,
                                            const std::vector<double>& right)
{
    const auto centredRanks = [](std::vector<double> values) {
        std::vector<double> sorted = values;
        std::ranges::sort(sorted);
        for (double& value : values) {
            const auto [first, last] = std::ranges::equal_range(sorted, value);
            value = static_cast<double>((first - sorted.begin()) - (sorted.end() - last));
        }
        return values;
    };
    const auto dot = [](const auto& a, const auto& b) {
        return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
    };
    const std::vector<double> a = centredRanks(left);
    const std::vector<double> b = centredRanks(right);
    return dot(a, b) / std::sqrt(dot(a, a) * dot(b, b));
}

} // namespace contactscope
