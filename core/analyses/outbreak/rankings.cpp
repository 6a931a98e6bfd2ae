#include "core/analyses/outbreak/rankings.h"

#include "core/activity/person_totals.h"
#include "core/base/input_error.h"
#include "core/reach/accessibility.h"
#include "core/reach/betweenness.h"
#include "core/report/table.h"

#include <format>

namespace contactscope {
namespace {

void requireAffordable(const char* what, const SearchWork& work)
{
    if (work.steps > work.mostSteps) {
        throw InputError(std::format(
            "{} would take about {} steps; the limit is {}. Select fewer people or a shorter time.",
            what, describeCount(work.steps), describeCount(work.mostSteps)));
    }
}

struct LatestRankings {

    Latest<Duration, std::vector<double>> closeness;
    Latest<std::pair<OutbreakModel, std::size_t>, PersonRisks> risks;
};

std::size_t usualRunsEach(const ContactNetwork& network, const Progress& progress)
{
    return static_cast<std::size_t>(
        std::clamp(1e10 / outbreaksWork(network, progress).steps, 2.0, 200.0));
}

std::vector<double> scoresBy(Strategy strategy, const ContactNetwork& network,
                             const OutbreakModel& model, const Progress& progress)
{
    switch (strategy) {
    case Strategy::Minutes:
        return network.index<PersonTotals>(progress).minutes;
    case Strategy::Closeness:
        return affordableCloseness(network, progress);
    case Strategy::Betweenness:
        return affordableBetweenness(network, progress);
    case Strategy::OutbreakSize: {
        requireAffordable("An outbreak from each person", outbreaksWork(network, progress));
        const auto risks = risksOn(network, model, std::nullopt, {}, progress);
        return tabulate(network.personCount(), [&](auto person) {
            return risks->sizeFrom(static_cast<PersonId>(person)).mean;
        });
    }
    default:
        return network.index<PersonTotals>(progress).partners;
    }
}

} // namespace

SearchWork closenessWork(const ContactNetwork& network, const Progress& progress)
{
    return {distanceCost(network, progress), 2UZ * sourcesPerDistanceBlock, 5e9, true};
}

SearchWork betweennessWork(const ContactNetwork& network, const Progress& progress)
{
    return {searchCost(network, 2, progress), 16, 2e10, true};
}

SearchWork outbreaksWork(const ContactNetwork& network, const Progress& progress)
{
    // A run costs up to its component's contacts.
    return {searchCost(network, 1, progress), 250, 1e11, true};
}

std::vector<double> exactCloseness(const ContactNetwork& network, Duration delta,
                                   const Progress& progress)
{
    return *network.index<LatestRankings>().closeness.get(delta, progress, [&] {
        return std::make_shared<const std::vector<double>>(closeness(network, delta, progress));
    });
}

void requireFiniteBetweenness(const std::vector<double>& values)
{
    if (!std::ranges::all_of(values, [](double value) { return std::isfinite(value); })) {
        throw InputError("Betweenness cannot be computed: some pair has over 10³⁰⁸ shortest paths. "
                         "Select a shorter time.");
    }
}

std::vector<double> affordableCloseness(const ContactNetwork& network, const Progress& progress)
{
    // No estimate can stand in here, so only the search counts against the limit.
    requireAffordable("Closeness",
                      {searchCost(network, sourcesPerDistanceBlock, progress.cancelOnly())});
    return exactCloseness(network, unlimited, progress);
}

std::vector<double> affordableBetweenness(const ContactNetwork& network, const Progress& progress)
{
    requireAffordable("Betweenness", betweennessWork(network, progress.cancelOnly()));
    const std::vector<double>& values = network.index<Betweenness>(progress).ofPerson;
    requireFiniteBetweenness(values);
    return values;
}

std::shared_ptr<const PersonRisks> risksOn(const ContactNetwork& network, OutbreakModel model,
                                           std::optional<std::size_t> runsEach,
                                           SourceSample indexCases, const Progress& progress)
{
    // Draws of their own, so that no ranking is tested on the runs that made it.
    model = {.disease = model.disease,
             .period = model.period,
             .horizon = model.horizon,
             .indexCases = indexCases.among(network.personCount()),
             .seed = ~model.seed};
    const std::size_t runs = runsEach ? *runsEach : usualRunsEach(network, progress.cancelOnly());
    const auto simulate = [&] {
        return std::make_shared<const PersonRisks>(personRisks(network, model, runs, progress));
    };
    return indexCases.isEverybody()
               ? network.index<LatestRankings>().risks.get({model, runs}, progress, simulate)
               : simulate();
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
