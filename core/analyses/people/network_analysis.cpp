#include "core/analyses/people/network_analysis.h"

#include "core/analyses/common.h"
#include "core/analyses/people_pictures.h"
#include "core/base/input_error.h"
#include "core/base/text.h"
#include "core/reach/person_trace.h"

#include "core/analyses/contact_drawing.h"
#include "core/contacts/contact_time.h"
#include "core/contacts/moving_window.h"
#include <format>

namespace contactscope {
namespace {

Period periodOf(const ContactNetwork& network, Duration from, Duration last)
{
    return network.contacts().between(from, last + Duration{1});
}

/// Returns the table of the pairs drawn, and a note if there were too many.
std::pair<Table, std::string> drawContacts(NetworkDrawing& drawing, const ContactNetwork& network,
                                           Period period, const Progress& progress)
{
    const std::vector<double> steps =
        network.index<MovingWindow>(progress).stepsIn(period, progress);
    const std::string note = setEdges(drawing, network.index<AggregatedGraph>().edges, steps);
    const std::vector<double> own = *drawing.widths;
    const double most = std::ranges::fold_left(own, 10.0, std::ranges::max);
    drawing.widths = share(tabulate(own.size(), [&](auto i) { return std::sqrt(own[i] / most); }));
    Table table{"pairs", "The pairs drawn", pairColumns(network.people(), *drawing.edges)};
    table.columns.emplace_back(
        "minutes", "Minutes", Unit::Number,
        tabulate(own.size(), [&](auto i) { return network.recording().minutesIn(own[i]); }));
    return {std::move(table), note};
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
        const std::vector<double> direct = directSteps();
        drawing.people.columns.insert(
            drawing.people.columns.end(),
            {times,
             {"contacts", "Contacts on the path", Unit::Count,
              column([](const auto& found) { return static_cast<double>(found.contacts); })},
             {"via", "Via",
              tabulateText(m_people.size(),
                           [&](std::size_t person) {
                               const auto found = m_trace.found(static_cast<PersonId>(person));
                               return found ? m_people.labels[found->via] : "";
                           })},
             {"direct", "Direct contact", Unit::YesNo,
              tabulate(direct.size(), [&](auto i) { return direct[i] > 0; })},
             {"minutes", "Minutes with " + name(), Unit::Number,
              tabulate(direct.size(), [&](auto i) {
                  return m_context.network.recording().minutesIn(direct[i]);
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
        const auto met = std::ranges::count_if(direct, [](double steps) { return steps > 0; });
        if (m_settings.leastWait) {
            report.headline += std::format(" The others wait at least {} before they pass it on.",
                                           describe(*m_settings.leastWait));
        }
        report.summary.push_back(countFact("reached", "People", reached.size()));
        report.summary.push_back(countFact("direct", "Direct contacts", met));
        addGroupCounts(report, reached);
        if (!m_settings.other.empty()) {
            addPath(report, drawing, m_context.person(m_settings.other));
        }
    }

private:
    [[nodiscard]] const std::string& name() const { return m_people.labels[m_query.person]; }

    /// For each person, their time with the traced one, in the trace's direction.
    [[nodiscard]] std::vector<double> directSteps() const
    {
        const ContactNetwork& network = m_context.network;
        const std::vector<double> steps =
            contactStepsByEdge(network, periodOf(network, m_query.from, m_query.until),
                               m_context.progress.cancelOnly());
        std::vector<double> direct(m_people.size());
        for (const auto [edge, time] :
             std::views::zip(network.index<AggregatedGraph>().edges, steps)) {
            const bool turned =
                network.isMutual() ? edge.target == m_query.person : m_query.backward;
            if (const Pair outward = turned ? edge.reversed() : edge;
                outward.source == m_query.person) {
                direct[outward.target] = time;
            }
        }
        return direct;
    }

    void addGroupCounts(Report& report, const std::vector<PersonId>& reached) const
    {
        const Grouping groups(m_context.groups(), m_people.size());
        if (m_people.attributes.empty() || groups.count() > 14) {
            return;
        }
        const std::vector<std::uint32_t> reachedGroups = picked(groups.groupOf, reached);
        for (std::uint32_t group = 0; group < groups.count(); ++group) {
            Fact& fact = report.summary.emplace_back(
                countFact("reached_" + groups.names[group], groups.titleOf(group),
                          std::ranges::count(reachedGroups, group)));
            fact.text = std::format("{:.0f} of {}", fact.value,
                                    groups.sizes[group]
                                        - (groups.groupOf[m_query.person] == group ? 1 : 0));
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

Report momentReport(const Context& context, const NetworkSettings& settings)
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

    NetworkDrawing drawing =
        drawingOfPeople(context, settings.drawing, context.progress.slice(0, 0.7));

    const std::optional<Duration> recent = settings.recent;
    const Period shown = periodOf(network, recent ? std::max(from, until - *recent) : from, until);
    const std::uint32_t drawn =
        network.contacts().pairs.offsets[shown.end] - network.contacts().pairs.offsets[shown.first];
    const auto [pairs, thinned] =
        drawContacts(drawing, network, shown, context.progress.cancelOnly());
    Report report;
    report.headline = std::format("{} {}. Click a person to see whom they could reach.",
                                  counted(drawn, "contact"),
                                  recent ? std::format("in the {} up to {}", describe(*recent),
                                                       textOf(momentAt(until, network)))
                                         : period);
    const ChosenDelta delta(settings.delta, network);
    if (traced) {
        if (settings.leastWait > delta.value) {
            throw UsageError(std::format("least-wait: {} is longer than the longest wait, {}.",
                                         describe(*settings.leastWait), delta.label));
        }
        TraceReport(context, settings,
                    {context.person(person), from, until, delta.value, settings.backward,
                     settings.leastWait.value_or(Duration{0})},
                    period)
            .addTo(report, drawing);
        delta.record(network, report);
    }
    report.summary.push_back(countFact("contacts", "", drawn));
    report.tables.push_back(pairs);
    report.figures.push_back(
        {"network", traced ? report.tables[report.tables.size() - 2].title : "Contact graph",
         join({period, traced ? delta.label : "",
               traced && settings.leastWait ? "waits of at least " + describe(*settings.leastWait)
                                            : "",
               settings.drawing.sizeBy.empty() ? "" : "size: " + settings.drawing.sizeBy,
               recent ? "edges: the last " + describe(*recent) : "", thinned},
              "\n"),
         traced ? "reached" : "pairs", drawing});
    return report;
}

/// The time from start to end in equal parts. A trace goes on through them; otherwise each has its
/// own contacts.
std::vector<Figure> filmstrip(const Context& context, NetworkSettings settings)
{
    const ContactNetwork& network = context.network;
    const Duration last = network.start() + network.span();
    const Duration from = std::clamp(timeOf(settings.start.value_or(Duration{0}), network, "start"),
                                     network.start(), last);
    const Duration until =
        std::clamp(timeOf(settings.end.value_or(last), network, "end"), from, last);
    const auto count = static_cast<std::int64_t>(*settings.frames);
    const Duration grain =
        until - from > std::chrono::hours(1) ? std::chrono::minutes(1) : Duration{1};
    const Duration length = ((until - from) / count / grain + 1) * grain;
    settings.start = momentAt(from, network);
    const std::optional<Duration> recent = settings.recent;
    std::vector<Figure> frames;
    for (std::int64_t frame = 1; frame <= count; ++frame) {
        const Duration begin = from + (frame - 1) * length;
        const Duration end = std::min(until, begin + length);
        const Duration lastShown = std::min(until, begin + length - Duration{1});
        if (begin > until) {
            break;
        }
        settings.end = momentAt(lastShown, network);
        settings.recent = recent.value_or(lastShown - begin);
        Figure& figure = frames.emplace_back(momentReport(context, settings).figures.front());
        figure.key = std::format("filmstrip-{}", frame);
        figure.group = "filmstrip";
        figure.title =
            "Until " + (network.clock() ? textOf(momentAt(end, network)) : describe(end));
        figure.subtitle = "edges: the last " + describe(recent.value_or(end - begin));
        if (!settings.person.empty()) {
            std::get<NetworkDrawing>(figure.content).shadeScale.range =
                Range{toSeconds(from), toSeconds(until)};
        }
    }
    return frames;
}

Report networkReport(const Context& context, const NetworkSettings& settings)
{
    Report report = momentReport(context, settings);
    if (settings.frames) {
        report.figures = filmstrip(context, settings);
    }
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
        field("least-wait", &NetworkSettings::leastWait, "Least wait",
              "How long somebody who is reached takes before they can pass it on, such as a latent "
              "period")
            .unsetMeans("none")
            .folded(),
        field("start", &NetworkSettings::start, "Start",
              "Use contacts from this time on: 6h after the first contact, 2024-03-31 09:00 on the "
              "recording's clock, or a Unix time")
            .unsetMeans("first contact")
            .ofData(),
        field("end", &NetworkSettings::end, "End", "Use contacts up to and including this time")
            .unsetMeans("last contact")
            .ofData(),
        field("recent", &NetworkSettings::recent, "Draw only the last",
              "Draw only the contacts of this long before the end")
            .unsetMeans("all since the start")
            .folded(),
        fieldsOf(&NetworkSettings::drawing),
        field("frames", &NetworkSettings::frames, "Filmstrip of",
              "Draw this many moments between the start and the end, side by side")
            .within(2, 12)
            .unsetMeans("one picture")
            .folded());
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
