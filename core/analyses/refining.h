#pragma once

#include "core/analysis/analysis.h"
#include "core/reach/source_sample.h"

namespace contactscope {

template <typename Owner>
[[nodiscard]] Field<Owner> exactField(bool Owner::* member)
{
    return field("exact", member, "Exact, however slow",
                 "Compute the exact result, even where very large data would get an estimate")
        .folded();
}

/// The cost of the exact result. A step takes a few nanoseconds.
struct SearchWork {
    double steps = 0;
    /// How many sources are searched at once, at the cost of one. A sample is a multiple of this.
    std::size_t width = 1;
    /// Past this, a caller who does not listen gets an estimate.
    double mostSteps = 5e9;
    /// Whether a listener does too, since the exact result would take far too long.
    bool limitsListeners = false;
};

/// One answer on the way to the last.
struct Stage : SourceSample {
    /// The first of several, whose sample cannot be any smaller.
    bool isHurried = false;

    /// All the values of δ, or a few if it is hurried.
    [[nodiscard]] std::vector<Duration> gridFrom(const std::vector<Duration>& deltas) const;
};

/// Whoever listens gets estimates from growing samples of sources before a slow result. That result
/// is exact, unless the work is past its limit and nobody `insists`.
[[nodiscard]] std::vector<Stage> stagesOf(const Context& context, const SearchWork& work,
                                          bool insists);

struct RefinedReport {
    Report report;
    SourceSample sample;
};

/// Publishes the report of each stage, and returns the last.
[[nodiscard]] RefinedReport refine(const Context& context, const SearchWork& work, bool insists,
                                   const std::function<Report(Stage, const Progress&)>& reportFrom);

struct Estimated {
    /// As in “Accessibility matrix” was estimated from the paths that start at 512 of the 20,000
    /// people.
    std::string what;
    std::string basis;
    /// If not, a better answer will follow.
    bool isLast = true;
    /// The keys of figures that do not rest on the sample. If none does, nor does the sentence.
    std::vector<std::string> exactFigures{};
};

/// For an exact result that is past its limit: a command gives the same only if it insists.
void markAsInsisted(Report& report);

/// Says so in every part of the report.
void markAsEstimate(Report& report, const Estimated& estimated);

} // namespace contactscope
