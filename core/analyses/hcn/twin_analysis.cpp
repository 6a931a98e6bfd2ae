#include "core/activity/contact_matrix.h"
#include "core/analyses/hcn/fit_analyses.h"
#include "core/analyses/outbreak/outbreak_plan.h"
#include "core/analyses/people_pictures.h"
#include "core/base/text.h"
#include "core/hcn/twin.h"
#include "core/outbreak/simulator.h"
#include "core/paths/first_paths.h"
#include "core/reach/accessibility.h"

#include "core/activity/person_totals.h"
#include <format>

namespace contactscope {
namespace {

/// Past this, the twin is said to fail.
constexpr double tolerance = 0.2;
constexpr std::size_t mostGroupsDrawn = 30;

/// What the recording and its twin are compared on.
struct Traits {
    Traits(const ContactNetwork& contacts, const Context& context, const OutbreakPlan& plan)
        : network(contacts), partners(contacts.index<PersonTotals>().partners),
          minutes(contacts.personCount()),
          paths(firstPaths(contacts, context.network.gaps().usualDelta, {},
                           context.progress.cancelOnly())),
          reach(accessibility(contacts, unlimited, context.progress.cancelOnly())),
          outbreaks(sumOutbreaks(Epidemic(contacts, plan.baseline(), context.progress.cancelOnly()),
                                 plan.query(2), context.progress.cancelOnly()))
    {
        const Grouping& groups = plan.groups();
        const auto days = static_cast<double>(context.network.index<DailyContacts>().days.size());
        matrix.resize(groups.count() <= mostGroupsDrawn ? groups.count() * groups.count() : 0);
        forEachDailyPartner(
            contacts, Side::Sent, context.progress.cancelOnly(),
            [&](std::uint32_t, PersonId person, PersonId partner, const Amounts& amounts) {
                const double time = amounts[ContactMeasure::Minutes] / days;
                const std::uint32_t row = groups.groupOf[person];
                minutes[person] += time;
                withinGroups += row == groups.groupOf[partner] ? time : 0;
                if (!matrix.empty()) {
                    matrix[row * groups.count() + groups.groupOf[partner]] +=
                        time / groups.sizes[row];
                }
            });
        withinGroups /= sumOf(minutes);

        std::ranges::sort(partners);
        std::ranges::sort(minutes);
    }

    [[nodiscard]] double reachAt(double seconds) const
    {
        const std::size_t snapshots = network.contacts().snapshotsUpTo(fromSeconds(seconds));
        const auto people = static_cast<double>(network.personCount());
        return (snapshots == 0 ? people : static_cast<double>(reach.pairsBySnapshot[snapshots - 1]))
               / people / people;
    }

    [[nodiscard]] double meanPathLength() const
    {
        return sumOf(tabulate(paths.byLength.size(), [&](auto i) {
            return static_cast<double>(i + 1) * paths.share(i + 1);
        }));
    }

    [[nodiscard]] double chanceOfAtLeast(double size) const
    {
        return static_cast<double>(std::ranges::fold_left(
                   outbreaks.runsBySize | std::views::drop(static_cast<std::ptrdiff_t>(size)), 0UZ,
                   std::plus{}))
               / static_cast<double>(outbreaks.runs);
    }

    const ContactNetwork& network;
    std::vector<double> partners;
    /// A day, over all days with a contact.
    std::vector<double> minutes;
    PathCounts paths;
    Accessibility reach;
    OutbreakSums outbreaks;
    std::vector<double> matrix;
    double withinGroups = 0;
};

std::vector<double> evenlySpaced(double from, double to, std::size_t count)
{
    return tabulate(count, [&](auto i) {
        return std::lerp(from, to, static_cast<double>(i) / static_cast<double>(count - 1));
    });
}

class TwinReport {
public:
    TwinReport(const Context& context, const OutbreakPlan& plan, const ContactNetwork& twin)
        : m_plan(plan), m_real(context.network, context, plan), m_twin(twin, context, plan)
    {
        const ContactNetwork& network = context.network;
        const std::vector<double> times = evenlySpaced(
            toSeconds(network.start()), toSeconds(network.start() + network.span()), 201);
        addSummary(times);
        const Axis ranked{"People, from the least to the most", Unit::Share};
        const std::vector<double> shares = evenlySpaced(0, 1, 51);
        addCurves("partners", "Partners", ranked, {"Partners"}, shares,
                  [](const Traits& own, double share) { return quantileOf(own.partners, share); });
        addCurves("minutes", "Time in contact", ranked, {"Minutes a day"}, shares,
                  [](const Traits& own, double share) { return quantileOf(own.minutes, share); });
        addMatrices();
        addCurves("paths", "Path lengths at δ = " + describe(network.gaps().usualDelta),
                  {"Contacts in the path", Unit::Count}, {"Share of paths", Unit::Share},
                  evenlySpaced(1, 10, 10), [](const Traits& own, double length) {
                      return own.paths.share(static_cast<std::size_t>(std::lround(length)));
                  });
        addCurves("reach", "Reachability",
                  {.label = "Time", .unit = Unit::Seconds, .clock = network.clock()},
                  {"Share of pairs connected, ρ", Unit::Share}, times,
                  [](const Traits& own, double time) { return own.reachAt(time); });
        const std::size_t largest =
            std::max(m_real.outbreaks.runsBySize.size(), m_twin.outbreaks.runsBySize.size());
        const std::size_t stride = largest / 200 + 1;
        addCurves("sizes", "Outbreak size", {"People infected", Unit::Count},
                  {"Chance of as many or more", Unit::Share},
                  tabulate(largest / stride, [&](auto i) { return 1 + i * stride; }),
                  [](const Traits& own, double size) { return own.chanceOfAtLeast(size); });
        report.figures.back().subtitle += "\n" + plan.describe(m_real.outbreaks.runs);
    }

