#include "core/analyses/paper_analysis.h"

#include "core/analyses/common.h"
#include "core/analyses/overview_analyses.h"
#include "core/analyses/path_analyses.h"
#include "core/analyses/reach_analyses.h"
#include "core/analysis/comparison.h"
#include "core/base/parallel.h"
#include "core/base/statistics.h"
#include "core/base/text.h"
#include "core/library/catalogue.h"

#include <format>

namespace contactscope {
namespace {

constexpr std::array paperDeltas{NamedGap::Least, NamedGap::Mean, NamedGap::Greatest};

/// All that is computed for one of the paper's datasets.
struct PaperSet {
    const CatalogueEntry* entry;
    DatasetPtr dataset{};
    /// By the keys of CatalogueEntry::published, and some more.
    std::map<std::string, double> values{};
    std::map<std::string, Report> reports{};

    void compute(Direction forPaths, const Progress& progress)
    {
        dataset = openDataset({entry->id}, progress);
        const auto run = [&](const std::string& name, const Analysis& analysis, Direction direction,
                             const Settings& settings) -> const Report& {
            return reports[name] = analysis.run({{dataset}, direction, settings}, progress);
        };
        for (const auto& [analysis, settings] :
             {std::pair{&summaryAnalysis(), Settings{}},
              {&reachAnalysis(), ReachSettings{.timeScale = TimeScale::Elapsed}},
              {&activityAnalysis(), ActivitySettings{.timeScale = TimeScale::Elapsed}}}) {
            for (const Fact& fact :
                 run(analysis->id, *analysis, Direction::Mutual, settings).summary) {
                values[fact.key] = fact.value;
            }
        }
        run("sweep", sweepAnalysis(), forPaths,
            SweepSettings{.paths = {.maxLength = 5, .ties = Ties::Name},
                          .step = std::chrono::minutes(1)});
        for (const NamedGap gap : paperDeltas) {
            const std::string delta = nameOf(gap);
            const auto& shares = *run(delta, pathsAnalysis(), forPaths,
                                      PathSettings{.delta = gap, .paths = {.ties = Ties::Name}})
                                      .table("lengths")["probability"]
                                      .numbers;
            values["single_" + delta] = shares[0];
            values["long_" + delta] = sumOf(std::span(shares).subspan(10));
            checkOrder(gap, forPaths, {.count = 0}, progress);
        }
    }

    void checkOrder(NamedGap gap, Direction direction, const ShuffleSettings& shuffles,
                    const Progress& progress)
    {
        const std::string delta = nameOf(gap);
        const Report order = orderAnalysis().run(
            {{dataset},
             direction,
             OrderSettings{
                 .delta = gap, .test = {.ties = Ties::Name}, .shuffles = shuffles, .exact = true}},
            progress);
        const Table& table = order.table("orders");
        values["k_opt_" + delta] = order.fact("k_opt").value;
        values["shuffle_p_" + delta] = (*table["shuffle_p"].numbers)[1];
        values["excess_" + delta] =
            (*table["statistic"].numbers)[1] / (*table["shuffle_median"].numbers)[1];
    }

    [[nodiscard]] std::string published(const std::string& key) const
    {
        const auto found = entry->published.find(key);
        return found == entry->published.end() ? "" : found->second;
    }

    /// Whether the computed value, rounded as the paper rounds it, is not the printed one.
    [[nodiscard]] bool differs(const std::string& key) const
    {
        const std::string printed = published(key);
        const std::size_t decimals =
            printed.size() - std::min(printed.find('.'), printed.size() - 1) - 1;
        return printed.empty() ? !std::isnan(values.at(key))
                               : std::format("{:.{}f}", values.at(key), decimals) != printed;
    }
};

struct Quantity {
    std::string key;
    std::string label;
    Unit unit;
};

class PaperReport {
public:
    PaperReport(const std::vector<PaperSet>& sets, Direction forPaths)
        : m_sets(sets), m_forPaths(forPaths)
    {
    }

