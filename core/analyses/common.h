#pragma once

#include "core/analysis/analysis.h"
#include "core/paths/hand_ons.h"

/// Settings and pieces of reports that several analyses share.
namespace contactscope {

/// The request's δ, and what a report says of it.
struct ChosenDelta {
    ChosenDelta(const Delta& delta, const ContactNetwork& network);

    Duration value;
    /// "δ = 36.8 s", or "no limit on waiting".
    std::string label;

    /// What a curve against δ is at this δ. Nothing is recorded for no limit.
    void mark(Report& report, std::string quantity, double result) const;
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
    return field(
        "time", member, "Time axis",
        "Show time as clock time (if the recording has a clock), as elapsed since the first "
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

/// If the network has a clock, adds one of the table's columns on it as a last column.
void addClockColumn(Table& table, const ContactNetwork& network, const std::string& key = "time");

/// Joins the points with steps, since a result holds from one gap in the data to the next.
[[nodiscard]] Series curveAgainstDelta(std::string quantity, Values deltas, Values values);

template <typename Owner>
[[nodiscard]] Field<Owner> tiesField(Ties Owner::* member)
{
    return field("ties", member, "Simultaneous contacts",
                 "Which of a person's simultaneous contacts a path goes on with. drawn: a fixed "
                 "draw that ignores names. name: the partner whose name sorts first, as the "
                 "paper did")
        .folded();
}

/// "rule “first”", and what is unusual about it.
[[nodiscard]] std::string describeFirstRule(FirstRule rule);

/// "62.0% of the hand-ons go straight back …", or nothing if none does.
[[nodiscard]] std::string describeReturns(double share);

[[nodiscard]] Fact secondsFact(std::string key, std::string label, std::optional<Duration> value);

/// For a sentence that gives lengths of time. Empty if the step was measured or chosen.
[[nodiscard]] std::string assumedStepNote(const Recording& recording);

/// For a result by day, if the recording has no clock.
void warnOfMissingClock(Report& report, const ContactNetwork& network);

} // namespace contactscope
