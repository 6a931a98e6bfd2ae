#include "core/base/parallel.h"
#include "core/base/statistics.h"
#include "core/files/files.h"
#include "core/outbreak/estimates.h"
#include "core/reach/person_trace.h"
#include "core/report/writers.h"
#include "tests/support/brute_force.h"
#include "tests/support/support.h"

#include <nlohmann/json.hpp>
#include <thread>

using namespace contactscope;
using namespace contactscope::test;

/// The simulator, against references and against exact results.
class TestOutbreak : public QObject {
    Q_OBJECT

    static bool agrees(const Report& report, const nlohmann::json& expected)
    {
        return std::abs(report.fact("mean_size").value - expected["mean_size"].get<double>())
               <= 4
                      * std::hypot(report.fact("mean_size_error").value,
                                   expected["mean_size_error"].get<double>());
    }

    /// Whether a count of runs is within five standard errors of this chance.
    static bool fitsChance(double count, double runs, double chance)
    {
        return std::abs(count - runs * chance)
               <= 5 * std::sqrt(std::max(0.0, runs * chance * (1 - chance))) + (chance > 0 ? 2 : 0);
    }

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

    static OutbreakSums sumsOf(const ContactNetwork& network, const OutbreakModel& model,
                               std::size_t runs)
    {
        return sumOutbreaks(Epidemic(network, model), {runs});
    }

private slots:
    void meanSizesMatchTsir()
    {
        REQUIRE_PAPER_DATA();
        for (const auto& cell :
             nlohmann::json::parse(readFile(fixturePath("reference/tsir.json")))) {
            const DatasetPtr dataset = catalogueSet(cell["set"]);
            const Report report = runOn("outbreak", dataset,
                                        {{"transmission", cell["transmission"].dump()},
                                         {"latent", "0"},
                                         {"shape", "1"},
                                         {"repeat", "no"},
                                         {"infectious", textOf(toSeconds(dataset->mutual->span())
                                                               / cell["recoveries"].get<double>())},
                                         {"runs", cell["mean_size"] < 10 ? "200000" : "20000"}});
            QVERIFY2(agrees(report, cell),
                     (cell.dump() + report.fact("mean_size").shown()).c_str());
        }
    }

    void meanSizesMatchTheReference()
    {
        REQUIRE_PAPER_DATA();
        const auto all = nlohmann::json::parse(readFile(fixturePath("reference/outbreaks.json")));
        for (const auto& [command, expected] : all.items()) {
            const std::vector<std::string> words = split(command, ' ');
            SettingTexts settings{{"runs", "60000"}};
            for (std::size_t i = 1; i < words.size(); i += 2) {
                settings[words[i].substr(2)] = words[i + 1];
            }
            const Report report = runOn("outbreak", catalogueSet(words[0]), settings);
            QVERIFY2(agrees(report, expected),
                     (command + ": " + report.fact("mean_size").shown()).c_str());
        }
    }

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
            .runEach(0, batches * epidemic.batch, [&](std::uint64_t run, const Outbreak& outbreak) {
                totals[run / epidemic.batch] += static_cast<double>(outbreak.cases().size() - 1);
            });
        const auto trials = static_cast<double>(20 * epidemic.batch);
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

