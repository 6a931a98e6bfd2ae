#include "core/analyses/common.h"
#include "core/analyses/people/people_analyses.h"
#include "core/analyses/people/sides.h"
#include "core/analyses/people_pictures.h"
#include "core/base/parallel.h"
#include "core/base/statistics.h"
#include "core/settings/selecting.h"

#include <format>

namespace contactscope {
namespace {

std::string forPrint(double value)
{
    return value > 0 && value < 1 ? describeNumber(value, 2) : std::format("{:.1f}", value);
}

/// Of one measure, over some person-days.
struct DailySpread {
    DailySpread() = default;
    DailySpread(std::vector<double> values, std::size_t zeros)
        : mean(sumOf(values) / static_cast<double>(values.size() + zeros))
    {
        std::ranges::sort(values);
        low = quantileOf(values, 0.05, zeros);
        lowerQuartile = quantileOf(values, 0.25, zeros);
        median = quantileOf(values, 0.5, zeros);
        upperQuartile = quantileOf(values, 0.75, zeros);
        high = quantileOf(values, 0.95, zeros);
    }

    [[nodiscard]] std::string withQuartiles() const
    {
        return std::format("{} ({}–{})", forPrint(median), forPrint(lowerQuartile),
                           forPrint(upperQuartile));
    }

    double mean = 0;
    double low = 0;
    double lowerQuartile = 0;
    double median = 0;
    double upperQuartile = 0;
    double high = 0;
};

/// The rates of sets of people: of each group, of each person, or of everyone.
struct SetRates {
    /// With `allDays`, each person has that many days.
    SetRates(const std::vector<PersonDay>& days, const std::vector<std::uint32_t>& setOf,
             const std::vector<std::uint32_t>& sizes, std::optional<std::size_t> allDays,
             const Progress& progress)
        : personDays(sizes.size())
    {
        const auto bySet = groupBy(
            days.size(), sizes.size(), [&](std::size_t i) { return setOf[days[i].person]; },
            [&](std::size_t i) { return days[i].amounts; }, progress);
        for (std::size_t set = 0; set < sizes.size(); ++set) {
            personDays[set] =
                static_cast<double>(allDays ? *allDays * sizes[set] : bySet[set].size());
        }
        parallelFor(allMeasures.size(), progress, [&](std::size_t measure) {
            Pacer pacer(progress, days.size());
            for (std::size_t set = 0; set < sizes.size(); ++set) {
                const auto own = bySet[set];
                spreads.at(measure).emplace_back(
                    tabulate(own.size(), [&](auto i) { return own[i].values.at(measure); }),
                    static_cast<std::size_t>(personDays[set]) - own.size());
                pacer.advance(own.size());
            }
        });
    }

    [[nodiscard]] const std::vector<DailySpread>& of(ContactMeasure measure) const
    {
        return spreads.at(std::to_underlying(measure));
    }

    void addColumnsTo(Table& table, const NamedSide& side) const
    {
        if (side.side == Side::Sent) {
            table.columns.emplace_back("person_days", "Person-days", Unit::Count, personDays);
        }
        for (const ContactMeasure measure : allMeasures) {
            const auto add = [&](const std::string& key, const char* label,
                                 double DailySpread::* member) {
                table.columns.emplace_back(side.keyOf(measure) + key, side.labelOf(measure) + label,
                                           Unit::Number, tabulate(personDays.size(), [&](auto set) {
                                               return of(measure)[set].*member;
                                           }));
            };
            add("_mean", ", mean", &DailySpread::mean);
            add("_median", ", median", &DailySpread::median);
            add("_q1", ", Q1", &DailySpread::lowerQuartile);
            add("_q3", ", Q3", &DailySpread::upperQuartile);
        }
    }