    Report build()
    {
        addComparison("table1", "Table 1: the datasets",
                      {{"nodes", "People", Unit::Count},
                       {"contacts", "Contacts", Unit::Count},
                       {"duration", "T (s)", Unit::Count},
                       {"delta_avg", "Mean gap (s)", Unit::Number},
                       {"delta_max", "Longest gap (s)", Unit::Count}});
        addComparison("table2", "Table 2: Markov order and causal fidelity",
                      {{"k_opt_min", "Best order, least δ", Unit::Count},
                       {"k_opt_avg", "Best order, mean δ", Unit::Count},
                       {"k_opt_max", "Best order, greatest δ", Unit::Count},
                       {"gamma", "γ", Unit::Number}});
        addComparison("table3", "Table 3: time to connect, in % of T",
                      {{"t25", "25%", Unit::Number},
                       {"t50", "50%", Unit::Number},
                       {"t75", "75%", Unit::Number},
                       {"t90", "90%", Unit::Number}});
        addComputed("claims",
                    "The paper's text: 70–90% of paths are single contacts up to the mean δ, and "
                    "paths of over 10 are rare at any",
                    {{"single_min", "Single contacts, least δ", Unit::Share},
                     {"single_avg", "Single contacts, mean δ", Unit::Share},
                     {"long_max", "Over 10, greatest δ", Unit::Share}});
        std::vector<Quantity> checks;
        for (const std::string& delta : allNamesOf<NamedGap>()) {
            checks.push_back({"excess_" + delta, "× shuffled, δ_" + delta, Unit::Number});
            checks.push_back({"shuffle_p_" + delta, "p, δ_" + delta, Unit::Number});
        }
        addComputed("shuffles", "Not in the paper: the order-2 statistic against shuffles", checks);
        addTiles("figure1", "activity", Direction::Mutual);
        addTiles("figure2", "sweep", m_forPaths);
        addLengthFigure();
        addTiles("figure4", "reach", Direction::Mutual);
        m_report.headline = std::format("{} of the {} published values for {} come out to the "
                                        "printed digit, with {} contacts for the paths.",
                                        m_compared - m_different, m_compared,
                                        counted(m_sets.size(), "dataset"), nameOf(m_forPaths));
        m_report.summary = {countFact("datasets", "", m_sets.size()),
                            countFact("compared", "", m_compared),
                            countFact("different", "", m_different)};
        for (const PaperSet& set : m_sets) {
            m_report.provenance.inputs.push_back(set.dataset->origin);
        }
        return m_report;
    }

private:
    [[nodiscard]] Column computed(const Quantity& quantity) const
    {
        return {quantity.key, quantity.label, quantity.unit,
                tabulate(m_sets.size(), [&](auto i) { return m_sets[i].values.at(quantity.key); })};
    }

    Table& addComputed(const std::string& key, const std::string& title,
                       const std::vector<Quantity>& quantities)
    {
        Table table{key, title, {{"dataset", "Dataset", tabulateText(m_sets.size(), [&](auto i) {
                                      return m_sets[i].entry->title;
                                  })}}};
        for (const Quantity& quantity : quantities) {
            table.columns.push_back(computed(quantity));
        }
        return m_report.tables.emplace_back(std::move(table));
    }

    [[nodiscard]] std::string explain(const PaperSet& set, const std::string& key) const
    {
        if (key.starts_with("k_opt") && m_forPaths == Direction::Mutual) {
            return "The paper read contacts one-way for this.";
        }
        if (set.dataset->origin.sha256 != set.entry->contacts.sha256) {
            return "This copy of the data differs from the published file.";
        }
        const std::string known = set.published(key + "_note");
        return known.empty() ? "The cause is not known." : known;
    }

    void addComparison(const std::string& key, const std::string& title,
                       const std::vector<Quantity>& quantities)
    {
        Table& table = addComputed(key, title + " (≠ marks a difference)", {});
        std::vector<std::string> notes(m_sets.size());
        for (const Quantity& quantity : quantities) {
            std::vector<std::string> printed;
            for (std::size_t i = 0; i < m_sets.size(); ++i) {
                const PaperSet& set = m_sets[i];
                printed.push_back(set.published(quantity.key));
                m_compared += printed.back().empty() && !set.differs(quantity.key) ? 0 : 1;
                if (set.differs(quantity.key)) {
                    ++m_different;
                    const std::string reason = explain(set, quantity.key);
                    m_report.warnings.push_back(std::format(
                        "{}, {}: computed {}, published {}. {}", set.entry->title, quantity.label,
                        describeValue(set.values.at(quantity.key), quantity.unit), printed.back(),
                        reason));
                    printed.back() += " ≠";
                    if (!notes[i].contains(reason)) {
                        notes[i] += (notes[i].empty() ? "" : " ") + reason;
                    }
                }
            }
            table.columns.push_back(computed(quantity));
            table.columns.emplace_back(quantity.key + "_published", "paper", printed);
        }
        table.columns.emplace_back("note", "Note", notes);
    }

