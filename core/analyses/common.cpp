#include "core/analyses/common.h"
#include "core/base/input_error.h"
#include "core/base/text.h"
#include "core/reach/accessibility.h"

#include <format>

namespace contactscope {

ParamSpec deltaParam(bool optional)
{
    return {.key = "delta",
            .label = "Limit waiting to δ",
            .help =
                "The longest wait between two contacts of a path: 90, 5min, 1.5h, min, avg or max",
            .kind = ParamKind::Delta,
            .initial = optional ? "" : "avg",
            .unset = "no limit"};
}

ParamSpec timeAxisParam()
{
    return {.key = "time",
            .label = "Time axis",
            .help = "Show time as UTC clock time (if the file has dates), as elapsed since the "
                    "first contact, or as a share of the duration T",
            .kind = ParamKind::Choice,
            .choices = {"clock", "elapsed", "share"}};
}

ParamSpec seedParam()
{
    return {.key = "seed",
            .label = "Seed",
            .help = "One seed always gives the same random draws, on any number of threads",
            .kind = ParamKind::Integer,
            .initial = "1",
            .most = 2'000'000'000};
}

ParamSpec orderShufflesParam()
{
    return {.key = "shuffles",
            .label = "Time shuffles",
            .help = "How many time-shuffled copies to hold each order's statistic against. 19 "
                    "allow p = 0.05",
            .kind = ParamKind::Integer,
            .initial = "19",
            .most = 9999};
}

Duration resolveDelta(const std::string& text, const ContactNetwork& network)
{
    const TimeGaps& gaps = network.gaps();
    for (const auto& [name, gap] :
         {std::pair{"min", gaps.least}, {"avg", gaps.mean}, {"max", gaps.greatest}}) {
        if (text == name) {
            return gap;
        }
    }
    return parseDuration(text).value_or(unlimited);
}

ChosenDelta::ChosenDelta(const Context& context)
    : value(resolveDelta(deltaParam(true).text(context.params), context.network)),
      label(value == unlimited ? "no limit on waiting" : "δ = " + describe(value))
{
}

void ChosenDelta::record(const ContactNetwork& network, Report& report) const
{
    report.summary.push_back(
        secondsFact("delta", "", value == unlimited ? std::nullopt : std::optional{value}));
    if (network.contacts().steps() == 1) {
        report.warnings.emplace_back(
            "All contacts have the same time, so none can follow another.");
    } else if (value < network.gaps().least) {
        report.warnings.push_back(
            std::format("{} is below δ_min = {}, the shortest gap in the data, so no "
                        "contact can follow another.",
                        label, describe(network.gaps().least)));
    }
}

Axis deltaAxis()
{
    return {.label = "δ", .unit = Unit::Seconds, .log = true, .role = AxisRole::Delta};
}

TimeAxis::TimeAxis(const Context& context)
    : axis{.label = "Time", .unit = Unit::Seconds, .role = AxisRole::Time}
{
    const ContactNetwork& network = context.network;
    const std::string choice = timeAxisParam().text(context.params);
    if (choice == "share") {
        axis = {.label = "Time (share of T)", .unit = Unit::Share};
        m_scale = network.span() > Duration{0} ? 1 / toSeconds(network.span()) : 1;
        m_shift = -toSeconds(network.start()) * m_scale;
    } else if (choice != "elapsed" && network.clockOrigin()) {
        axis.clockOrigin = toSeconds(*network.clockOrigin());
    }
}

Values TimeAxis::of(const Column& seconds) const
{
    Values values = seconds;
    values.scale = m_scale;
    values.shift = m_shift;
    return values;
}

Fact secondsFact(std::string key, std::string label, std::optional<Duration> value)
{
    return {std::move(key), std::move(label), Unit::Seconds, value ? toSeconds(*value) : missing};
}

std::size_t affordableSearches(const Context& context, std::uint32_t width, std::size_t wanted)
{
    constexpr double mostSteps = 5e9;
    const double steps = searchCost(context.network, width, context.progress.cancelOnly());
    if (steps > mostSteps) {
        throw InputError(
            std::format("This grows with people × contacts, and would take about {} steps for each "
                        "δ; the limit is {}. Select fewer people or a shorter time.",
                        describeCount(steps), describeCount(mostSteps)));
    }
    return std::min(wanted, static_cast<std::size_t>(std::max(3.0, mostSteps / steps)));
}

std::string coarsenedWarning(std::size_t points)
{
    return std::format(
        "The network is large, so the sweep was coarsened to {} values of δ. Each is exact.",
        points);
}

} // namespace contactscope
