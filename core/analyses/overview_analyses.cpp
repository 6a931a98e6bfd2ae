#include "core/analyses/overview_analyses.h"

#include "core/activity/durations.h"
#include "core/activity/edge_activity.h"
#include "core/analyses/common.h"
#include "core/base/text.h"
#include "core/contacts/encounters.h"

#include <algorithm>
#include <format>

namespace contactscope {
namespace {

/// In hours even past two days, which would read like a length of the recording.
std::string describeContactTime(double seconds)
{
    if (seconds < 7200) {
        return describeSeconds(seconds);
    }
    const double hours = seconds / 3600;
    return (seconds < 360'000 ? describeNumber(hours, 3) : describeCount(std::round(hours))) + " h";
}

/// "75 people had 14,037 encounters over 4.02 days, from …"
std::string describeRecording(const ContactNetwork& network, const EncounterTotals& encounters)
{
    const Recording& recording = network.recording();
    const std::string people = counted(network.personCount(), "person", "people");
    const std::string contacts = counted(network.contacts().size(), "contact");
    std::string period =
        network.span() > Duration{0} ? "over " + describe(network.span()) : "at a single time";
    period += network.clock() ? ", from " + network.clock()->describe(network.start()) : "";
    if (recording.sampling == Sampling::Irregular) {
        return std::format("{} had {} {}.{}", people, contacts, period, assumedStepNote(recording));
    }
    return std::format("{} had {} {}. These lasted {} in all, recorded as {} of {}.", people,
                       counted(encounters.count, "encounter"), period,
                       describeContactTime(encounters.seconds), contacts, describe(recording.step));
}

Report summaryReport(const Context& context, const NoSettings& /*settings*/)
{
    const ContactNetwork& network = context.network;
    const auto snapshots = static_cast<double>(network.contacts().snapshots());
    const TimeGaps& gaps = network.gaps();
    const Duration step = network.recording().step;
    const bool regular = network.recording().sampling != Sampling::Irregular;
    const EncounterTotals encounters = totalEncounters(network, context.progress);
    Report report;
    report.summary = {countFact("nodes", "People", network.personCount()),
                      countFact("contacts", "Contacts", network.contacts().size()),
                      secondsFact("duration", "Duration", network.span()),
                      secondsFact("delta_min", "Shortest gap", gaps.least),
                      {"delta_avg", "Mean gap", Unit::Seconds,
                       snapshots > 1 ? toSeconds(network.span()) / (snapshots - 1) : 0},
                      secondsFact("delta_max", "Longest gap", gaps.greatest),
                      textFact("direction", "Direction", nameOf(network.direction()))};
    if (const std::optional<Clock>& clock = network.clock()) {
        report.summary.push_back(textFact(
            "start", "",
            spellTime({std::chrono::floor<std::chrono::seconds>(clock->wallAt(network.start()))})));
    }
    report.summary.insert(report.summary.end(),
                          {secondsFact("step", regular ? "Step" : "", step),
                           countFact("encounters", regular ? "Encounters" : "", encounters.count),
                           {"contact_time", regular ? "Contact time" : "", Unit::Seconds,
                            encounters.seconds, describeContactTime(encounters.seconds)},
                           {"regular_step", "", Unit::YesNo, regular ? 1.0 : 0.0}});
    if (network.clock() && network.clock()->zone()) {
        report.summary.push_back(textFact("time_zone", "", network.clock()->zone()->name()));
    }
    report.headline = describeRecording(network, encounters);

    const RowAccount rows = context.dataset.originFor(network.direction()).rows;
    std::vector<std::string> fates{"read", "kept"};
    std::vector<double> counts{static_cast<double>(rows.read), static_cast<double>(rows.kept())};
    std::vector<std::string> places(2);
    for (const Omission why : allOmissions) {
        if (rows[why].count > 0) {
            fates.push_back(nameOf(why));
            counts.push_back(static_cast<double>(rows[why].count));
            places.push_back(rows.describePlaces(why));
        }
    }
    report.tables.push_back({"rows",
                             "Rows of the file. " + context.dataset.origin.reading,
                             {{"fate", "Rows", fates},
                              {"count", "Count", Unit::Count, counts},
                              {"where", "Where", places}}});
    return report;
}

Report activityReport(const Context& context, const ActivitySettings& settings)
{
    const ContactNetwork& network = context.network;
    const Duration step = network.recording().step;
    const Duration width = settings.bin.value_or(step > Duration{0} ? step : oneSecond);
    // Bins of one step stay on the scans, wherever on the clock those fall.
    const TimeBins edges(network.start(), width, width > step ? network.clock() : std::nullopt);
    const std::vector<ActiveBin> bins = edgeActivity(network, edges, context.progress);

    // Every silent bin gets a row, unless that would make the table mostly years of zeros.
    constexpr std::int64_t mostBinsListed = 500'000;
    const bool listsAll = bins.back().index < mostBinsListed;
    std::vector<double> times;
    std::vector<double> pairs;
    const std::size_t mostRows = listsAll ? bins.back().index + 1 : 2 * bins.size();
    times.reserve(mostRows);
    pairs.reserve(mostRows);
    std::int64_t next = 0;
    const auto addRow = [&](std::int64_t index, std::uint32_t count) {
        times.push_back(toSeconds(edges.startOf(index)));
        pairs.push_back(count);
    };
    for (const ActiveBin bin : bins) {
        for (; next < bin.index; next = listsAll ? next + 1 : bin.index) {
            addRow(next, 0);
        }
        addRow(next++, bin.pairs);
    }
    const ActiveBin peak = std::ranges::max(bins, {}, &ActiveBin::pairs);
    const Duration peakTime = edges.startOf(peak.index);
    const double end = network.clock() && width <= 366 * oneDay ? toSeconds(edges.startOf(next))
                                                                : times.back() + toSeconds(width);
    const bool leavesOutBins = std::ssize(times) < next;
    Table table{"activity",
                leavesOutBins ? "Active pairs per bin (a silent stretch is one row)"
                              : "Active pairs per bin",
                {{"time", "Start of bin", Unit::Seconds, std::move(times)},
                 {"pairs", "Pairs", Unit::Count, std::move(pairs)}}};
    addClockColumn(table, network);

    Report report;
    report.headline = std::format(
        "Activity peaks at {} in a bin of {}, at {}.", counted(peak.pairs, "pair"), describe(width),
        network.clock() ? network.clock()->describe(peakTime) : describe(peakTime));
    report.summary = {secondsFact("bin", "", width), countFact("peak", "Peak activity", peak.pairs),
                      secondsFact("peak_time", "", peakTime)};
    report.tables = {table};
    const TimeAxis time(settings.timeScale, network);
    const Series curve{.name = "",
                       .style = SeriesStyle::FilledSteps,
                       .x = time.of(table["time"]),
                       .y = table["pairs"],
                       .extent = time.at(end)};
    report.figures.push_back({"activity", "Edge activity", "bins of " + describe(width), table.key,
                              Plot{time.axis, {"Pairs in contact", Unit::Count}, {curve}}});
    return report;
}

/// Adds the table and chart of one distribution.
void addDistribution(Report& report, const std::string& key, const std::string& title,
                     const std::string& quantity, const DurationCounts& counts)
{
    std::uint64_t total = 0;
    for (const auto& entry : counts) {
        total += entry.second;
    }
    std::vector<double> atLeast;
    std::uint64_t left = total;
    for (const auto& [value, count] : counts) {
        atLeast.push_back(static_cast<double>(left) / static_cast<double>(total));
        left -= count;
    }
    const Table table{
        key,
        title,
        {{"duration", quantity, Unit::Seconds,
          tabulate(counts.size(), [&](auto i) { return toSeconds(counts[i].first); })},
         {"count", "Count", Unit::Count,
          tabulate(counts.size(), [&](auto i) { return counts[i].second; })},
         {"at_least", "Share at least this long", Unit::Share, std::move(atLeast)}}};
    report.tables.push_back(table);
    report.figures.push_back(
        {key, title, "", key,
         Plot{.x = {quantity, Unit::Seconds, true},
              .y = {"Share at least this long", Unit::Number, true},
              .series = {{"", SeriesStyle::Line, table["duration"], table["at_least"]}},
              .overlays = true}});
}

Report durationsReport(const Context& context, const NoSettings& /*settings*/)
{
    const EncounterDurations found = encounterDurations(context.network, context.progress);
    Report report;
    addDistribution(report, "durations", "Contact duration", "Length of an encounter",
                    found.durations);
    addDistribution(report, "gaps", "Gaps between a pair's encounters", "Gap", found.gaps);
    const std::optional<Duration> duration = medianOf(found.durations);
    const std::optional<Duration> gap = medianOf(found.gaps);
    report.summary = {secondsFact("median_duration", "", duration),
                      secondsFact("median_gap", "", gap)};
    report.headline = std::format(
        "The median encounter lasts {}, and {}.{}", describe(duration.value_or(Duration{0})),
        gap ? "the median gap until a pair meets again is " + describe(*gap)
            : "no pair meets again",
        assumedStepNote(context.network.recording()));
    return report;
}

} // namespace

const Fields<ActivitySettings>& ActivitySettings::fields()
{
    static const Fields<ActivitySettings> table(
        field("bin", &ActivitySettings::bin, "Bin width",
              "The width of the bins in which distinct pairs are counted. By default the step, "
              "which shows every scan")
            .positive(),
        timeScaleField(&ActivitySettings::timeScale));
    return table;
}

const Analysis& summaryAnalysis()
{
    static const Analysis analysis =
        perDataset("summary", "Summary",
                   "People, encounters, contact time, duration and the gaps between timestamps",
                   summaryReport);
    return analysis;
}

const Analysis& activityAnalysis()
{
    static const Analysis analysis = perDataset(
        "activity", "Edge activity", "The number of pairs in contact over time", activityReport);
    return analysis;
}

const Analysis& durationsAnalysis()
{
    static const Analysis analysis = perDataset(
        "durations", "Durations", "How long encounters last, and the gaps until a pair meets again",
        durationsReport);
    return analysis;
}

} // namespace contactscope
