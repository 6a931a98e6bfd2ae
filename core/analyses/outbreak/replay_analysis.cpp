#include "core/analyses/common.h"
#include "core/analyses/contact_drawing.h"
#include "core/analyses/outbreak/outbreak_analyses.h"
#include "core/analyses/outbreak/outbreak_plan.h"
#include "core/analyses/people_pictures.h"
#include "core/contacts/aggregated_graph.h"

#include <format>

namespace contactscope {
namespace {

constexpr std::size_t mostCasesInTree = 300;
/// More would hide the arrows.
constexpr std::size_t mostEdgesBehind = 3000;

/// The first major outbreak, or else the largest of a thousand runs.
std::size_t runToShow(const Epidemic& epidemic, const OutbreakQuery& query,
                      const Progress& progress)
{
    Simulator simulator(epidemic, progress);
    const std::size_t runs = std::min(query.runs, 1000UZ);
    std::vector<std::size_t> sizes;
    while (sizes.size() < runs && !std::ranges::contains(sizes, query.majorSize)) {
        const std::size_t first = sizes.size();
        sizes.resize(std::min(runs, first + epidemic.batching.size));
        simulator.runEach(first, sizes.size(), [&](std::uint64_t run, const Outbreak& outbreak) {
            sizes[run] = std::min(outbreak.cases().size(), query.majorSize);
        });
    }
    return std::ranges::max_element(sizes) - sizes.begin();
}

Table caseTable(const std::vector<Case>& cases, const OutbreakPlan& plan)
{
    const People& people = plan.network().people();
    const auto persons =
        cases | std::views::transform(&Case::person) | std::ranges::to<std::vector>();
    std::vector<double> generations(cases.size());
    for (std::size_t i = 1; i < cases.size(); ++i) {
        generations[i] = generations[cases[i].infector] + 1;
    }
    const auto since = [&](Duration Case::* time) {
        return tabulate(cases.size(), [&](auto i) {
            const Duration elapsed = cases[i].*time - cases[0].infected;
            return elapsed > plan.baseline().horizon ? missing
                                                     : std::round(toSeconds(elapsed) * 1000) / 1000;
        });
    };
    return {"cases",
            "The cases, with times since the first infection",
            {{"person", "Person", people.labels, persons},
             groupColumn(plan.groups(), persons),
             {"infector", "Infected by",
              tabulateText(
                  cases.size(),
                  [&](auto i) { return i == 0 ? "" : people.labels[persons[cases[i].infector]]; })},
             {"generation", "Generation", Unit::Count, generations},
             {"infected", "Infected", Unit::Seconds, since(&Case::infected)},
             {"infectious", "Infectious from", Unit::Seconds, since(&Case::onset)},
             {"ends", "Until", Unit::Seconds, since(&Case::ends)}}};
}

/// Each case has a row, under that of their infector.
RowChart treeOf(std::span<const Case> cases, const OutbreakPlan& plan)
{
    const People& people = plan.network().people();
    const Grouping& groups = plan.groups();
    const auto infectedBy = groupBy(
        cases.size() - 1, cases.size(), [&](std::size_t i) { return cases[i + 1].infector; },
        [](std::size_t i) { return i + 1; });
    // Somebody who stays infectious must not squeeze the rest.
    const double last =
        1.25
        * toSeconds(
            std::max(cases.back().infected, std::min(cases[0].ends, cases[0].infected + 7 * oneDay))
            - cases[0].infected);
    const auto at = [&](Duration time) {
        return std::min(toSeconds(time - cases[0].infected), last);
    };
    RowChart chart{{"Time since the first infection", Unit::Seconds}};
    chart.rowsArePeople = true;
    std::vector<RowMark> marks;
    std::vector<std::size_t> rowOf(cases.size());
    for (std::vector due{0UZ}; !due.empty();) {
        const std::size_t next = due.back();
        due.pop_back();
        due.append_range(
            infectedBy[next]); // The latest comes first, so that no link crosses a bar.
        const Case& each = cases[next];
        const std::size_t row = rowOf[next] = chart.names.size();
        const std::uint32_t group = groups.groupOf[each.person];
        const std::size_t colour = groups.places[group];
        if (groups.count() > 1 && groups.count() <= 14) {
            chart.legend[colour] = groups.names[group];
        }
        chart.names.push_back(people.labels[each.person]);
        chart.details.push_back(next == 0 ? "The first case"
                                          : std::format("Infected by {} after {}",
                                                        people.labels[cases[each.infector].person],
                                                        describeSeconds(at(each.infected))));
        marks.insert(marks.end(), {{row, MarkStyle::Box, at(each.infected), at(each.onset), colour},
                                   {row, MarkStyle::Bar, at(each.onset), at(each.ends), colour},
                                   {row, MarkStyle::Link, at(each.infected), at(each.infected), 0,
                                    rowOf[each.infector]}});
    }
    chart.marks = share(std::move(marks));
    return chart;
}

NetworkDrawing drawCases(const Context& context, const std::vector<Case>& cases,
                         Duration shownUntil)
{
    NetworkDrawing drawing = drawingOfPeople(context, {}, context.progress);
    const std::vector<Pair>& edges =
        context.network.index<AggregatedGraph>(context.progress.cancelOnly()).edges;
    setEdges(drawing, edges,
             std::vector(edges.size(), edges.size() <= mostEdgesBehind ? 0.05 : 0.0));
    std::vector<double> times(context.network.personCount(), missing);
    for (const Case& each : cases) {
        if (const Duration elapsed = each.infected - cases[0].infected; elapsed <= shownUntil) {
            times[each.person] = toSeconds(elapsed);
            if (&each != cases.data()) {
                drawing.route.push_back({cases[each.infector].person, each.person});
            }
        }
    }
    drawing.shades =
        drawing.people.columns.emplace_back("infected", "Infected after", Unit::Seconds, times)
            .numbers;
    drawing.shadeScale = {.label = "Infected after",
                          .unit = Unit::Seconds,
                          .range = Range{0, toSeconds(cases.back().infected - cases[0].infected)}};
    drawing.marked = {cases[0].person};
    return drawing;
}

Report replayReport(const Context& context, const ReplaySettings& settings)
{
    const OutbreakPlan plan(context, settings.outbreak);
    const Progress progress = context.progress.cancelOnly();
    const Epidemic epidemic(plan.network(), plan.with(settings.outbreak.interventions), progress);
    const std::size_t run =
        settings.run ? *settings.run : runToShow(epidemic, plan.query(), progress) + 1;
    const std::vector<Case> cases = Simulator(epidemic, progress).casesOf(run - 1);
    Report report;
    report.summary = {countFact("run", "Run", run),
                      countFact("size", "People infected", cases.size())};
    if (cases.empty()) {
        report.headline =
            std::format("In run {}, everybody who could be the first case is protected.", run);
        return report;
    }
    const Duration length = cases.back().infected - cases[0].infected;
    const Duration start = cases[0].infected - cases[0].infected % std::chrono::minutes{1};
    report.headline = std::format(
        "In run {}, {} is infected at {}. {}", run, plan.network().people().labels[cases[0].person],
        plan.network().clock() ? textOf(momentAt(start, plan.network())) : describe(start),
        cases.size() == 1 ? "Nobody else is."
                          : std::format("{} more follow, the last after {}.",
                                        describeCount(static_cast<double>(cases.size() - 1)),
                                        describeSeconds(toSeconds(length))));
    report.summary.insert(report.summary.end(),
                          {secondsFact("start", "", cases[0].infected),
                           secondsFact("duration", "Until the last infection", length)});
    report.tables = {caseTable(cases, plan)};
    const std::string subtitle = std::format(
        "{}\n{}\nrun {}\n", settings.outbreak.interventions.describe(), plan.describe(0), run);
    report.figures = {
        {"spread", "The outbreak on the network",
         subtitle + (settings.shownUntil ? "after " + describe(*settings.shownUntil) : ""), "cases",
         drawCases(context, cases, settings.shownUntil.value_or(unlimited))},
        {"tree", "The transmission tree",
         subtitle + "pale: latent\nsolid: infectious\n"
             + (cases.size() > mostCasesInTree ? std::format("the first {} cases", mostCasesInTree)
                                               : ""),
         "cases", treeOf(std::span(cases).first(std::min(cases.size(), mostCasesInTree)), plan)}};
    return report;
}

} // namespace

const Analysis& replayAnalysis()
{
    static const Analysis analysis =
        perDataset("replay", "One outbreak", "One run on the network, and its transmission tree",
                   replayReport);
    return analysis;
}

} // namespace contactscope
