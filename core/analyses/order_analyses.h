#pragma once

#include "core/analysis/analysis.h"

namespace contactscope {

struct ChiSquaredSettings {
    std::size_t maxOrder = 4;
    double alpha = 0.01;

    static const Fields<ChiSquaredSettings>& fields();
};

struct ShuffleSettings {
    std::size_t count = 19;
    std::uint64_t seed = 1;

    static const Fields<ShuffleSettings>& fields();
};

struct OrderSettings {
    Delta delta = NamedGap::Mean;
    ChiSquaredSettings test{};
    ShuffleSettings shuffles{};

    static const Fields<OrderSettings>& fields();
};

[[nodiscard]] const Analysis& orderAnalysis();
[[nodiscard]] const Analysis& orderSweepAnalysis();

} // namespace contactscope
