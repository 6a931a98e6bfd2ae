#include "core/analyses/network_analysis.h"

#include "core/analyses/common.h"
#include "core/analyses/people_pictures.h"
#include "core/base/input_error.h"
#include "core/base/text.h"
#include "core/contacts/aggregated_graph.h"
#include "core/graph/layout.h"
#include "core/reach/person_trace.h"
#include "core/settings/selection_settings.h"

#include <format>

namespace contactscope {
namespace {

/// Of the whole recording, so that people stay put as time passes.
struct ContactLayout {
    ContactLayout(const ContactNetwork& network, const Progress& progress)
    {
        const auto& aggregated = network.index<AggregatedGraph>(progress.cancelOnly());
        Graph graph{network.personCount(), aggregated.edges};
        std::ranges::transform(graph.edges, graph.edges.begin(), &Pair::ascending);
        sortDistinctPairs(graph.edges);
        const auto& attributes = network.people().attributes;
        const bool hasClasses =
            !attributes.empty() && attributes[0].values.size() * 3 < graph.people;
        const bool needsGroups = graph.people > 500 && graph.edges.size() < 3'000'000;
        Partition groups = hasClasses ? attributes[0].valueOf : Partition{};
        if (!hasClasses && needsGroups) {
            const std::vector<double> weights(aggregated.contactCounts.begin(),
                                              aggregated.contactCounts.end());
            groups = detectCommunities({graph.people, aggregated.edges}, weights, {},
                                       progress.cancelOnly());
        }
        places = share(forceLayout(graph, groups, progress));
    }

    SharedList<Point> places;
};

/// Returns the number of contacts drawn, and a note if there were too many edges.
std::pair<std::uint32_t, std::string>
drawContacts(NetworkDrawing& drawing, const ContactNetwork& network, Duration from, Duration until)
{
    const Timeline& contacts = network.contacts();
    const auto& graph = network.index<AggregatedGraph>();
    const std::uint32_t begin = contacts.pairs.offsets[contacts.snapshotsBefore(from)];
    const std::uint32_t end =
        std::max(begin, contacts.pairs.offsets[contacts.snapshotsUpTo(until)]);
    std::vector<double> widths(graph.edges.size());
    for (std::uint32_t contact = begin; contact < end; ++contact) {
        ++widths[graph.edgeOfContact[contact]];
    }
    const double most = std::max(std::ranges::max(widths), 10.0);
    for (double& width : widths) {
        width = std::sqrt(width / most);
    }
    return {end - begin, setEdges(drawing, graph.edges, widths)};
}

class TraceReport {
public:
    TraceReport(const Context& context, const NetworkSettings& settings, const TraceQuery& query,
                std::string period)
        : m_context(context), m_settings(settings), m_people(context.network.people()),
          m_query(query), m_period(std::move(period)),
          m_trace(context.network, query, context.progress.slice(0.7, 1))
    {
    }

    void addTo(Report& report, NetworkDrawing& drawing) const
    {
        const auto column = [&](const auto& valueOf) {
            return tabulate(m_people.size(), [&](std::size_t person) {
                const auto found = m_trace.found(static_cast<PersonId>(person));
                return found ? valueOf(*found) : missing;
            });
        };
        const Column times("time", m_query.backward ? "Latest departure" : "First arrival",
                           Unit::Seconds,
                           column([](const auto& found) { return toSeconds(found.time); }));
        drawing.people.columns.insert(
            drawing.people.columns.end(),
            {times,
             {"contacts", "Contacts on the path", Unit::Count,
              column([](const auto& found) { return static_cast<double>(found.contacts); })},
             {"via", "Via", tabulateText(m_people.size(), [&](std::size_t person) {
                  const auto found = m_trace.found(static_cast<PersonId>(person));
                  return found ? m_people.labels[found->via] : "";
              })}});
        std::vector<std::uint32_t> reached = times.sortedRows(m_query.backward);
        std::erase_if(reached, [&](PersonId person) { return !m_trace.found(person); });
        Table& table = report.tables.emplace_back(drawing.people.withRows(reached));
        addClockColumn(table, m_context.network);
        table.key = "reached";
        table.title = m_query.backward ? "Who could have reached " + name()
                                       : "Whom " + name() + " could have reached";

        std::vector<double> shades = *times.numbers;
        shades[m_query.person] = toSeconds(m_query.backward ? m_query.until : m_query.from);
        drawing.shades = share(std::move(shades));
        drawing.shadeScale = {.label = times.label,
                              .unit = Unit::Seconds,
                              .range = Range{toSeconds(m_query.from),
                                             toSeconds(std::max(m_query.from, m_query.until))}};
        drawing.shadeScale.clock = m_context.network.clock();
        drawing.marked = {m_query.person};
        const std::string others =
            std::format("{} of the {} others", describeCount(static_cast<double>(reached.size())),
                        describeCount(static_cast<double>(m_people.size() - 1)));
        report.headline =
            std::format("{} could have reached {} {}, with {}.", m_query.backward ? others : name(),
                        m_query.backward ? name() : others, m_period,
                        ChosenDelta(m_settings.delta, m_context.network).label);
        report.summary.push_back(countFact("reached", "People", reached.size()));
        addClassCounts(report, reached);
        if (!m_settings.other.empty()) {
            addPath(report, drawing, personNamed(m_settings.other, m_people));
        }
    }

private:
    [[nodiscard]] const std::string& name() const { return m_people.labels[m_query.person]; }

