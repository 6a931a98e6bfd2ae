#include "core/analyses/estimate_reports.h"
#include "core/analyses/outbreak/outbreak_analyses.h"
#include "core/analyses/outbreak/outbreak_plan.h"
#include "core/analyses/people_pictures.h"
#include "core/base/statistics.h"

#include <format>

namespace contactscope {
namespace {

/// Fewer major outbreaks would give a ragged band.
constexpr std::uint64_t leastRunsInCurve = 20;

class OutbreakReport {
public:
    OutbreakReport(const Context& context, const OutbreakSettings& settings)
        : m_plan(context, settings), m_interventions(settings.interventions.describe()),
          m_epidemic(m_plan.network(), m_plan.with(settings.interventions),
                     context.progress.cancelOnly()),
          m_query(m_plan.query())
    {
    }

    [[nodiscard]] Report compute(const Context& context) const
    {
        const bool compares = !m_interventions.empty();
        const auto describe = [this](const OutbreakSums& sums) { return reportOf(sums); };
        Report report = reportOf(
            sumOutbreaks(m_epidemic, m_query, context.progress.slice(0, compares ? 0.33 : 1),
                         context.publisher.through<const OutbreakSums&>(describe)));
        if (compares) {
            context.publisher.offer([&] { return report; });
            const ComparedRuns both =
                compareModels(m_plan.network(), {m_plan.baseline(), m_epidemic.model}, {}, m_query,
                              context.progress.slice(0.33, 1));
            const Estimate averted = both.models[1].averted.over(both.runs);
            report.headline +=
                std::format(" This averts {} cases.", describeEstimate(averted, Unit::Number));
            addEstimate(report, "averted", "Cases averted", Unit::Number, averted);
            addEstimate(
                report, "days_lost", "Person-days lost", Unit::Number,
                both.models[1].secondsLost.ofCountsOver(both.runs).times(1 / toSeconds(oneDay)));
            report.summary.push_back(
                countFact("doses", "", dosesIn(m_epidemic.model.interventions)));
        }
        return report;
    }

private:
    [[nodiscard]] Report reportOf(const OutbreakSums& sums) const
    {
        const OutbreakModel& model = m_epidemic.model;
        const Recording& recording = m_plan.network().recording();
        const Estimate major = chanceOf(sums.majorCurve.runs, sums.runs);
        Report report;
        report.headline =
            std::format("{} {} of the outbreaks reach {} or more of the {}. On average {} are "
                        "infected, the first case included.",
                        m_interventions.empty() ? "" : "With " + m_interventions + ",",
                        describeShare(major.mean),
                        describeCount(static_cast<double>(m_query.majorSize)),
                        counted(m_plan.network().personCount(), "person", "people"),
                        describeNumber(sums.size().mean, 3))
                .substr(m_interventions.empty() ? 1 : 0);
        addEstimate(report, "major", "Chance of a major outbreak", Unit::Share, major);
        addEstimate(report, "mean_size", "Mean size", Unit::Number, sums.size());
        // A partial result must not wait for a precise R0.
        const std::size_t mostRuns =
            sums.runs < m_query.runs ? std::min(sums.runs, 200UZ) : sums.runs;
        addEstimate(report, "r0", "R0", Unit::Number, m_plan.reproduction(mostRuns));
        const double quarterHour =
            recording.hasRegularStep()
                ? -std::expm1(std::log1p(-model.disease.transmission) * 15 / recording.minutesIn(1))
                : missing;
        report.summary.insert(
            report.summary.end(),
            {{"transmission", "p", Unit::Number, model.disease.transmission},
             {"risk_of_15_minutes", recording.hasRegularStep() ? "Risk of 15 min" : "", Unit::Share,
              quarterHour},
             {"period", model.period ? "Repeats every" : "", Unit::Seconds,
              model.period ? toSeconds(*model.period) : missing},
             countFact("runs", "Runs", sums.runs),
             countFact("still_going", "", sums.cut),
             countFact("major_size", "", m_query.majorSize)});
        if (sums.cut > 0) {
            report.warnings.push_back(
                std::format("{} of the {} were still going at the horizon, {}, and were cut there.",
                            describeCount(static_cast<double>(sums.cut)), counted(sums.runs, "run"),
                            describe(model.horizon)));
        }
        const std::string subtitle = m_interventions + "\n" + m_plan.describe(sums.runs);
        report.provenance.method = m_plan.method(sums.runs, m_interventions);
        addSizes(report, sums, subtitle);
        addCurve(report, sums, subtitle);
        if (!sums.casesByGroup.empty()) {
            addAttackRates(report, sums, subtitle);
        }
        if (!sums.infectionsBetween.empty()) {
            addInfectionsBetween(report, sums, subtitle);
        }
        return report;
    }

