#include "core/analyses/outbreak/model_comparison.h"
#include "core/analyses/outbreak/outbreak_analyses.h"
#include "core/base/input_error.h"

#include <format>
#include <set>

namespace contactscope {
namespace {

constexpr std::size_t mostNamesInHeadline = 10;

/// Each strategy at each number of doses. The first strategy is the random one.
class VaccinationStudy {
public:
    VaccinationStudy(const Context& context, const OutbreakSettings& settings)
        : m_context(context), m_plan(context, settings.runs, settings.interventions.rankedOn),
          m_efficacy(settings.interventions.efficacy),
          m_asked(settings.interventions.doses.value_or(m_plan.usualDoses()))
    {
        (void)m_plan.with({.doses = m_asked, .strategy = Strategy::Random}); // Refuses too many.
        std::set<std::size_t> doses;
        for (const std::size_t halves : {0, 1, 2, 3, 4, 6}) {
            doses.insert(std::min((m_asked * halves + 1) / 2, m_plan.network().personCount()));
        }
        m_doses.assign_range(doses);
        add(Strategy::Random);
    }

    void add(Strategy strategy)
    {
        try {
            m_rankings.push_back(strategy == Strategy::Random ? std::vector<PersonId>{}
                                                              : m_plan.ranking(strategy));
        } catch (const InputError& error) {
            m_warnings.push_back(
                std::format("The strategy {} is left out. {}", nameOf(strategy), error.what()));
            return;
        }
        m_strategies.push_back(strategy);
        for (const auto [place, doses] : m_doses | std::views::enumerate) {
            m_models.push_back(
                m_plan.with({.doses = doses, .strategy = strategy, .efficacy = m_efficacy}));
            m_rivals.push_back(place);
        }
    }

    [[nodiscard]] Report run(std::size_t divisor) const
    {
        return reportComparison(
            m_context, m_plan, m_models, m_rivals, divisor,
            [this](const ComparedRuns& comparison) { return reportOf(comparison); });
    }

private:
    [[nodiscard]] std::vector<std::string> chosenBy(std::size_t strategy) const
    {
        const std::span<const PersonId> ranking = m_rankings[strategy];
        return picked(m_plan.network().people().labels,
                      ranking.first(std::min(m_asked, ranking.size())));
    }

    [[nodiscard]] Report reportOf(const ComparedRuns& comparison) const
    {
        const std::size_t points = m_doses.size();
        Table all{"vaccination",
                  "Each strategy as the doses rise",
                  {{"strategy", "Strategy",
                    tabulateText(m_models.size(),
                                 [&](auto i) { return nameOf(m_strategies[i / points]); })},
                   {"doses", "Doses", Unit::Count,
                    tabulate(m_models.size(), [&](auto i) { return m_doses[i % points]; })}}};
        addDifferences(all, "averted", "Cases averted", comparison, &ComparedRuns::Sums::averted);
        addDifferences(all, "over_random", "More than at random", comparison,
                       &ComparedRuns::Sums::advantage);
        addOutcomes(all, comparison);
        const auto place =
            static_cast<std::size_t>(std::ranges::find(m_doses, m_asked) - m_doses.begin());
        std::vector<std::uint32_t> rows;
        std::vector<std::uint32_t> colours;
        Plot plot{{"Doses", Unit::Count}, {.label = "Mean size", .range = Range{0, 0}}, {}};
        for (std::size_t strategy = 0; strategy < m_strategies.size(); ++strategy) {
            const std::uint32_t colour = colours.emplace_back(
                strategy == 0 ? 5 : std::to_underlying(m_strategies[strategy]) - 1);
            const auto own = [&](const char* key) {
                return Values(all[key]).slice(strategy * points, points);
            };
            rows.push_back(static_cast<std::uint32_t>(strategy * points + place));
            plot.series.push_back({"", SeriesStyle::Band, own("doses"), own("mean_size_low"),
                                   colour, own("mean_size_high")});
            plot.series.push_back({nameOf(m_strategies[strategy]), SeriesStyle::LinePoints,
                                   own("doses"), own("mean_size"), colour});
        }
        Table choice = all.withRows(rows);
        choice.key = "choice";
        choice.title = std::format("Which {} to vaccinate", m_asked);
        choice.columns.emplace(
            choice.columns.begin() + 2, "people", "People",
            tabulateText(rows.size(), [&](auto i) { return textOf(chosenBy(i)); }));
        const std::size_t best = rowAvertingMost(choice);
        const auto avertedBy = [&](std::size_t strategy) {
            return describeEstimate(comparison.models[rows[strategy]].averted.over(comparison.runs),
                                    Unit::Number);
        };
        Report report;
        report.headline = std::format(
            "Of {} cases in a mean outbreak, vaccinating the top {} by {}{} averts the most: {}. "
            "As many doses at random avert {}.",
            describeNumber((*all["mean_size"].numbers)[0], 3), m_asked, nameOf(m_strategies[best]),
            m_asked > 0 && m_asked <= mostNamesInHeadline ? " (" + join(chosenBy(best), ", ") + ")"
                                                          : "",
            avertedBy(best), avertedBy(0));
        report.summary = {textFact("best", "", nameOf(m_strategies[best])),
                          countFact("doses", "", m_asked), countFact("runs", "", comparison.runs)};
        report.warnings = m_warnings;
        report.provenance.method = m_plan.method(
            comparison.runs,
            std::format("vaccination with an efficacy of {}, at random or of those who ranked "
                        "highest, and the first case was drawn among the unprotected",
                        describeShare(m_efficacy)));
        const std::string subtitle =
            m_plan.describe(comparison.runs)
            + (m_efficacy < 1 ? "\nefficacy " + describeShare(m_efficacy) : "") + "\n95% intervals";
        report.figures = {{all.key, all.title, subtitle, all.key, plot},
                          {choice.key, "Cases averted by " + counted(m_asked, "dose"), subtitle,
                           choice.key, estimateBars(choice, "averted", colours)}};
        report.tables = {std::move(choice), std::move(all)};
        return report;
    }

    const Context& m_context;
    OutbreakPlan m_plan;
    double m_efficacy;
    std::size_t m_asked;
    std::vector<std::size_t> m_doses;
    std::vector<Strategy> m_strategies;
    std::vector<std::vector<PersonId>> m_rankings;
    std::vector<OutbreakModel> m_models;
    /// For each model, the random one with as many doses.
    std::vector<std::size_t> m_rivals;
    std::vector<std::string> m_warnings;
};

Report vaccinationReport(const Context& context, const OutbreakSettings& settings)
{
    VaccinationStudy study(context, settings);
    study.add(Strategy::Partners);
    study.add(Strategy::Minutes);
    // The other rankings take longer.
    context.publisher.offer([&] { return study.run(50); });
    for (const Strategy strategy :
         {Strategy::Closeness, Strategy::Betweenness, Strategy::OutbreakSize}) {
        study.add(strategy);
    }
    return study.run(2);
}

} // namespace

const Analysis& vaccinationAnalysis()
{
    static const Analysis analysis =
        perDataset("vaccination", "Vaccination",
                   "Whom to vaccinate: each strategy against a random choice, as the doses rise",
                   vaccinationReport)
            .without({"vaccinate", "strategy", "cohort", "isolate", "isolation-delay",
                      "close-after", "close-for", "screen-every", "sensitivity"});
    return analysis;
}

} // namespace contactscope
