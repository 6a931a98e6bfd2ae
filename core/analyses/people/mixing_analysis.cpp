#include "core/activity/contact_matrix.h"
#include "core/analyses/common.h"
#include "core/analyses/people/people_analyses.h"
#include "core/analyses/people/sides.h"
#include "core/analyses/people_pictures.h"
#include "core/base/statistics.h"

#include <format>

namespace contactscope {
namespace {

constexpr std::size_t mostMixedGroups = 400;

/// One side's matrix, with its intervals once they are known.
struct SideMatrix {
    NamedSide side;
    ContactMatrix matrix;
    std::vector<ContactMatrix::Interval> intervals{};
};

/// Row by row. A mutual contact between two groups stands in both their rows, and one within a
/// group once.
std::vector<double> contactsBetween(const ContactNetwork& network, const Grouping& groups)
{
    const auto& graph = network.index<AggregatedGraph>();
    const std::size_t side = groups.count();
    std::vector<double> cells(side * side);
    for (const auto [edge, count] : std::views::zip(graph.edges, graph.contactCounts)) {
        const std::size_t from = groups.groupOf[edge.source];
        const std::size_t to = groups.groupOf[edge.target];
        cells[from * side + to] += count;
        cells[to * side + from] += network.isMutual() && from != to ? count : 0;
    }
    return cells;
}

class MixingReport {
public:
    MixingReport(const Context& context, const MixingSettings& settings, const Attribute& attribute)
        : m_network(context.network), m_settings(settings),
          m_groups(attribute, m_network.personCount()), m_side(m_groups.count()),
          m_measure(settings.rates.measureFor(m_network.recording())),
          m_isLogarithmic(attribute.values.size() > 6)
    {
        for (const NamedSide& side : sidesOf(m_network)) {
            m_matrices.push_back({side,
                                  {m_network, m_groups, side.side, settings.rates.allDays,
                                   context.progress.slice(0, 0.5)}});
        }
        m_contacts = contactsBetween(m_network, m_groups);
        const std::size_t cost = m_matrices.front().matrix.resampleCost();
        if (cost > 100'000) {
            context.publisher.offer([this] { return report(); });
        }
        m_resamples =
            settings.resamples.value_or(std::clamp(200'000'000 / cost / 100 * 100, 200UZ, 1000UZ));
        for (SideMatrix& each : m_matrices | std::views::take(m_resamples > 0 ? 2 : 0)) {
            each.intervals =
                each.matrix.bootstrap(m_resamples, settings.seed, context.progress.slice(0.5, 1));
        }
    }

    [[nodiscard]] Report report() const
    {
        Report report;
        Table cells = cellTable(heatMap(m_contacts, "Contacts, in all"), "mixing",
                                "Between each two groups, per person-day of the first");
        const ContactMatrix& sent = m_matrices.front().matrix;
        for (const SideMatrix& each : m_matrices) {
            addColumns(cells, each);
            report.tables.push_back(squareTable(each));
            report.figures.push_back(matrixFigure(each));
            report.figures.push_back(preferenceFigure(each));
        }
        report.tables.insert(report.tables.begin(), std::move(cells));
        Table sizes{"group_sizes", "The sizes of the groups", groupSizeColumns(m_groups)};
        sizes.columns.emplace_back(
            "person_days", "Person-days", Unit::Count,
            tabulate(m_side, [&](auto group) { return sent.personDaysOf(group); }));
        report.tables.push_back(std::move(sizes));
        summarise(report);
        warnOfMissingClock(report, m_network);
        return report;
    }

private:
    [[nodiscard]] std::vector<double> valuesOf(const SideMatrix& each, ContactMeasure measure) const
    {
        return tabulate(m_side * m_side,
                        [&](auto cell) { return each.matrix.cells()[cell][measure]; });
    }

    [[nodiscard]] static std::vector<double> endsOf(const SideMatrix& each, ContactMeasure measure,
                                                    Amounts ContactMatrix::Interval::* end)
    {
        return tabulate(each.intervals.size(),
                        [&](auto cell) { return (each.intervals[cell].*end)[measure]; });
    }

    /// Divided by the partners that a person of the row has to choose from in the column.
    [[nodiscard]] std::vector<double> perPartner(std::vector<double> cells) const
    {
        for (std::size_t cell = 0; cell < cells.size(); ++cell) {
            const double partners =
                m_groups.sizes[cell % m_side] - (cell / m_side == cell % m_side ? 1 : 0);
            cells[cell] = partners > 0 ? cells[cell] / partners : missing;
        }
        return cells;
    }

    [[nodiscard]] HeatMap heatMap(std::vector<double> cells, std::string quantity) const
    {
        HeatMap map = numberedMatrix(std::move(cells), m_groups.names, m_groups.name, m_groups.name,
                                     {.label = std::move(quantity), .log = m_isLogarithmic});
        for (auto [band, size] : std::views::zip(map.bands, m_groups.sizes)) {
            band.name += std::format(" ({})", describeCount(size));
        }
        return map;
    }

    void addColumns(Table& table, const SideMatrix& each) const
    {
        for (const ContactMeasure measure : allMeasures) {
            const std::string key = each.side.keyOf(measure);
            table.columns.emplace_back(key, each.side.labelOf(measure), Unit::Number,
                                       valuesOf(each, measure));
            if (!each.intervals.empty()) {
                table.columns.emplace_back(key + "_low", "2.5%", Unit::Number,
                                           endsOf(each, measure, &ContactMatrix::Interval::low));
                table.columns.emplace_back(key + "_high", "97.5%", Unit::Number,
                                           endsOf(each, measure, &ContactMatrix::Interval::high));
            }
            table.columns.emplace_back(key + "_per_pair",
                                       each.side.labelOf(measure) + " per possible partner",
                                       Unit::Number, perPartner(valuesOf(each, measure)));
        }
    }