    void addSizes(Report& report, const OutbreakSums& sums, const std::string& subtitle) const
    {
        std::vector<std::uint32_t> sizes = indices(sums.runsBySize.size());
        std::erase_if(sizes, [&](std::uint32_t size) { return sums.runsBySize[size] == 0; });
        Table& table = report.tables.emplace_back(
            "sizes", "The sizes of the outbreaks",
            std::vector<Column>{
                {"size", "People infected", Unit::Count, {sizes.begin(), sizes.end()}},
                {"runs", "Runs", Unit::Count,
                 tabulate(sizes.size(), [&](auto i) { return sums.runsBySize[sizes[i]]; })}});
        addEstimates(table, "share", "Share of the runs", Unit::Share,
                     estimatesOf(sizes.size(), [&](auto i) {
                         return chanceOf(sums.runsBySize[sizes[i]], sums.runs);
                     }));
        const auto width =
            static_cast<std::size_t>(std::max(1.0, roundStep(sizes.back() / 80.0 + 1e-9)));
        std::map<double, double> bars;
        for (const std::uint32_t size : sizes) {
            const std::size_t lastOfBar = (size + width - 1) / width * width;
            bars[static_cast<double>(lastOfBar) - static_cast<double>(width - 1) / 2] +=
                static_cast<double>(sums.runsBySize[size]) / static_cast<double>(sums.runs);
        }
        const Series series{.name = "",
                            .style = SeriesStyle::Bars,
                            .x = Values(bars | std::views::keys | std::ranges::to<std::vector>()),
                            .y = Values(bars | std::views::values | std::ranges::to<std::vector>()),
                            .extent = static_cast<double>(width)};
        report.figures.push_back(
            {"sizes", "How large it gets",
             subtitle + (width > 1 ? std::format("\nbars of {} people", width) : ""), "sizes",
             Plot{{"People infected", Unit::Count},
                  {"Share of the runs", Unit::Number, true},
                  {series},
                  {{"major", static_cast<double>(m_query.majorSize) - 0.5, true}}}});
    }

