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
};

struct RefinedReport {
    Report report;
    SourceSample sample;
};

/// Answers first, and then refines. Where the exact result is slow, whoever listens gets estimates
/// from growing samples of sources, and at last the exact result. If nobody listens, work past its
/// limit gets one estimate, unless `insists`.
[[nodiscard]] RefinedReport
refine(const Context& context, const SearchWork& work, bool insists,
       const std::function<Report(SourceSample, const Progress&)>& reportFrom);

/// All the values of δ, or a few of them for a first estimate whose sample cannot be any smaller.
[[nodiscard]] std::vector<Duration> gridFor(const Context& context, const SearchWork& work,
                                            SourceSample sample,
                                            const std::vector<Duration>& deltas);

/// Says in every part of the report that it is an estimate. `basis` follows "estimated from", as in
/// "the paths that start at 512 of the 20,000 people".
void markAsEstimate(Report& report, const std::string& basis);

} // namespace contactscope
