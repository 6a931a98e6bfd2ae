#pragma once

#include "core/analysis/analysis.h"

/// Settings and pieces of reports that several analyses share.
namespace contactscope {

/// The request's δ, and what a report says of it.
struct ChosenDelta {
    ChosenDelta(const Delta& delta, const ContactNetwork& network);

    Duration value;
    /// "δ = 36.8 s", or "no limit on waiting".
    std::string label;

    /// Adds δ to the summary, and a warning if it lets nothing be handed on.
    void record(const ContactNetwork& network, Report& report) const;
};

[[nodiscard]] Axis deltaAxis();

enum class TimeScale { Clock, Elapsed, Share };

template <>
inline constexpr auto enumNames<TimeScale> = spelled<TimeScale>(
    {{TimeScale::Clock, "clock"}, {TimeScale::Elapsed, "elapsed"}, {TimeScale::Share, "share"}});

template <typename Owner>
[[nodiscard]] Field<Owner> timeScaleField(std::optional<TimeScale> Owner::* member)
{
    return field("time", member, "Time axis",
                 "Show time as UTC clock time (if the file has dates), as elapsed since the first "
                 "contact, or as a share of the duration T");
}

/// A time axis on that scale, and how to put a column of seconds on it.
struct TimeAxis {
    TimeAxis(std::optional<TimeScale> scale, const ContactNetwork& network);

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
