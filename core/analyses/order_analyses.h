#pragma once

#include "core/analyses/null_bands.h"
#include "core/paths/ties.h"

namespace contactscope {

struct ChiSquaredSettings {
    std::size_t maxOrder = 4;
    double alpha = 0.01;
    Ties ties = Ties::Drawn;

    static const Fields<ChiSquaredSettings>& fields();
};

struct ShuffleSettings {
    std::optional<std::size_t> count{};
    NullModel model = NullModel::Spells;
    std::uint64_t seed = 1;

    static const Fields<ShuffleSettings>& fields();
};

struct OrderSettings {
    Delta delta = UsualDelta{};
    ChiSquaredSettings test{};
    ShuffleSettings shuffles{};
    bool exact = false;

    static const Fields<OrderSettings>& fields();
};

struct OrderSweepSettings {
    ChiSquaredSettings test{};
    BandSettings bands{};

    static const Fields<OrderSweepSettings>& fields();
};

[[nodiscard]] const Analysis& orderAnalysis();
[[nodiscard]] const Analysis& orderSweepAnalysis();

} // namespace contactscope
