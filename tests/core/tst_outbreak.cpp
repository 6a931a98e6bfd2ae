#include "core/base/parallel.h"
#include "core/base/statistics.h"
#include "core/files/files.h"
#include "core/report/writers.h"
#include "tests/support/outbreak_checks.h"
#include "tests/support/support.h"

#include <nlohmann/json.hpp>
#include <thread>

using namespace contactscope;
using namespace contactscope::test;

/// The model and its report, against references and against exact results.
class TestOutbreak : public QObject {
    Q_OBJECT

    static bool agrees(const Report& report, const nlohmann::json& expected)
    {
        return std::abs(report.fact("mean_size").value - expected["mean_size"].get<double>())
               <= 4
                      * std::hypot(report.fact("mean_size_error").value,
                                   expected["mean_size_error"].get<double>());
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