    void addTiles(const std::string& group, const std::string& reportName, Direction direction)
    {
        std::vector<NamedReport> numbers;
        for (const PaperSet& set : m_sets) {
            const Report& report = set.reports.at(reportName);
            Figure& figure = m_report.figures.emplace_back(report.figures.front());
            figure.subtitle = caption({std::format("Fig. {}", group.back()),
                                       nameOf(direction) + " contacts", figure.details});
            figure.title = set.entry->title;
            figure.key = group + "-" + set.entry->id;
            figure.group = figure.tableKey = group;
            std::get<Plot>(figure.content).x.role = AxisRole::Plain;
            numbers.push_back({set.entry->title, "", {}});
            numbers.back().report.tables = {report.tables.front()};
            // The paper's figures are in elapsed time.
            std::erase_if(numbers.back().report.tables.front().columns,
                          [](const Column& column) { return column.clock != nullptr; });
        }
        addNumbers(group, std::move(numbers));
    }

    void addLengthFigure()
    {
        std::vector<NamedReport> numbers;
        for (const std::string& delta : allNamesOf<NamedGap>()) {
            Plot plot{{"Path length l", Unit::Count}, {"P(l)", Unit::Share}, {}};
            for (const PaperSet& set : m_sets) {
                const Table table = set.reports.at(delta).table("lengths").withRows(indices(10));
                plot.series.push_back({set.entry->title, SeriesStyle::LinePoints, table["length"],
                                       table["probability"], plot.series.size()});
                numbers.push_back({set.entry->title + ", δ_" + delta, "", {}});
                numbers.back().report.tables = {table};
            }
            m_report.figures.push_back({"figure3-" + delta, "δ = δ_" + delta,
                                        caption({"Fig. 3", nameOf(m_forPaths) + " contacts",
                                                 describeFirstRule({Ties::Name})}),
                                        "figure3", plot, "figure3"});
        }
        addNumbers("figure3", std::move(numbers));
    }

    void addNumbers(const std::string& group, std::vector<NamedReport> parts)
    {
        Table& table = m_report.tables.emplace_back(mergeReports(std::move(parts)).tables.front());
        table.key = group;
        table.title = std::format("Numbers of Figure {}: {}", group.back(), table.title);
    }

    const std::vector<PaperSet>& m_sets;
    Direction m_forPaths;
    Report m_report;
    std::size_t m_compared = 0;
    std::size_t m_different = 0;
};

Report computePaper(const Request& request, const Progress& progress, const Publisher& publisher)
{
    auto settings = request.settings.as<PaperSettings>();
    settings.shuffles.count = settings.shuffles.count.value_or(19); // There are 18 tests here.
    const Direction forPaths = settings.mutual ? Direction::Mutual : Direction::OneWay;
    std::vector<PaperSet> sets;
    std::vector<std::string> absent;
    for (const CatalogueEntry& entry : catalogue()) {
        if (!entry.published.empty() && locate(entry.contacts)) {
            sets.push_back({&entry});
        } else if (!entry.published.empty()) {
            absent.push_back(
                std::format("{} is not on this computer. {}", entry.title, howToGet(entry)));
        }
    }
    const auto withAbsent = [&](Report report) {
        report.warnings.append_range(absent);
        return report;
    };
    if (sets.empty()) {
        Report report;
        report.headline = "None of the paper's six datasets is on this computer yet.";
        return withAbsent(report);
    }
    parallelFor(sets.size(), progress.slice(0, 0.3),
                [&](std::size_t i) { sets[i].compute(forPaths, progress.cancelOnly()); });
    Report report = withAbsent(PaperReport(sets, forPaths).build());
    if (settings.shuffles.count != 0UZ) {
        publisher.offer([&] { return report; });
        for (std::size_t i = 0; i < sets.size() * paperDeltas.size(); ++i) {
            sets[i / paperDeltas.size()].checkOrder(
                paperDeltas.at(i % paperDeltas.size()), forPaths, settings.shuffles,
                progress.slice(0.3, 1).part(i, sets.size() * paperDeltas.size()));
        }
        report = withAbsent(PaperReport(sets, forPaths).build());
    }
    return report;
}

} // namespace

const Fields<PaperSettings>& PaperSettings::fields()
{
    static const Fields<PaperSettings> table(
        field("mutual", &PaperSettings::mutual, "Mutual contacts for paths",
              "Redo the path results with mutual contacts. The paper read them one-way, as listed"),
        fieldsOf(&PaperSettings::shuffles));
    return table;
}

const Analysis& paperAnalysis()
{
    static const Analysis analysis{
        "paper",
        "The causal-paths paper",
        "Tables 1 to 3 and Figures 1 to 4 of the paper, computed beside the published values",
        PaperSettings{},
        computePaper,
        [](const Settings&) { return DataUse::None; }};
    return analysis;
}

} // namespace contactscope
