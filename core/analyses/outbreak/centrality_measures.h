#pragma once

#include "core/analyses/outbreak/outbreak_settings.h"
#include "core/analyses/refining.h"

namespace contactscope {

/// Some columns of the table of centralities.
struct MeasuredColumns {
    Table table;
    /// Those that hold a measure, and not the ends of its interval.
    std::vector<std::string> keys;
    std::string subtitle{};
    SourceSample sample{};
};

/// A measure that gets better from stage to stage.
struct StagedMeasure {
    using Compute = std::function<MeasuredColumns(SourceSample, const Progress&)>;

    std::string name;
    std::vector<Stage> stages;
    Compute compute;

    std::optional<MeasuredColumns> latest{};
    /// One measure that cannot be computed must not hide the others.
    std::string failure{};

    void advanceTo(SourceSample sample, const Progress& progress);
};

/// They refer to the context.
[[nodiscard]] std::vector<StagedMeasure> measuresFor(const Context& context,
                                                     const CentralitySettings& settings);

} // namespace contactscope
