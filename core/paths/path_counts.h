#pragma once

#include "core/base/statistics.h"

#include "core/base/estimate.h"
#include <cstddef>
#include <numeric>
#include <optional>
#include <span>
#include <vector>

namespace contactscope {

/// How many causal paths have each length. Doubles, because `all` counts pass 2⁶⁴ on tiny input.
struct PathCounts {
    /// Entry l − 1 is for length l.
    std::vector<double> byLength;
    /// What shares are taken of. It can include paths longer than the list.
    double total = 0;

    struct Intervals {
        Estimate total;
        std::vector<Estimate> shares;
    };
    /// Only if the counts are estimates.
    std::optional<Intervals> intervals{};

    [[nodiscard]] static PathCounts of(std::vector<double> byLength)
    {
        const double total = sumOf(byLength);
        return {std::move(byLength), total};
    }

    [[nodiscard]] double at(std::size_t length) const
    {
        return length <= byLength.size() ? byLength[length - 1] : 0;
    }

    [[nodiscard]] double share(std::size_t length) const
    {
        return total > 0 ? at(length) / total : 0;
    }

    /// A length that a sample lacks has no interval.
    [[nodiscard]] Estimate estimatedShare(std::size_t length) const
    {
        return intervals && length <= intervals->shares.size()
                   ? intervals->shares[length - 1]
                   : Estimate{.mean = share(length), .isExact = !intervals};
    }

    [[nodiscard]] double shareLongerThan(std::size_t length) const
    {
        const auto shorter = std::span(byLength).first(std::min(length, byLength.size()));
        return total > 0 ? (total - sumOf(shorter)) / total : 0;
    }

    /// The greatest listed length that has a path.
    [[nodiscard]] std::size_t longest() const
    {
        std::size_t length = byLength.size();
        while (length > 0 && byLength[length - 1] == 0) {
            --length;
        }
        return length;
    }
};

} // namespace contactscope