    [[nodiscard]] Table squareTable(const SideMatrix& each) const
    {
        std::string corner = "group";
        while (std::ranges::contains(m_groups.names, corner)) {
            corner += '_';
        }
        Table table{each.side.prefix + "matrix",
                    std::format("For a model: {} per person-day of the row's group",
                                lowercase(each.side.labelOf(m_measure))),
                    {{corner, m_groups.name, m_groups.names}}};
        for (std::size_t column = 0; column < m_side; ++column) {
            table.columns.emplace_back(
                m_groups.names[column], m_groups.names[column], Unit::Number,
                tabulate(m_side, [&](auto row) {
                    return each.matrix.cells()[row * m_side + column][m_measure];
                }));
        }
        return table;
    }

    /// `scaled` turns rates per person-day into what the cells show.
    [[nodiscard]] Figure figureOf(const SideMatrix& each, const std::string& key,
                                  const std::string& title, const std::string& per,
                                  const auto& scaled) const
    {
        HeatMap map =
            heatMap(scaled(valuesOf(each, m_measure)), each.side.labelOf(m_measure) + per);
        map.rowLabel = "A person of this " + m_groups.name;
        map.columnLabel = each.side.side == Side::Received ? "From" : "With";
        map.columnLabel += " people of this " + m_groups.name;
        std::string subtitle = m_settings.rates.describeDays() + "\ngroup sizes in brackets";
        if (!each.intervals.empty()) {
            map.lows = share(scaled(endsOf(each, m_measure, &ContactMatrix::Interval::low)));
            map.highs = share(scaled(endsOf(each, m_measure, &ContactMatrix::Interval::high)));
            subtitle +=
                std::format("\n95% intervals from {} of people", counted(m_resamples, "resample"));
        }
        return {each.side.prefix + key,
                title + (each.side.suffix.empty() ? "" : "," + each.side.suffix), subtitle,
                "mixing", map};
    }

    [[nodiscard]] Figure matrixFigure(const SideMatrix& each) const
    {
        return figureOf(each, "mixing", "Contact matrix", " per person-day",
                        [](std::vector<double> cells) { return cells; });
    }

    [[nodiscard]] Figure preferenceFigure(const SideMatrix& each) const
    {
        return figureOf(each, "preference", "Preference", " a day with each possible partner",
                        [this](std::vector<double> cells) { return perPartner(std::move(cells)); });
    }

    void summarise(Report& report) const
    {
        const ContactMatrix& matrix = m_matrices.front().matrix;
        const std::vector<double> cells = valuesOf(m_matrices.front(), m_measure);
        double all = 0;
        double within = 0;
        double byChance = 0;
        double contactsWithin = 0;
        for (std::size_t group = 0; group < m_side; ++group) {
            const double days = matrix.personDaysOf(group);
            const double total = days * sumOf(std::span(cells).subspan(group * m_side, m_side));
            all += total;
            within += days * cells[group * (m_side + 1)];
            byChance += total * (m_groups.sizes[group] - 1)
                        / static_cast<double>(m_network.personCount() - 1);
            contactsWithin += m_contacts[group * (m_side + 1)];
        }
        report.headline =
            std::format("{} of people's {} are with others of the same {}. If they met everybody "
                        "alike, it would be {}.{}",
                        describeShare(within / all), nameOf(m_measure), m_groups.name,
                        describeShare(byChance / all), assumedStepNote(m_network.recording()));
        report.summary = {{"within_class", "", Unit::Share,
                           contactsWithin / static_cast<double>(m_network.contacts().size())},
                          {"within_group", "Within a group", Unit::Share, within / all},
                          {"within_by_chance", "By chance", Unit::Share, byChance / all},
                          countFact("groups", "Groups", m_side),
                          countFact("resamples", "", m_resamples)};
    }

    const ContactNetwork& m_network;
    const MixingSettings& m_settings;
    Grouping m_groups;
    std::size_t m_side;
    ContactMeasure m_measure;
    /// Among many groups, the diagonal would leave all other cells one colour.
    bool m_isLogarithmic;
    std::vector<SideMatrix> m_matrices;
    std::vector<double> m_contacts;
    std::size_t m_resamples = 0;
};

Report mixingReport(const Context& context, const MixingSettings& settings)
{
    const std::optional<Attribute> attribute = context.groups();
    const std::size_t groups = Grouping(attribute, context.network.personCount()).count();
    if (attribute && groups <= mostMixedGroups) {
        return MixingReport(context, settings, *attribute).report();
    }
    Report report;
    report.headline =
        attribute
            ? std::format("{} has {}, and a matrix can show {}. Group by another attribute, cut "
                          "numbers into bands, or select fewer people.",
                          inQuotes(attribute->name), counted(groups, "group"), mostMixedGroups)
            : "These people have no groups, so there is no matrix. Open the file with a roster, "
              "which gives each person a group.";
    return report;
}

} // namespace

const Fields<MixingSettings>& MixingSettings::fields()
{
    static const Fields<MixingSettings> table(
        fieldsOf(&MixingSettings::rates),
        field("resamples", &MixingSettings::resamples, "Resamples",
              "How often people are drawn anew for the 95% intervals: 0 for none. By default "
              "1,000, and down to 200 on large data")
            .within(0, 10'000),
        seedField(&MixingSettings::seed));
    return table;
}

const Analysis& mixingAnalysis()
{
    static const Analysis analysis = perDataset(
        "mixing", "Mixing",
        "The contact matrix: minutes, encounters and partners between groups, per person-day",
        mixingReport);
    return analysis;
}

} // namespace contactscope
