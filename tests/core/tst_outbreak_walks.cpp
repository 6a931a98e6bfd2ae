#include "core/base/statistics.h"
#include "core/reach/person_trace.h"
#include "tests/support/brute_force.h"
#include "tests/support/outbreak_checks.h"
#include "tests/support/support.h"

using namespace contactscope;
using namespace contactscope::test;

/// Every way through the contacts, against exact results and against the others.
class TestOutbreakWalks : public QObject {
    Q_OBJECT

    /// Adds to `chances` the chance of each final size, by going through every arc's two outcomes.
    /// The times are fixed.
    static void enumerate(std::span<const brute::Arc> arcs, std::map<PersonId, Duration> infectedAt,
                          const Disease& disease, double chance, std::vector<double>& chances)
    {
        for (const auto [i, arc] : arcs | std::views::enumerate) {
            if (infectedAt.contains(arc.from) && !infectedAt.contains(arc.to)
                && arc.time > infectedAt[arc.from] + disease.latent
                && arc.time <= infectedAt[arc.from] + disease.latent + disease.infectious) {
                auto infected = infectedAt;
                infected[arc.to] = arc.time;
                enumerate(arcs.subspan(i + 1), infected, disease, chance * disease.transmission,
                          chances);
                chance *= 1 - disease.transmission;
            }
        }
        chances.at(infectedAt.size()) += chance;
    }

private slots:
    void sizesMatchExactEnumerationOnEveryWalk()
    {
        constexpr std::size_t runs = 20'000;
        std::uint64_t seed = 0;
        for (const NetworkPtr& network : smallNetworks(40)) {
            OutbreakModel model{
                .disease = {++seed % 3 == 0 ? 0.75 : 0.2, seed % 5 == 0 ? 10s : 0s, 90s, INFINITY},
                .horizon = network->span() + 200s,
                .indexCases = {0},
                .start = 0s,
                .seed = seed};
            std::vector<brute::Arc> arcs = brute::arcsOf(*network);
            if (arcs.size() <= 16) {
                model.period = network->span() + 10s;
                for (std::size_t i = 0;
                     i < arcs.size() && arcs[i].time + *model.period <= model.horizon; ++i) {
                    arcs.push_back({arcs[i].time + *model.period, arcs[i].from, arcs[i].to});
                }
            }
            std::vector<double> chances(network->personCount() + 1);
            enumerate(arcs, {{0, 0s}}, model.disease, 1, chances);
            for (const Walk walk :
                 {Walk::Fastest, Walk::ByCase, Walk::Sweep, Walk::BySusceptible}) {
                model.walk = walk;
                model.isPaired = seed % 4 == 1;
                std::vector<std::uint64_t> counts = sumsOf(*network, model, runs).runsBySize;
                counts.resize(chances.size());
                for (std::size_t size = 0; size < chances.size(); ++size) {
                    QVERIFY2(fitsChance(static_cast<double>(counts[size]), runs, chances[size]),
                             std::format("seed {}, size {}: {} for {}", seed, size, counts[size],
                                         chances[size])
                                 .c_str());
                }
            }
        }
    }

    void aCertainOutbreakIsTheTrace()
    {
        std::vector<NetworkPtr> networks = smallNetworks(150);
        Random random(3);
        networks.push_back(datasetOf(randomRows(random, 90, 2000))->mutual);
        for (const NetworkPtr& network : networks) {
            const PersonTrace trace(*network, {.from = 10s + 1ns});
            for (const Walk walk :
                 {Walk::Fastest, Walk::ByCase, Walk::Sweep, Walk::BySusceptible}) {
                const Epidemic epidemic(
                    *network, {.disease = {1}, .indexCases = {0}, .start = 10s, .walk = walk});
                const Progress progress;
                const std::vector<Case> cases = Simulator(epidemic, progress).casesOf(0);
                QCOMPARE(
                    std::ssize(cases) - 1,
                    std::ranges::count_if(indices(network->personCount()), [&](PersonId person) {
                        return trace.found(person).has_value();
                    }));
                for (const Case& each : cases | std::views::drop(1)) {
                    QCOMPARE(each.infected, trace.found(each.person).value().time);
                }
            }
        }
    }

    void aRunIsTheSameInAnyCompany()
    {
        Random random(5);
        const DatasetPtr dataset = datasetOf(randomRows(random, 40, 600));
        for (const NetworkPtr& network : {dataset->mutual, dataset->oneWay}) {
            for (const Duration latent : {Duration{0}, network->span() / 7}) {
                const Epidemic epidemic(*network,
                                        {.disease = {0.4, latent, network->span() / 3},
                                         .period = network->span() + 1s,
                                         .interventions = {.randomDoses = 5, .isolating = 0.2}});
                const Progress progress;
                Simulator alone(epidemic, progress);
                const auto infectionsOf = [](const std::vector<Case>& cases) {
                    return cases | std::views::transform([](const Case& each) {
                               return std::tuple{each.person, each.infector, each.infected};
                           })
                           | std::ranges::to<std::vector>();
                };
                std::size_t large = 0;
                Simulator(epidemic, progress)
                    .runEach(0, 300, [&](std::uint64_t run, const Outbreak& outbreak) {
                        QVERIFY(infectionsOf(outbreak.cases()) == infectionsOf(alone.casesOf(run)));
                        large += outbreak.cases().size() > 10 ? 1 : 0;
                    });
                QVERIFY(large > 20);
            }
        }
    }