    std::vector<double> personDays;
    std::array<std::vector<DailySpread>, allMeasures.size()> spreads;
};

/// A row for each group and then one for everyone, as a paper prints them.
void addPrintedColumns(Table& table, const NamedSide& side,
                       const std::vector<const SetRates*>& blocks)
{
    if (side.side == Side::Sent) {
        std::vector<double> days;
        for (const SetRates* block : blocks) {
            days.append_range(block->personDays);
        }
        table.columns.emplace_back("person_days", "Person-days", Unit::Count, days);
    }
    for (const ContactMeasure measure : allMeasures) {
        std::vector<std::string> means;
        std::vector<std::string> medians;
        for (const SetRates* block : blocks) {
            for (const DailySpread& spread : block->of(measure)) {
                means.push_back(forPrint(spread.mean));
                medians.push_back(spread.withQuartiles());
            }
        }
        table.columns.emplace_back(side.keyOf(measure) + "_mean", side.labelOf(measure) + ", mean",
                                   means);
        table.columns.emplace_back(side.keyOf(measure) + "_median",
                                   side.labelOf(measure) + ", median (Q1–Q3)", medians);
    }
}

Figure spreadFigure(const Grouping& groups, const SetRates& rates, const NamedSide& side,
                    ContactMeasure measure, const RateSettings& settings)
{
    RowChart chart{{side.labelOf(measure) + " per person per day"}};
    std::vector<RowMark> marks;
    for (const std::uint32_t group : largestGroups(groups, RowChart::mostRows)) {
        const DailySpread& spread = rates.of(measure)[group];
        const std::size_t row = chart.names.size();
        const std::size_t colour = groups.places[group];
        chart.names.push_back(
            std::format("{} ({})", groups.names[group], describeCount(groups.sizes[group])));
        chart.details.push_back(std::format("Mean: {}\nMedian (quartiles): {}\nPerson-days: {}",
                                            describeNumber(spread.mean, 3), spread.withQuartiles(),
                                            describeCount(rates.personDays[group])));
        marks.insert(marks.end(),
                     {{row, MarkStyle::Whisker, spread.low, spread.high, colour},
                      {row, MarkStyle::Box, spread.lowerQuartile, spread.upperQuartile, colour},
                      {row, MarkStyle::Tick, spread.median, spread.median, colour},
                      {row, MarkStyle::Dot, spread.mean, spread.mean, colour}});
    }
    chart.marks = share(std::move(marks));
    return {side.prefix + "rates",
            std::format("{} a day, by {}", side.labelOf(measure), groups.name),
            join({settings.describeDays(), "box: quartiles and median", "line: 5% to 95%",
                  "dot: mean", largestGroupsNote(groups, chart.names.size())},
                 "\n"),
            "groups", chart};
}

std::string describeRates(const ContactNetwork& network, const Grouping& groups,
                          const SetRates& byGroup, const SetRates& overall, ContactMeasure measure)
{
    const auto meanOf = [&](ContactMeasure which) {
        return describeNumber(overall.of(which).front().mean, 3);
    };
    std::string text =
        std::format("On an average day a person {} {} encounters with {} partners{}.",
                    network.isMutual() ? "has" : "starts", meanOf(ContactMeasure::Encounters),
                    meanOf(ContactMeasure::Partners),
                    network.recording().hasRegularStep()
                        ? ", for " + meanOf(ContactMeasure::Minutes) + " minutes in all"
                        : "");
    if (groups.count() > 1) {
        const std::vector<DailySpread>& spreads = byGroup.of(measure);
        const auto [least, most] = std::ranges::minmax_element(spreads, {}, &DailySpread::mean);
        text += std::format(" The mean {} run from {} for {} to {} for {}.", nameOf(measure),
                            describeNumber(least->mean, 3), groups.titleOf(least - spreads.begin()),
                            describeNumber(most->mean, 3), groups.titleOf(most - spreads.begin()));
    }
    return text + assumedStepNote(network.recording());
}

Table personDayTable(const ContactNetwork& network, const Grouping& groups,
                     const std::vector<PersonDay>& days)
{
    const auto column = [&](std::uint32_t PersonDay::* member) {
        return days | std::views::transform(member) | std::ranges::to<std::vector>();
    };
    const std::vector<std::int64_t>& calendar = network.index<DailyContacts>().days;
    return {"person_days",
            "Each person on each day with a contact",
            {{"person", "Person", network.people().labels, column(&PersonDay::person)},
             groupColumn(groups, column(&PersonDay::person)),
             {"day", "Day",
              tabulateText(calendar.size(),
                           [&](auto i) { return nameOfDay(calendar[i], network.recording()); }),
              column(&PersonDay::day)}}};
}

Report ratesReport(const Context& context, const RateSettings& settings)
{
    const ContactNetwork& network = context.network;
    const auto people = static_cast<std::uint32_t>(network.personCount());
    const Grouping groups(context.groups(), people);
    const ContactMeasure measure = settings.measureFor(network.recording());
    const std::size_t dayCount =
        network.index<DailyContacts>(context.progress.slice(0, 0.7)).days.size();
    const auto allDays = settings.allDays ? std::optional{dayCount} : std::nullopt;
    const std::string perDay = " per person per day, " + settings.describeDays();

    Table byGroup{"groups", "Each group's contacts" + perDay, groupSizeColumns(groups)};
    std::vector<std::string> rowNames = groups.names;
    std::vector<double> rowSizes = *byGroup["people"].numbers;
    if (groups.count() > 1) {
        rowNames.emplace_back("All");
        rowSizes.push_back(people);
    }
    Table printed{"for_print",
                  "For a paper: contacts" + perDay,
                  {{"group", capitalised(groups.name), rowNames},
                   {"people", "People", Unit::Count, rowSizes}}};
    Table byPerson{"person_rates", "Each person's contacts per day, " + settings.describeDays(),
                   personColumns(network.people())};
    Table byDay;
    Report report;
    for (const NamedSide& side : sidesOf(network)) {
        const Progress rest = context.progress.slice(0.7, 0.7);
        const std::vector<PersonDay> days = personDays(network, side.side, rest);
        const SetRates ofGroups(days, groups.groupOf, groups.sizes, allDays, rest);
        const SetRates overall(days, std::vector(people, 0U), {people}, allDays, rest);
        ofGroups.addColumnsTo(byGroup, side);
        addPrintedColumns(printed, side,
                          groups.count() > 1 ? std::vector{&ofGroups, &overall}
                                             : std::vector{&overall});
        SetRates(days, indices(people), std::vector(people, 1U), allDays, rest)
            .addColumnsTo(byPerson, side);
        report.figures.push_back(spreadFigure(groups, ofGroups, side, measure, settings));
        if (side.side == Side::Sent) {
            byDay = personDayTable(network, groups, days);
            report.headline = describeRates(network, groups, ofGroups, overall, measure);
            report.summary = {countFact("days", "Days", dayCount),
                              countFact("person_days", "Person-days", overall.personDays.front())};
        }
        for (const ContactMeasure each : allMeasures) {
            byDay.columns.emplace_back(
                side.keyOf(each), side.labelOf(each), Unit::Number,
                tabulate(days.size(), [&](auto i) { return days[i].amounts[each]; }));
            const bool isAssumed =
                each == ContactMeasure::Minutes && !network.recording().hasRegularStep();
            report.summary.push_back({side.keyOf(each) + "_mean",
                                      isAssumed ? "" : side.labelOf(each) + " a day", Unit::Number,
                                      overall.of(each).front().mean});
        }
    }
    report.headline +=
        settings.allDays ? "" : " Days on which a person has no contact are left out.";
    report.headline += network.people().attributes.empty()
                           ? " To compare groups, open the file with a roster."
                           : "";
    warnOfMissingClock(report, network);
    report.tables = {std::move(byGroup), std::move(printed), std::move(byPerson), std::move(byDay)};
    return report;
}

} // namespace

std::string RateSettings::describeDays() const
{
    return allDays ? "on all days" : "on days with a contact";
}

const Fields<RateSettings>& RateSettings::fields()
{
    static const Fields<RateSettings> table(field("measure", &RateSettings::measure, "Measure",
                                                  "What the charts show. By default minutes, or "
                                                  "encounters if the rows have no regular step"),
                                            field("all-days", &RateSettings::allDays,
                                                  "Count days without contact",
                                                  "Count each person on every day on which anybody "
                                                  "has a contact, and not just on their own"));
    return table;
}

const Analysis& ratesAnalysis()
{
    static const Analysis analysis =
        perDataset("rates", "Contact rates",
                   "Minutes, encounters and partners per person per day, by group", ratesReport);
    return analysis;
}

} // namespace contactscope
