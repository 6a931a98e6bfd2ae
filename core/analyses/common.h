#pragma once

#include "core/analysis/analysis.h"

/// Settings and pieces of reports that several analyses share.
namespace contactscope {

/// With `optional`, the default is no limit on waiting.
[[nodiscard]] ParamSpec deltaParam(bool optional = false);
[[nodiscard]] ParamSpec timeAxisParam();
[[nodiscard]] ParamSpec seedParam();
[[nodiscard]] ParamSpec orderShufflesParam();

/// A δ as typed, for this network. An empty text is no limit.
[[nodiscard]] Duration resolveDelta(const std::string& text, const ContactNetwork& network);

/// The request's δ, and what a report says of it.
struct ChosenDelta {
    explicit ChosenDelta(const Context& context);

    Duration value;
    /// "δ = 36.8 s", or "no limit on waiting".
    std::string label;

    /// Adds δ to the summary, and a warning if it lets nothing be handed on.
    void record(const ContactNetwork& network, Report& report) const;
};

[[nodiscard]] Axis deltaAxis();

/// A time axis as the `time` setting asks, and how to put a column of seconds on it.
struct TimeAxis {
    explicit TimeAxis(const Context& context);

    [[nodiscard]] double at(double seconds) const { return seconds * m_scale + m_shift; }
    [[nodiscard]] Values of(const Column& seconds) const;

    Axis axis;

private:
    double m_scale = 1;
    double m_shift = 0;
};

[[nodiscard]] Fact secondsFact(std::string key, std::string label, std::optional<Duration> value);

/// How many values of δ a sweep of searches can afford, from 3 to `wanted`. Throws InputError if
/// even one search is past the limit. `width` is the number of sources that a search takes at once.
[[nodiscard]] std::size_t affordableSearches(const Context& context, std::uint32_t width,
                                             std::size_t wanted);

/// For a report whose grid was thinned.
[[nodiscard]] std::string coarsenedWarning(std::size_t points);

} // namespace contactscope