    void addClassCounts(Report& report, const std::vector<PersonId>& reached) const
    {
        if (m_people.attributes.empty() || m_people.attributes[0].values.size() > 14) {
            return;
        }
        const Attribute& classes = m_people.attributes[0];
        for (std::uint32_t value = 0; value < classes.values.size(); ++value) {
            Fact& fact = report.summary.emplace_back(
                countFact("reached_" + classes.values[value],
                          (isDigit(classes.values[value][0]) ? classes.name + " " : "")
                              + classes.values[value],
                          std::ranges::count(reached, value, [&](PersonId person) {
                              return classes.valueOf[person];
                          })));
            fact.text = std::format("{:.0f} of {}", fact.value,
                                    std::ranges::count(classes.valueOf, value)
                                        - (classes.valueOf[m_query.person] == value ? 1 : 0));
        }
    }

    void addPath(Report& report, NetworkDrawing& drawing, PersonId other) const
    {
        const std::vector<TimedArc> path = m_trace.pathOf(other);
        const std::string& otherName = m_people.labels[other];
        report.headline +=
            path.empty() ? std::format(" No such path joins them and {}.", otherName)
                         : std::format(" The path {} {} has {}.", m_query.backward ? "from" : "to",
                                       otherName, counted(path.size(), "contact"));
        drawing.marked.push_back(other);
        std::ranges::transform(path, std::back_inserter(drawing.route), &TimedArc::pair);
        const auto at = [&](std::size_t i) { return toSeconds(path[i].time); };
        const std::vector<Column> ends = pairColumns(m_people, drawing.route);
        report.tables.insert(
            report.tables.begin(),
            {"path",
             "The path, contact by contact",
             {{"time", "Time", Unit::Seconds, tabulate(path.size(), at)},
              ends[0],
              ends[1],
              {"wait", "Wait before it", Unit::Seconds, tabulate(path.size(), [&](auto i) {
                   return i == 0 ? missing : toSeconds(path[i].time - path[i - 1].time);
               })}}});
        addClockColumn(report.tables.front(), m_context.network);
    }

    const Context& m_context;
    const NetworkSettings& m_settings;
    const People& m_people;
    TraceQuery m_query;
    std::string m_period;
    PersonTrace m_trace;
};

Report networkReport(const Context& context, const NetworkSettings& settings)
{
    const ContactNetwork& network = context.network;
    const Duration last = network.start() + network.span();
    const Duration start = timeOf(settings.start.value_or(Duration{0}), network, "start");
    const Duration end = timeOf(settings.end.value_or(last), network, "end");
    if (end < start) {
        throw UsageError(std::format(
            "start: {} is after {}. A trace cannot end before it starts.", textOf(settings.start),
            settings.end ? "the end, " + textOf(settings.end) : "the last contact"));
    }
    const Duration from = std::clamp(start, network.start(), last + oneSecond);
    const Duration until = std::min(end, last);
    const std::string period = std::format("between {} and {}", textOf(momentAt(from, network)),
                                           textOf(momentAt(until, network)));
    const std::string& person = settings.person;
    const bool traced = !person.empty();
    if (!traced && !settings.other.empty()) {
        throw UsageError("other: choose the first person too.");
    }

    NetworkDrawing drawing;
    drawing.places = network.index<ContactLayout>(context.progress.slice(0, 0.7)).places;
    drawing.people = {"people", "People", personColumns(network.people())};
    if (!network.people().attributes.empty()) {
        colourByAttribute(drawing, network.people().attributes[0]);
    }
    const std::optional<Duration> recent = settings.recent;
    const auto [drawn, thinned] =
        drawContacts(drawing, network, recent ? std::max(from, until - *recent) : from, until);
    Report report;
    report.headline = std::format("{} {}. Click a person to see whom they could reach.",
                                  counted(drawn, "contact"),
                                  recent ? std::format("in the {} up to {}", describe(*recent),
                                                       textOf(momentAt(until, network)))
                                         : period);
    const ChosenDelta delta(settings.delta, network);
    if (traced) {
        TraceReport(
            context, settings,
            {personNamed(person, network.people()), from, until, delta.value, settings.backward},
            period)
            .addTo(report, drawing);
        delta.record(network, report);
    }
    report.summary.push_back(countFact("contacts", "", drawn));
    report.tables.push_back(
        {"pairs", "The pairs drawn", pairColumns(network.people(), *drawing.edges)});
    report.figures.push_back(
        {"network", traced ? report.tables[report.tables.size() - 2].title : "Contact graph",
         join({period, traced ? delta.label : "",
               recent ? "edges: the last " + describe(*recent) : "", thinned},
              "\n"),
         traced ? "reached" : "pairs", drawing});
    return report;
}

} // namespace

const Fields<NetworkSettings>& NetworkSettings::fields()
{
    static const Fields<NetworkSettings> table(
        field("person", &NetworkSettings::person, "Person", "Trace the causal paths of this person")
            .naming(FieldKind::Person)
            .unsetMeans("nobody"),
        field("other", &NetworkSettings::other, "Second person",
              "Show an actual path between the two")
            .naming(FieldKind::Person)
            .unsetMeans("nobody"),
        field("backward", &NetworkSettings::backward, "Who could reach them",
              "Trace backward: who could have reached the person, and how late"),
        deltaField(&NetworkSettings::delta),
        field("start", &NetworkSettings::start, "Start",
              "Use contacts from this time on: 6h after the first contact, 2024-03-31 09:00 on the "
              "recording's clock, or a Unix time")
            .unsetMeans("first contact"),
        field("end", &NetworkSettings::end, "End", "Use contacts up to and including this time")
            .unsetMeans("last contact"),
        field("recent", &NetworkSettings::recent, "Draw only the last",
              "Draw only the contacts of this long before the end")
            .unsetMeans("all since the start"));
    return table;
}

const Analysis& networkAnalysis()
{
    static const Analysis analysis =
        perDataset("network", "Network",
                   "The contact graph, whom one person could reach, and a causal path between two",
                   networkReport);
    return analysis;
}

} // namespace contactscope
