#pragma once

#include "core/base/random.h"

#include <compare>

namespace contactscope {

/// Orders edges by their strength. Ties are scattered, or the people with low ids would win them
/// all.
struct RankedEdge {
    [[nodiscard]] static RankedEdge of(std::uint32_t edge, double strength)
    {
        return {strength, static_cast<std::uint32_t>(scramble(edge)), edge};
    }

    double strength = 0;
    /// The defaults rank above every edge that has no strength.
    std::uint32_t scatter = UINT32_MAX;
    std::uint32_t edge = UINT32_MAX;

    auto operator<=>(const RankedEdge&) const = default;
};

} // namespace contactscope
