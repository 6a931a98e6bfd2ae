#pragma once

#include "core/analyses/shuffle_ensemble.h"
#include "core/analysis/analysis.h"
#include "core/contacts/shuffle.h"

namespace contactscope {

struct BandSettings {
    bool shown = false;
    NullModel model = NullModel::Times;
    std::size_t replicates = 100;
    std::uint64_t seed = 1;

    static const Fields<BandSettings>& fields();
};

/// How to measure, on a shuffled network, the curve of one of a report's plots.
struct BandRecipe {
    /// The points of the curve, for the table.
    Column x;
    /// The same on the plot's axis.
    Values plotX;
    Unit unit;
    SeriesStyle medianStyle;
    Measure measure;
};

/// Lays the median and the 95% band of the shuffles over the report's last plot, and publishes the
/// report as they arrive. Only one curve is kept of each replicate.
[[nodiscard]] Report withBands(const Context& context, const BandSettings& settings,
                               const Report& report, const BandRecipe& recipe);

} // namespace contactscope
