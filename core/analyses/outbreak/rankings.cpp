#include "core/analyses/outbreak/rankings.h"

#include "core/activity/person_totals.h"
#include "core/base/input_error.h"
#include "core/reach/accessibility.h"
#include "core/reach/betweenness.h"
#include "core/report/table.h"

#include <format>

namespace contactscope {
namespace {

void requireSteps(const char* what, double steps, double most)
{
    if (steps > most) {
        throw InputError(std::format(
            "{} would take about {} steps; the limit is {}. Select fewer people or a shorter time.",
            what, describeCount(steps), describeCount(most)));
    }
}

struct LatestRankings {

    Latest<Duration, std::vector<double>> closeness;
    Latest<std::pair<OutbreakModel, std::size_t>, PersonRisks> risks;
};

/// A run costs up to its component's contacts.
std::size_t usualRunsEach(const ContactNetwork& network, const Progress& progress)
{
    constexpr double affordableSteps = 1e10;
    const double steps = searchCost(network, 1, progress);
    requireSteps("An outbreak from each person", steps, 10 * affordableSteps);
    return static_cast<std::size_t>(std::clamp(affordableSteps / steps, 2.0, 200.0));
}

std::vector<double> scoresBy(Strategy strategy, const ContactNetwork& network,
                             const OutbreakModel& model, const Progress& progress)
{
    switch (strategy) {
    case Strategy::Minutes:
        return network.index<PersonTotals>(progress).minutes;
    case Strategy::Closeness:
        return affordableCloseness(network, unlimited, progress);
    case Strategy::Betweenness:
        return affordableBetweenness(network, progress);
    case Strategy::OutbreakSize: {
        const auto risks = risksOn(network, model, std::nullopt, progress);
        return tabulate(network.personCount(), [&](auto person) {
            return risks->sizeFrom(static_cast<PersonId>(person)).mean;
        });
    }
    default:
        return network.index<PersonTotals>(progress).partners;
    }
}

} // namespace

std::vector<double> affordableCloseness(const ContactNetwork& network, Duration delta,
                                        const Progress& progress)
{
    return *network.index<LatestRankings>().closeness.get(delta, progress, [&] {
        requireSteps("Closeness",
                     searchCost(network, sourcesPerDistanceBlock, progress.cancelOnly()), 5e9);
        return std::make_shared<const std::vector<double>>(closeness(network, delta, progress));
    });
}

const std::vector<double>& affordableBetweenness(const ContactNetwork& network,
                                                 const Progress& progress)
{
    requireSteps("Betweenness", searchCost(network, 8, progress.cancelOnly()), 5e9);
    const std::vector<double>& values = network.index<Betweenness>(progress).ofPerson;
    if (!std::ranges::all_of(values, [](double value) { return std::isfinite(value); })) {
        throw InputError("Betweenness cannot be computed: some pair has over 10³⁰⁸ shortest paths. "
                         "Select a shorter time.");
    }
    return values;
}

std::shared_ptr<const PersonRisks> risksOn(const ContactNetwork& network, OutbreakModel model,
                                           std::optional<std::size_t> runsEach,
                                           const Progress& progress)
{
    // Draws of their own, so that no ranking is tested on the runs that made it.
    model = {.disease = model.disease,
             .period = model.period,
             .horizon = model.horizon,
             .seed = ~model.seed};
    const std::size_t runs = runsEach ? *runsEach : usualRunsEach(network, progress.cancelOnly());
    return network.index<LatestRankings>().risks.get({model, runs}, progress, [&] {
        return std::make_shared<const PersonRisks>(personRisks(network, model, runs, progress));
    });
}

std::vector<PersonId> rankingBy(Strategy strategy, const ContactNetwork& network,
                                const OutbreakModel& model, const Progress& progress)
{
    const std::vector<double> scores = scoresBy(strategy, network, model, progress);
    const std::vector<double>& minutes = network.index<PersonTotals>(progress).minutes;
    std::vector<PersonId> ranking = indices(scores.size());
    std::ranges::stable_sort(ranking, std::greater{}, [&](PersonId person) {
        return std::pair{scores[person], minutes[person]};
    });
    return ranking;
}

} // namespace contactscope