    void addCurve(Report& report, const OutbreakSums& sums, const std::string& subtitle) const
    {
        const bool ofMajors =
            sums.majorCurve.runs >= std::min(leastRunsInCurve, sums.minorCurve.runs);
        const CurveSums& curve = ofMajors ? sums.majorCurve : sums.minorCurve;
        if (curve.runs == 0) {
            return;
        }
        const std::size_t bins = curve.runsByCount.size();
        const double width = toSeconds(m_query.bin);
        const std::vector<Estimate> means =
            estimatesOf(bins, [&](auto bin) { return curve.meanIn(bin); });
        const std::string which =
            counted(curve.runs, ofMajors ? "major outbreak" : "minor outbreak")
            + (ofMajors ? "" : " with a second case");
        Table table{"curve",
                    "The epidemic curve of " + which,
                    {{"time", "Time since the first infection", Unit::Seconds,
                      tabulate(bins, [&](auto bin) { return static_cast<double>(bin) * width; })}}};
        addEstimates(table, "cases", "New cases in " + describe(m_query.bin), Unit::Number, means);
        table.columns.emplace_back(
            "cases_p05", "5% of the runs have at most", Unit::Count,
            tabulate(bins, [&](auto bin) { return curve.quantileIn(bin, 0.05); }));
        table.columns.emplace_back(
            "cases_p95", "95% have at most", Unit::Count,
            tabulate(bins, [&](auto bin) { return curve.quantileIn(bin, 0.95); }));
        // The longest run alone would stretch the axis.
        double left = 0.005 * sumOf(*table["cases"].numbers);
        std::size_t shown = bins;
        while (shown > 2 && (left -= means[shown - 1].mean) > 0) {
            --shown;
        }
        Values time = Values(table["time"]).slice(0, shown);
        time.shift = width / 2;
        const auto first = [&](const char* key) { return Values(table[key]).slice(0, shown); };
        report.figures.push_back(
            {"curve", "The epidemic curve", subtitle + "\nmean of " + which, "curve",
             Plot{{table["time"].label, Unit::Seconds},
                  {.label = table["cases"].label, .range = Range{0, 0}},
                  {{"mean", shown > 1 ? SeriesStyle::Line : SeriesStyle::Points, time,
                    first("cases")},
                   {"90% of those outbreaks", SeriesStyle::Band, time, first("cases_p05"), 0,
                    first("cases_p95")}}}});
        report.tables.push_back(std::move(table));
    }

    void addAttackRates(Report& report, const OutbreakSums& sums, const std::string& subtitle) const
    {
        const Grouping& groups = m_plan.groups();
        Table table{"attack_rates", "The share of each group that is infected, over all runs",
                    groupSizeColumns(groups)};
        addEstimates(table, "attack_rate", "Share infected", Unit::Share,
                     estimatesOf(groups.count(), [&](auto group) {
                         return sums.casesByGroup[group].ofCountsOver(sums.runs).times(
                             1.0 / groups.sizes[group]);
                     }));
        const std::vector<std::uint32_t> shown = largestGroups(groups, RowChart::mostRows);
        report.figures.push_back(
            {table.key, "Attack rate by " + groups.name,
             subtitle + "\n95% intervals\n" + largestGroupsNote(groups, shown.size()), table.key,
             estimateBars(table.withRows(shown), "attack_rate", picked(groups.places, shown))});
        report.tables.push_back(std::move(table));
    }

    void addInfectionsBetween(Report& report, const OutbreakSums& sums,
                              const std::string& subtitle) const
    {
        const std::vector<Estimate> cells =
            estimatesOf(sums.infectionsBetween.size(), [&](auto cell) {
                return sums.infectionsBetween[cell].ofCountsOver(sums.runs);
            });
        HeatMap map =
            numberedMatrix(tabulate(cells.size(), [&](auto cell) { return cells[cell].mean; }),
                           m_plan.groups().names, "From", "To", {"Infections per outbreak"});
        Table table = cellTable(map, "infections", "Who infects whom");
        table.columns.pop_back();
        addEstimates(table, "infections", map.scale.label, Unit::Number, cells);
        map.lows = table["infections_low"].numbers;
        map.highs = table["infections_high"].numbers;
        report.figures.push_back({table.key, table.title, subtitle, table.key, map});
        report.tables.push_back(std::move(table));
    }

    OutbreakPlan m_plan;
    std::string m_interventions;
    Epidemic m_epidemic;
    OutbreakQuery m_query;
};

Report outbreakReport(const Context& context, const OutbreakSettings& settings)
{
    return OutbreakReport(context, settings).compute(context);
}

} // namespace

const Analysis& outbreakAnalysis()
{
    static const Analysis analysis =
        perDataset("outbreak", "Outbreak",
                   "Simulated outbreaks on the contacts: their chance, size, course and groups",
                   outbreakReport);
    return analysis;
}

} // namespace contactscope
