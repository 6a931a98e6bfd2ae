#pragma once

#include "core/analyses/shuffle_ensemble.h"
#include "core/analysis/analysis.h"
#include "core/contacts/shuffle.h"

namespace contactscope {

template <typename Owner>
[[nodiscard]] Field<Owner> nullModelField(NullModel Owner::* member)
{
    return field("null-model", member, "Shuffle",
                 "What is moved at random. spells: whole encounters, to each other's start times. "
                 "times: single contacts. snapshots: whole timestamps. timelines: whole "
                 "histories, among pairs")
        .folded();
}

struct BandSettings {
    bool shown = false;
    NullModel model = NullModel::Spells;
    std::size_t replicates = 100;
    std::uint64_t seed = 1;

    /// The progress for work on the recorded contacts. If there are shuffles, they take far longer,
    /// so only they move the bar.
    [[nodiscard]] Progress forObserved(const Progress& progress) const
    {
        return shown ? progress.cancelOnly() : progress;
    }

    static const Fields<BandSettings>& fields();
};

/// How to measure, on a shuffled network, the curve of one of a report's plots.
struct BandRecipe {
    /// The points of the curve, for the table.
    std::vector<Column> points;
    /// The same on the plot's axis.
    Values plotX;
    Unit unit;
    SeriesStyle medianStyle;
    Measure measure;
};

inline constexpr std::size_t mostBandDeltas = 12;

/// For a curve against δ that is measured at `deltas`.
[[nodiscard]] BandRecipe bandAgainstDelta(const std::vector<Duration>& deltas, Unit unit,
                                          Measure measure);

/// Adds the median and the 95% band of the shuffles as a table, lays them over the report's last
/// plot if it has one, and publishes the report as they arrive. Only one curve is kept of each
/// replicate.
[[nodiscard]] Report withBands(const Context& context, const BandSettings& settings,
                               const Report& report, const BandRecipe& recipe);

} // namespace contactscope
