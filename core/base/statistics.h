#pragma once

#include <cmath>
#include <vector>

namespace contactscope {

/// Of sorted values, interpolating between neighbours (type 7 in R).
[[nodiscard]] inline double quantileOf(const std::vector<double>& sorted, double share)
{
    const double place = share * static_cast<double>(sorted.size() - 1);
    const auto below = static_cast<std::size_t>(place);
    return std::lerp(sorted[below], sorted[std::min(below + 1, sorted.size() - 1)],
                     place - std::floor(place));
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

} // namespace contactscope
