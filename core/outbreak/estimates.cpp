#include "core/outbreak/estimates.h"

#include "core/base/ensemble.h"
#include <oneapi/tbb/enumerable_thread_specific.h>

namespace contactscope {
namespace {

/// Counts by key within one run, at a cost that follows the keys that it touches.
class RunCounts {
public:
    explicit RunCounts(std::size_t keys) : m_counts(keys), m_touched(keys + 1) {}

    void count(std::size_t key)
    {
        m_touched[m_size] = static_cast<std::uint32_t>(key);
        m_size += m_counts[key]++ == 0 ? 1 : 0;
    }
    void moveTo(std::vector<Tally>& tallies)
    {
        for (const std::uint32_t key : std::span(m_touched).first(std::exchange(m_size, 0))) {
            tallies[key].add(std::exchange(m_counts[key], 0));
        }
    }

private:
    std::vector<std::uint32_t> m_counts;
    std::vector<std::uint32_t> m_touched;
    std::size_t m_size = 0;
};

void addToCurve(CurveSums& curve, std::span<const Case> cases, Duration width)
{
    ++curve.runs;
    const Duration start = cases.front().infected;
    for (auto next = cases.begin(); next != cases.end();) {
        const std::int64_t bin = (next->infected - start) / width;
        const auto first = std::exchange(
            next, std::ranges::find_if(next, cases.end(),
                                       [end = start + (bin + 1) * width](const Case& each) {
                                           return each.infected >= end;
                                       }));
        ++entryAt(entryAt(curve.runsByCount, bin), next - first);
    }
}

Estimate meanOfHistogram(const std::vector<std::uint64_t>& runsByValue, std::uint64_t runs)
{
    Tally tally;
    for (const auto [value, times] : runsByValue | std::views::enumerate) {
        tally.add(value, times);
    }
    return tally.ofCountsOver(runs);
}

} // namespace

void CurveSums::add(const CurveSums& other)
{
    runs += other.runs;
    addTo(runsByCount, other.runsByCount);
}

Estimate CurveSums::meanIn(std::size_t bin) const
{
    return meanOfHistogram(runsByCount[bin], runs);
}

double CurveSums::quantileIn(std::size_t bin, double share) const
{
    std::uint64_t atLeast = 0;
    for (std::size_t count = runsByCount[bin].size(); count-- > 1;) {
        atLeast += runsByCount[bin][count];
        if (static_cast<double>(atLeast) > (1 - share) * static_cast<double>(runs)) {
            return static_cast<double>(count);
        }
    }
    return 0;
}

void OutbreakSums::add(const OutbreakSums& other)
{
    runs += other.runs;
    cut += other.cut;
    addTo(runsBySize, other.runsBySize);
    addTo(casesByGroup, other.casesByGroup);
    addTo(infectionsBetween, other.infectionsBetween);
    majorCurve.add(other.majorCurve);
    minorCurve.add(other.minorCurve);
}

Estimate OutbreakSums::size() const
{
    return meanOfHistogram(runsBySize, runs);
}

OutbreakSums sumOutbreaks(const Epidemic& epidemic, const OutbreakQuery& query,
                          const Progress& progress,
                          const std::function<void(const OutbreakSums&)>& publish)
{
    const std::vector<std::uint32_t>& groupOf = epidemic.model.groupOf;
    const std::size_t groups = groupOf.empty() ? 0 : std::ranges::max(groupOf) + 1;
    const bool crosses = groups <= OutbreakSums::mostGroupsCrossed;
    const Progress inner = progress.cancelOnly();
    tbb::enumerable_thread_specific<Simulator> simulators(std::cref(epidemic), std::cref(inner));
    const auto sumOf = [&](std::size_t first, std::size_t end, const Progress&) {
        OutbreakSums sums;
        sums.runs = end - first;
        sums.casesByGroup.resize(groups);
        sums.infectionsBetween.resize(crosses ? groups * groups : 0);
        RunCounts byGroup(groups);
        std::vector<std::uint64_t> alone(groups);
        RunCounts between(sums.infectionsBetween.size());
        simulators.local().runEach(first, end, [&](std::uint64_t, const Outbreak& outbreak) {
            const std::span<const Case> cases = outbreak.cases();
            ++entryAt(sums.runsBySize, cases.size());
            sums.cut += outbreak.isCut() ? 1 : 0;
            if (cases.size() >= std::min(query.majorSize, 2UZ)) {
                addToCurve(cases.size() >= query.majorSize ? sums.majorCurve : sums.minorCurve,
                           cases, query.bin);
            }
            if (groups > 0 && cases.size() == 1) { // Most runs, when little spreads.
                ++alone[groupOf[cases[0].person]];
                return;
            }
            for (std::size_t i = 0; groups > 0 && i < cases.size(); ++i) {
                const std::uint32_t group = groupOf[cases[i].person];
                byGroup.count(group);
                if (i > 0 && crosses) {
                    between.count(groupOf[cases[cases[i].infector].person] * groups + group);
                }
            }
            byGroup.moveTo(sums.casesByGroup);
            between.moveTo(sums.infectionsBetween);
        });
        for (std::size_t group = 0; group < groups; ++group) {
            sums.casesByGroup[group].add(1, alone[group]);
        }
        return sums;
    };
    return sumInStages(query.runs, epidemic.batching, sumOf, progress, publish);
}

void ComparedRuns::Sums::add(const Sums& other)
{
    size.add(other.size);
    majors += other.majors;
    secondsLost.add(other.secondsLost);
    averted.add(other.averted);
    advantage.add(other.advantage);
}

void ComparedRuns::add(const ComparedRuns& other)
{
    runs += other.runs;
    addTo(models, other.models);
}

ComparedRuns compareModels(const ContactNetwork& network, const std::vector<OutbreakModel>& models,
                           const std::vector<std::size_t>& rivals, const OutbreakQuery& query,
                           const Progress& progress,
                           const std::function<void(const ComparedRuns&)>& publish)
{
    std::vector<Epidemic> epidemics;
    epidemics.reserve(models.size());
    const bool intervenes = std::ranges::any_of(models, [&](const OutbreakModel& model) {
        return model.interventions != models[0].interventions;
    });
    for (OutbreakModel model : models) {
        model.isPaired = intervenes;
        epidemics.emplace_back(network, std::move(model), progress.cancelOnly());
    }
    const auto sumOf = [&](std::size_t first, std::size_t end, const Progress& inner) {
        ComparedRuns comparison{end - first, std::vector<ComparedRuns::Sums>(models.size())};
        std::vector<std::vector<std::int64_t>> sizes(models.size(),
                                                     std::vector<std::int64_t>(end - first));
        for (std::size_t model = 0; model < models.size(); ++model) {
            ComparedRuns::Sums& sums = comparison.models[model];
            const std::size_t rival = rivals.empty() ? 0 : rivals[model];
            Simulator(epidemics[model], inner)
                .runEach(first, end, [&](std::uint64_t run, const Outbreak& outbreak) {
                    const std::int64_t size = sizes[model][run - first] =
                        std::ssize(outbreak.cases());
                    sums.size.add(size);
                    sums.majors += outbreak.cases().size() >= query.majorSize ? 1 : 0;
                    sums.secondsLost.add(outbreak.secondsLost());
                    sums.averted.add(sizes[0][run - first] - size);
                    sums.advantage.add(sizes[rival][run - first] - size);
                });
        }
        return comparison;
    };
    Batching batching = std::ranges::max(epidemics | std::views::transform(&Epidemic::batching), {},
                                         &Batching::size);
    batching.quickRuns /= models.size();
    return sumInStages(query.runs, batching, sumOf, progress, publish);
}

void PersonRisks::add(const PersonRisks& other)
{
    runs += other.runs;
    addTo(infections, other.infections);
    addTo(sizes, other.sizes);
    addTo(begun, other.begun);
}

PersonRisks personRisks(const ContactNetwork& network, OutbreakModel model, std::size_t runsEach,
                        const Progress& progress)
{
    model.everybodyInTurn = true;
    const Epidemic epidemic(network, std::move(model), progress.cancelOnly());
    const std::size_t people = network.personCount();
    const auto sumOf = [&](std::size_t first, std::size_t end, const Progress& inner) {
        PersonRisks risks{end - first, std::vector<std::uint64_t>(people),
                          std::vector<Tally>(people), std::vector<std::uint64_t>(people)};
        Simulator(epidemic, inner)
            .runEach(first, end, [&](std::uint64_t, const Outbreak& outbreak) {
                const PersonId index = outbreak.cases().front().person;
                ++risks.begun[index];
                risks.sizes[index].add(std::ssize(outbreak.cases()));
                for (const Case& each : outbreak.cases() | std::views::drop(1)) {
                    ++risks.infections[each.person];
                }
            });
        return risks;
    };
    const std::vector<PersonId>& chosen = epidemic.model.indexCases;
    return sumInStages<PersonRisks>(runsEach * (chosen.empty() ? people : chosen.size()),
                                    epidemic.batching, sumOf, progress);
}

Estimate reproductionNumber(const ContactNetwork& network, OutbreakModel model, std::size_t runs,
                            const Progress& progress)
{
    model.indexAlone = true;
    model.indexCases.clear();
    model.start.reset();
    model.interventions = {};
    const Epidemic epidemic(network, std::move(model), progress.cancelOnly());
    const auto sumOf = [&](std::size_t first, std::size_t end, const Progress& inner) {
        Tally infected;
        Simulator(epidemic, inner)
            .runEach(first, end, [&](std::uint64_t, const Outbreak& outbreak) {
                infected.add(std::ssize(outbreak.cases()) - 1);
            });
        return infected;
    };
    return sumInStages<Tally>(runs, epidemic.batching, sumOf, progress).ofCountsOver(runs);
}

Calibration calibrate(const ContactNetwork& network, OutbreakModel model, double reproduction,
                      const Progress& progress)
{
    struct Trial {
        double transmission = 0;
        double reproduction = 0;
    };
    const double greatest = model.contacts == ContactModel::Recorded ? 1 : 0.999;
    Calibration found{1e-3, {}, true};
    // Few runs find the place, and many settle it.
    for (const auto& [runs, tolerance] : {std::pair{2'000UZ, 0.02}, {40'000UZ, 0.002}}) {
        Trial below;
        std::optional<Trial> above;
        for (int round = 1;; ++round) {
            model.disease.transmission = found.transmission;
            found.reproduction = reproductionNumber(network, model, runs, progress.cancelOnly());
            const Trial now{found.transmission, found.reproduction.mean};
            const bool isClose =
                std::abs(now.reproduction - reproduction) <= tolerance * reproduction;
            found.isReached =
                isClose || now.reproduction > reproduction || now.transmission < greatest;
            if (isClose || !found.isReached || round == 30) {
                break;
            }
            // The curve is concave, so a line through two trials below the aim never passes it.
            const Trial previous =
                now.reproduction < reproduction ? std::exchange(below, now) : below;
            above = now.reproduction < reproduction ? above : now;
            const Trial other = above.value_or(previous);
            const double slope = (other.reproduction - below.reproduction)
                                 / (other.transmission - below.transmission);
            const double next =
                slope > 0 ? below.transmission + (reproduction - below.reproduction) / slope
                          : 10 * below.transmission;
            found.transmission = std::min(
                above && round % 3 == 0 ? std::midpoint(below.transmission, above->transmission)
                                        : next,
                greatest);
        }
    }
    return found;
}

} // namespace contactscope