    void walksAgreeUnderEveryIntervention()
    {
        constexpr std::size_t runs = 4000;
        // Three components, with two groups among them.
        Random random(6);
        std::string rows;
        for (std::uint64_t row = 0; row < 4500; ++row) {
            const std::uint64_t first = random.below(30);
            rows += std::format("{} p{} p{}\n", 20 * random.below(400), 30 * (row % 3) + first,
                                30 * (row % 3) + (first + 1 + random.below(29)) % 30);
        }
        const DatasetPtr dataset = datasetOf(rows);
        for (const NetworkPtr& network : {dataset->mutual, dataset->oneWay}) {
            for (const Interventions& measures : std::vector<Interventions>{
                     {},
                     {.randomDoses = 20, .efficacy = 0.8},
                     {.cohorting = 0.7},
                     {.isolating = 0.5, .isolationDelay = 500s, .closeAfter = 2, .closeFor = 3000s},
                     {.screenEvery = 4000s, .sensitivity = 0.6}}) {
                OutbreakModel model{.disease = {0.12, 1500s, 5000s},
                                    .period = 8000s,
                                    .interventions = measures,
                                    .walk = Walk::ByCase};
                for (std::uint32_t person = 0; person < network->personCount(); ++person) {
                    model.groupOf.push_back(person % 2);
                }
                const Estimate expected = sumsOf(*network, model, runs).size();
                for (const Walk walk : {Walk::Fastest, Walk::Sweep, Walk::BySusceptible}) {
                    model.walk = walk;
                    ++model.seed;
                    const Estimate size = sumsOf(*network, model, runs).size();
                    QCOMPARE_LT(std::abs(size.mean - expected.mean),
                                4 * std::hypot(size.error, expected.error));
                }
            }
        }
    }

    void pairedRunsDifferOnlyWhereTheInterventionActs()
    {
        Random random(8);
        const NetworkPtr network = datasetOf(randomRows(random, 60, 9000))->mutual;
        for (const double transmission : {0.01, 0.05, 0.3}) {
            for (const Walk walk : {Walk::Fastest, Walk::Sweep}) {
                // Cut while it grows, so that the size depends on every draw.
                const OutbreakModel plain{
                    .disease = {transmission, network->span() / 20, network->span()},
                    .period = network->span() + 1s,
                    .horizon = network->span() / 5,
                    .walk = walk};
                OutbreakModel rare = plain;
                rare.interventions.isolating = 0.0002;
                const ComparedRuns both = compareModels(*network, {plain, rare}, {}, {2000});
                const Estimate size = both.models[0].size.over(both.runs);
                QCOMPARE_LT(both.models[1].averted.over(both.runs).error, 0.1 * size.error);
                const Estimate unpaired = sumsOf(*network, plain, 2000).size();
                QCOMPARE_LE(std::abs(size.mean - unpaired.mean),
                            4 * std::hypot(size.error, unpaired.error));
            }
        }
    }

    void theRunsOfOneSweepAreIndependent()
    {
        // In each run, a infects each of 20 others with the chance 0.3, and all at the same time.
        std::string rows = "0 a z\n";
        for (int other = 0; other < 20; ++other) {
            rows += std::format("100 a p{}\n", other);
        }
        const NetworkPtr network = datasetOf(rows)->mutual;
        const Epidemic epidemic(*network, {.disease = {0.3},
                                           .indexCases = {*network->people().find("a")},
                                           .start = 50s,
                                           .walk = Walk::Sweep});
        constexpr std::size_t batches = 2000;
        std::vector<double> totals(batches);
        const Progress progress;
        Simulator(epidemic, progress)
            .runEach(0, batches * epidemic.batching.size,
                     [&](std::uint64_t run, const Outbreak& outbreak) {
                         totals[run / epidemic.batching.size] +=
                             static_cast<double>(outbreak.cases().size() - 1);
                     });
        const auto trials = static_cast<double>(20 * epidemic.batching.size);
        double squares = 0;
        for (const double total : totals) {
            squares += std::pow(total - 0.3 * trials, 2);
        }
        // The variance is known to 3%, and a correlation of 0.003 between runs would add a fifth to
        // it.
        QVERIFY(closeTo(squares / batches, 0.3 * 0.7 * trials, 0.13));
    }

    void aRunWithNobodyLeftToInfectIsNotCut()
    {
        const OutbreakSums sums =
            sumsOf(*datasetOf("0 a b\n20 a b\n0 c d\n")->mutual,
                   {.disease = {1},
                    .period = 100s,
                    .interventions = {.vaccinated = {true, false, false, false}}},
                   1000);
        QCOMPARE(sums.cut, 0U);
        QVERIFY(fitsChance(static_cast<double>(sums.runsBySize.at(2)), 1000, 2.0 / 3));
    }

    void aTinyRiskKeepsItsTail()
    {
        // 86,400 contacts within the horizon, far more than one jump spans.
        const NetworkPtr pair = datasetOf("0 a b\n500 a b\n")->mutual;
        for (const Walk walk : {Walk::ByCase, Walk::Sweep}) {
            const OutbreakSums sums = sumsOf(
                *pair, {.disease = {1e-5}, .period = 1000s, .horizon = 500 * oneDay, .walk = walk},
                walk == Walk::ByCase ? 50'000 : 300);
            QVERIFY(fitsChance(static_cast<double>(sums.runsBySize.at(2)),
                               static_cast<double>(sums.runs), 1 - std::pow(1 - 1e-5, 86'400)));
            QCOMPARE(sums.cut, sums.runsBySize[1]);
        }
    }
};

CONTACTSCOPE_TEST(TestOutbreakWalks);
#include "tst_outbreak_walks.moc"
