#pragma once

#include "core/base/grouping.h"
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

namespace contactscope {

/// A mean over random runs, with its 95% interval.
struct Estimate {
    double mean = NAN;
    /// The standard error.
    double error = NAN;
    double low = NAN;
    double high = NAN;
    /// If so, it has no interval.
    bool isExact = false;

    [[nodiscard]] static Estimate exactly(double value) { return {.mean = value, .isExact = true}; }

    [[nodiscard]] Estimate times(double factor) const
    {
        return {mean * factor, error * factor, low * factor, high * factor, isExact};
    }
};

/// In standard errors, either way.
inline constexpr double intervalWidth = 1.959964;

/// A share of n, with Wilson's interval, which stays within 0 and 1 and is not empty at either.
[[nodiscard]] inline Estimate shareOf(double share, double n)
{
    const double added = intervalWidth * intervalWidth / n;
    const double middle = (share + added / 2) / (1 + added);
    const double half = std::sqrt(added * share * (1 - share) + added * added / 4) / (1 + added);
    return {share, std::sqrt(share * (1 - share) / n), std::clamp(middle - half, 0.0, share),
            std::clamp(middle + half, share, 1.0)};
}

[[nodiscard]] inline Estimate chanceOf(std::uint64_t successes, std::uint64_t trials)
{
    return shareOf(static_cast<double>(successes) / static_cast<double>(trials),
                   static_cast<double>(trials));
}

/// The sum of some terms, and that of their squares.
struct TermSums {
    double sum = 0;
    double squares = 0;

    void add(const TermSums& other)
    {
        sum += other.sum;
        squares += other.squares;
    }
};

/// The sums of whole numbers. They are exact, so their order is of no account. Zeros need not be
/// added.
class Tally {
public:
    void add(std::int64_t value, std::uint64_t times = 1)
    {
        m_sum += Wide{value} * times;
        m_squares += Wide{value} * value * times;
    }
    void add(const Tally& other)
    {
        m_sum += other.m_sum;
        m_squares += other.m_squares;
    }

    [[nodiscard]] TermSums inUnitsOf(double unit) const
    {
        return {static_cast<double>(m_sum) / unit, static_cast<double>(m_squares) / unit / unit};
    }

    [[nodiscard]] Estimate over(std::uint64_t runs) const
    {
        const auto n = static_cast<double>(runs);
        const double mean = static_cast<double>(m_sum) / n;
        const double error =
            runs > 1 ? std::sqrt(std::max(0.0, static_cast<double>(m_squares) / n - mean * mean)
                                 / (n - 1))
                     : NAN;
        return {mean, error, mean - intervalWidth * error, mean + intervalWidth * error};
    }
    /// For values that cannot be negative.
    [[nodiscard]] Estimate ofCountsOver(std::uint64_t runs) const
    {
        Estimate estimate = over(runs);
        estimate.low = std::max(estimate.low, 0.0);
        return estimate;
    }

private:
    __extension__ using Wide = __int128;

    Wide m_sum = 0;
    Wide m_squares = 0;
};

} // namespace contactscope
