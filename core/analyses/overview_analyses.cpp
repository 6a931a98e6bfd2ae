#include "core/analyses/overview_analyses.h"

#include "core/activity/edge_activity.h"
#include "core/activity/spells.h"
#include "core/analyses/common.h"
#include "core/base/text.h"

#include <algorithm>
#include <format>

namespace contactscope {
namespace {

Report summaryReport(const Context& context, const NoSettings& /*settings*/)
{
    const ContactNetwork& network = context.network;
    const auto steps = static_cast<double>(network.contacts().snapshots());
    const TimeGaps& gaps = network.gaps();
    Report report;
    report.summary = {countFact("nodes", "People", network.personCount()),
                      countFact("contacts", "Contacts", network.contacts().size()),
                      secondsFact("duration", "Duration", network.span()),
                      secondsFact("delta_min", "δ_min", gaps.least),
                      {"delta_avg", "δ_avg", Unit::Seconds,
                       steps > 1 ? toSeconds(network.span()) / (steps - 1) : 0},
                      secondsFact("delta_max", "δ_max", gaps.greatest),
                      textFact("direction", "Direction", nameOf(network.direction()))};
    report.headline =
        std::format("{} had {} {}", counted(network.personCount(), "person", "people"),
                    counted(network.contacts().size(), "contact"),
                    steps > 1 ? "over " + describe(network.span()) : "at a single time");
    if (const auto origin = network.clockOrigin()) {
        const std::string start = describeClock(toSeconds(*origin) + toSeconds(network.start()));
        report.headline += ", from " + start + " UTC";
        report.summary.push_back(textFact("start", "", start));
    }
    report.headline += ".";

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
    const Duration least = network.gaps().least;
    const Duration width = settings.bin.value_or(least > Duration{0} ? least : oneSecond);
    const std::vector<ActiveBin> bins = edgeActivity(network, width, context.progress);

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
        times.push_back(toSeconds(network.start() + index * width));
        pairs.push_back(count);
    };
    for (const ActiveBin bin : bins) {
        for (; next < bin.index; next = listsAll ? next + 1 : bin.index) {
            addRow(next, 0);
        }
        addRow(next++, bin.pairs);
    }
    const ActiveBin peak = std::ranges::max(bins, {}, &ActiveBin::pairs);
    const Duration peakTime = network.start() + peak.index * width;
    const double end = times.back() + toSeconds(width);
    const bool leavesOutBins = std::ssize(times) < next;
    const Table table{"activity",
                      leavesOutBins ? "Active pairs per bin (a silent stretch is one row)"
                                    : "Active pairs per bin",
                      {{"time", "Start of bin", Unit::Seconds, std::move(times)},
                       {"pairs", "Pairs", Unit::Count, std::move(pairs)}}};

    Report report;
    report.headline = std::format("Activity peaks at {} in a bin of {}, at {}.",
                                  counted(peak.pairs, "pair"), describe(width), describe(peakTime));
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

/// Adds the table and chart of one distribution, and returns its median.
std::optional<Duration> addDistribution(Report& report, const std::string& key,
                                        const std::string& title, const std::string& quantity,
                                        const DurationCounts& counts)
{
    std::uint64_t total = 0;
    for (const auto& entry : counts) {
        total += entry.second;
    }
    std::vector<double> atLeast;
    std::optional<Duration> median;
    std::uint64_t left = total;
    for (const auto& [value, count] : counts) {
        atLeast.push_back(static_cast<double>(left) / static_cast<double>(total));
        left -= count;
        median = !median && 2 * left <= total ? value : median;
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
    return median;
}

Report durationsReport(const Context& context, const NoSettings& /*settings*/)
{
    const SpellStatistics spells = spellStatistics(context.network, context.progress);
    Report report;
    const auto duration = addDistribution(report, "durations", "Contact duration",
                                          "Length of a spell", spells.durations);
    const auto gap =
        addDistribution(report, "gaps", "Gaps between a pair's contacts", "Gap", spells.gaps);
    report.summary = {secondsFact("median_duration", "", duration),
                      secondsFact("median_gap", "", gap)};
    report.headline =
        std::format("The median spell lasts {}, and {}.", describe(duration.value_or(Duration{0})),
                    gap ? "the median gap until a pair meets again is " + describe(*gap)
                        : "no pair meets again");
    return report;
}

} // namespace

const Fields<ActivitySettings>& ActivitySettings::fields()
{
    static const Fields<ActivitySettings> table(
        field("bin", &ActivitySettings::bin, "Bin width",
              "The width of the bins in which distinct pairs are counted. By default δ_min, which "
              "shows every timestamp")
            .positive(),
        timeScaleField(&ActivitySettings::timeScale));
    return table;
}

const Analysis& summaryAnalysis()
{
    static const Analysis analysis =
        perDataset("summary", "Summary",
                   "People, contacts, duration and the gaps between timestamps", summaryReport);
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
        "durations", "Durations", "How long contacts last, and the gaps between a pair's contacts",
        durationsReport);
    return analysis;
}

} // namespace contactscope