    Report report;

private:
    void addSummary(const std::vector<double>& times)
    {
        std::vector<std::string> names;
        std::vector<double> real;
        std::vector<double> twin;
        const auto add = [&](const char* name, const auto& valueOf) {
            names.emplace_back(name);
            real.push_back(valueOf(m_real));
            twin.push_back(valueOf(m_twin));
        };
        add("mean partners", [](const Traits& own) { return momentsOf(own.partners).mean; });
        add("spread of partners",
            [](const Traits& own) { return momentsOf(own.partners).deviation; });
        add("mean minutes", [](const Traits& own) { return momentsOf(own.minutes).mean; });
        add("spread of minutes",
            [](const Traits& own) { return momentsOf(own.minutes).deviation; });
        add("share of time within groups", [](const Traits& own) { return own.withinGroups; });
        add("mean path length", [](const Traits& own) { return own.meanPathLength(); });
        add("reachability, averaged over time", [&](const Traits& own) {
            return momentsOf(tabulate(times.size(), [&](auto i) { return own.reachAt(times[i]); }))
                .mean;
        });
        add("mean outbreak size", [](const Traits& own) { return own.outbreaks.size().mean; });
        const std::vector<double> off = tabulate(
            names.size(), [&](auto i) { return real[i] > 0 ? twin[i] / real[i] - 1 : missing; });
        std::vector<std::string> failures;
        for (const auto [name, share] : std::views::zip(names, off)) {
            if (std::abs(share) > tolerance) {
                failures.push_back(std::format("{} ({:.0f}% too {})", name, 100 * std::abs(share),
                                               share > 0 ? "high" : "low"));
            }
        }
        report.headline = failures.empty()
                              ? "The model holds: contacts simulated from it are within 20% of the "
                                "recording on every measure."
                              : "The model falls short: contacts simulated from it are off in "
                                    + join(failures, ", ") + ".";
        report.summary = {countFact("twin_failures", "", failures.size())};
        report.tables.push_back({"twin",
                                 "The recording and its twin. A spread is a standard deviation",
                                 {{"measure", "Measure", names},
                                  {"recorded", "Recorded", Unit::Number, real},
                                  {"twin", "Twin", Unit::Number, twin},
                                  {"off", "Off by", Unit::Share, off}}});
    }

    void addCurves(const std::string& key, const std::string& title, const Axis& x, const Axis& y,
                   const std::vector<double>& places,
                   const std::function<double(const Traits&, double)>& valueAt)
    {
        const auto valuesOf = [&](const Traits& own) {
            return tabulate(places.size(), [&](auto i) { return valueAt(own, places[i]); });
        };
        const Table& table =
            report.tables.emplace_back(Table{"twin_" + key,
                                             title,
                                             {{"at", x.label, x.unit, places},
                                              {"recorded", "Recorded", y.unit, valuesOf(m_real)},
                                              {"twin", "Twin", y.unit, valuesOf(m_twin)}}});
        report.figures.push_back(
            {table.key, title, "beside a simulated twin", table.key,
             Plot{x,
                  y,
                  {{"recorded", SeriesStyle::Line, table["at"], table["recorded"]},
                   {"twin", SeriesStyle::Line, table["at"], table["twin"], 1}}}});
    }

    void addMatrices()
    {
        if (m_real.matrix.size() < 2) {
            return;
        }
        const Grouping& groups = m_plan.groups();
        const Range shared{
            0, std::max(std::ranges::max(m_real.matrix), std::ranges::max(m_twin.matrix))};
        for (const auto& [name, traits] : {std::pair{"recorded", &m_real}, {"twin", &m_twin}}) {
            const std::string key = std::format("twin_matrix_{}", name);
            const std::string title = std::format("Contact matrix: {}", name);
            const HeatMap map = numberedMatrix(
                traits->matrix, groups.names, "A person of this " + groups.name,
                "With people of this " + groups.name, {.label = "Minutes a day", .range = shared});
            report.tables.push_back(cellTable(map, key, title));
            report.figures.push_back({key, title, "over all days", key, map});
        }
    }

    const OutbreakPlan& m_plan;
    Traits m_real;
    Traits m_twin;
};

Report twinReport(const Context& context, const TwinSettings& settings)
{
    if (const auto refusal = refusalOfTwins(context.network)) {
        return *refusal;
    }
    const auto fit = fitOf(context.network, settings.fit, context.progress.slice(0, 0.3));
    const NetworkPtr twin =
        simulateTwin(context.network, PeopledModel::of(*fit, settings.runs.seed), 0,
                     context.progress.slice(0.3, 0.5));
    if (!twin) {
        return statement("The twin drew no contact. Try another seed.");
    }
    return TwinReport(context, OutbreakPlan(context, settings.runs), *twin).report;
}

} // namespace

const Fields<TwinSettings>& TwinSettings::fields()
{
    static const Fields<TwinSettings> table(fieldsOf(&TwinSettings::fit),
                                            fieldsOf(&TwinSettings::runs));
    return table;
}

const Analysis& twinAnalysis()
{
    static const Analysis analysis = onMutualContacts(perDataset(
        "twin", "A simulated twin",
        "Contacts simulated from the fitted model, beside the recorded ones", twinReport));
    return analysis;
}

} // namespace contactscope
