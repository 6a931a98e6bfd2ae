#pragma once

#include "core/analysis/analysis.h"
#include "core/contacts/shuffle.h"

namespace contactscope {

/// The settings of the bands, after `own`.
[[nodiscard]] ParamSpecs withBandParams(ParamSpecs own);

/// How to measure, on a shuffled network, the curve of one of a report's plots.
struct BandRecipe {
    /// The points of the curve, for the table.
    Column x;
    /// The same on the plot's axis.
    Values plotX;
    Unit unit;
    SeriesStyle medianStyle;
    std::function<std::vector<double>(const ContactNetwork&, const Progress&)> measure;
};

[[nodiscard]] bool wantsBands(const Context& context);

/// Lays the median and the 95% band of the shuffles over the report's last plot, and publishes the
/// report as they arrive. Only one curve is kept of each replicate.
[[nodiscard]] Report withBands(const Context& context, const Report& report,
                               const BandRecipe& recipe);

} // namespace contactscope
