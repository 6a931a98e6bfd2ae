#include "core/analyses/common.h"
#include "core/base/text.h"

#include <format>

namespace contactscope {

ChosenDelta::ChosenDelta(const Delta& delta, const ContactNetwork& network)
    : value(resolve(delta, network.gaps())),
      label(value == unlimited ? "no limit on waiting" : "δ = " + describe(value))
{
}

void ChosenDelta::mark(Report& report, std::string quantity, double result) const
{
    if (value != unlimited && value > Duration{0}) {
        report.curvePoints.push_back({{std::move(quantity)}, toSeconds(value), result});
    }
}

void ChosenDelta::record(const ContactNetwork& network, Report& report) const
{
    report.summary.push_back(
        secondsFact("delta", "", value == unlimited ? std::nullopt : std::optional{value}));
    if (network.contacts().snapshots() == 1) {
        report.warnings.emplace_back(
            "All contacts have the same time, so none can follow another.");
    } else if (value < network.gaps().least) {
        report.warnings.push_back(std::format("{} is below {}, the shortest gap in the data, so no "
                                              "contact can follow another.",
                                              label, describe(network.gaps().least)));
    }
}

Axis deltaAxis()
{
    return {.label = "Longest wait, δ",
            .unit = Unit::Seconds,
            .log = true,
            .role = AxisRole::LongestWait};
}

TimeAxis::TimeAxis(std::optional<TimeScale> scale, const ContactNetwork& network)
    : axis{.label = "Time", .unit = Unit::Seconds, .role = AxisRole::Time}
{
    if (scale == TimeScale::Share) {
        axis = {.label = "Time (share of the recording)", .unit = Unit::Share};
        m_scale = network.span() > Duration{0} ? 1 / toSeconds(network.span()) : 1;
        m_shift = -toSeconds(network.start()) * m_scale;
    } else if (scale != TimeScale::Elapsed) {
        axis.clock = network.clock();
    }
}

Values TimeAxis::of(const Column& seconds) const
{
    Values values = seconds;
    values.scale = m_scale;
    values.shift = m_shift;
    return values;
}

void addClockColumn(Table& table, const ContactNetwork& network, const std::string& key)
{
    if (network.clock()) {
        table.columns.push_back(table[key].onClock(*network.clock()));
    }
}

Series curveAgainstDelta(std::string quantity, Values deltas, Values values)
{
    return {.name = "",
            .style = SeriesStyle::Steps,
            .x = std::move(deltas),
            .y = std::move(values),
            .id = {std::move(quantity)}};
}

std::string describeFirstRule(FirstRule rule)
{
    return std::format("rule “first”{}{}", rule.ties == Ties::Name ? ", ties by name" : "",
                       rule.noReturns ? ", no returns" : "");
}

std::string describeReturns(double share)
{
    return std::isnan(share) || share == 0
               ? ""
               : std::format(" {} of the hand-ons go straight back, as in A → B → A: "
                             "two people still talking.",
                             describeShare(share));
}

Fact secondsFact(std::string key, std::string label, std::optional<Duration> value)
{
    return {std::move(key), std::move(label), Unit::Seconds, value ? toSeconds(*value) : missing};
}

std::string assumedStepNote(const Recording& recording)
{
    return recording.sampling != Sampling::Irregular
               ? ""
               : std::format(" The rows have no regular step, so each is taken to last {}. To say "
                             "how long one lasts, set the import option resolution.",
                             describe(recording.step));
}

void warnOfMissingClock(Report& report, const ContactNetwork& network)
{
    if (!network.clock()) {
        report.warnings.emplace_back(
            "The recording has no clock, so a day is 24 h from its first contact. To count from "
            "midnight, say when it began with the import option time-zero.");
    }
}

} // namespace contactscope