    void periodsHaveTheirGammaShape()
    {
        const NetworkPtr pair = datasetOf("0 x y\n100 a b\n")->mutual;
        // The chance that a time with a mean of 100 s reaches 100 s.
        for (const auto& [shape, chance] : {std::pair{0.5, std::erfc(std::sqrt(0.5))},
                                            {1.0, std::exp(-1)},
                                            {2.0, 3 * std::exp(-2)},
                                            {INFINITY, 1.0}}) {
            const auto infected = [&](Disease disease) {
                return (sumsOf(*pair, {.disease = disease, .indexCases = {0}, .start = 0s}, 100'000)
                            .size()
                            .mean
                        - 1)
                       * 100'000;
            };
            QVERIFY(fitsChance(infected({1, 0s, 100s, shape}), 100'000, chance));
            QVERIFY(fitsChance(infected({1, 100s, unlimited, shape}), 100'000, 1 - chance));
        }
    }

    void averagedNetworksHaveTheirRates()
    {
        // In each period a meets b thrice, and c meets d once. X is a and c, and Y is b and d.
        const NetworkPtr network = datasetOf("0 a b\n20 a b\n40 a b\n60 c d\n")->mutual;
        const auto escape = [](double contacts) { return std::pow(0.8, contacts); };
        for (const auto& [contacts, infected] :
             {std::pair{ContactModel::Static, 1 - escape(3)},
              {ContactModel::Matrix, 2 * (1 - escape(1))},
              {ContactModel::Homogeneous, 3 * (1 - escape(4.0 / 6))}}) {
            const Estimate size = sumsOf(*network,
                                         {.disease = {0.2, 0s, 100s, INFINITY},
                                          .contacts = contacts,
                                          .period = 100s,
                                          .indexCases = {0},
                                          .groupOf = {0, 1, 0, 1},
                                          .indexAlone = true},
                                         100'000)
                                      .size();
            QCOMPARE_LT(std::abs(size.mean - 1 - infected), 4 * size.error);
        }
    }

    void calibrationFindsTheRisk()
    {
        // Each has ten contacts with one partner in a day, so R0 = 1 − (1 − p)¹⁰.
        std::string rows;
        for (int i = 0; i < 10; ++i) {
            rows += std::format("{} a b\n", 20 * i);
        }
        const SettingTexts fixed{{"infectious", "1d"}, {"shape", "fixed"}};
        const auto with = [&](const char* key, const char* value) {
            SettingTexts settings = fixed;
            settings[key] = value;
            return runOn("outbreak", datasetOf(rows), settings);
        };
        QVERIFY(
            closeTo(with("r0", "0.6").fact("transmission").value, 1 - std::pow(0.4, 0.1), 0.03));
        QVERIFY(closeTo(with("transmission", "0.1").fact("r0").value, 1 - std::pow(0.9, 10), 0.03));
        QCOMPARE(with("transmission", "0.1").fact("risk_of_15_minutes").value,
                 1 - std::pow(0.9, 45));
        VERIFY_CONTAINS(
            errorOf([&] { return with("r0", "1.1"); }),
            "r0: 1.1 is out of reach. Even if every contact infects, a case infects 1 ");
    }

    void thePartsOfAReportAddUp()
    {
        const Report report =
            runOn("outbreak", catalogueSet("sample"), {{"r0", "2"}, {"major", "0"}});
        const double mean = report.fact("mean_size").value;
        QCOMPARE(sumOf(columnOf(report, "sizes", "runs")), 10'000.0);
        QVERIFY(closeTo(sumOf(columnOf(report, "infections", "infections")), mean - 1));
        const std::vector<double> people = columnOf(report, "attack_rates", "people");
        QVERIFY(closeTo(std::inner_product(people.begin(), people.end(),
                                           columnOf(report, "attack_rates", "attack_rate").begin(),
                                           0.0),
                        mean));
        const double major = report.fact("major").value;
        QVERIFY(closeTo(major * sumOf(columnOf(report, "curve", "cases")) + 1 - major, mean));
    }

    void aRunDependsOnlyOnTheSeedAndItsNumber()
    {
        const DatasetPtr sample = catalogueSet("sample");
        for (const char* analysis : {"outbreak", "scenarios", "timing"}) {
            const auto result = [&](const char* seed) {
                return toJson(runOn(analysis, sample,
                                    {{"seed", seed}, {"runs", "3000"}, {"isolate", "0.3"}}));
            };
            const std::string together = result("1");
            limitThreads(1);
            const std::string alone = result("1");
            limitThreads(std::thread::hardware_concurrency());
            QCOMPARE(alone, together);
        }
        double cases = 0;
        for (int run = 1; run <= 40; ++run) {
            cases += runOn("replay", sample, {{"run", std::to_string(run)}}).fact("size").value;
        }
        QCOMPARE(runOn("outbreak", sample, {{"runs", "40"}}).fact("mean_size").value, cases / 40);
        QVERIFY(runOn("outbreak", sample, {{"runs", "40"}, {"seed", "2"}}).fact("mean_size").value
                != cases / 40);
    }

    void aRunThatNeverEndsStopsAtTheHorizon()
    {
        const Report report = runOn(
            "outbreak", datasetOf("0 a b\n20 c b\n"),
            {{"transmission", "1"}, {"infectious", "forever"}, {"index", "a"}, {"horizon", "30d"}},
            Direction::OneWay);
        QCOMPARE(report.fact("mean_size").value, 2.0);
        VERIFY_CONTAINS(report.warnings.at(0), "still going at the horizon, 30 days");
    }

    void badSettingsAreRefusedByName()
    {
        const auto refusal = [](const SettingTexts& settings) {
            return errorOf([&] { return runOn("outbreak", catalogueSet("sample"), settings); });
        };
        for (const auto& [key, value] : SettingTexts{{"transmission", "1.5"},
                                                     {"efficacy", "-0.1"},
                                                     {"latent", "-1d"},
                                                     {"infectious", "0"},
                                                     {"shape", "0"},
                                                     {"doses", "61"},
                                                     {"period", "1d"},
                                                     {"r0", "500"},
                                                     {"close-after", "2"},
                                                     {"runs", "0"},
                                                     {"start", "noon"}}) {
            VERIFY_CONTAINS(refusal({{key, value}}), key + ": ");
        }
        VERIFY_CONTAINS(refusal({{"index", "nobody"}}), "There is no person or group \"nobody\"");
        VERIFY_CONTAINS(refusal({{"vaccinate", "1,nobody"}}),
                        "There is no person or group \"nobody\"");
        VERIFY_CONTAINS(refusal({{"transmission", "0.1"}, {"r0", "2"}}),
                        "either transmission or r0");
        VERIFY_CONTAINS(refusal({{"transmission", "1"}, {"network", "static"}}), "infinite rate");
        VERIFY_CONTAINS(refusal({{"horizon", "100000d"}}), "too far");
    }
};

CONTACTSCOPE_TEST(TestOutbreak);
#include "tst_outbreak.moc"
