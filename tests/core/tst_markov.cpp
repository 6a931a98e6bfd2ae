#include "core/analyses/paper_analysis.h"
#include "core/base/text.h"
#include "core/contacts/shuffle.h"
#include "core/markov/order_test.h"
#include "core/report/writers.h"
#include "tests/support/brute_force.h"
#include "tests/support/support.h"

#include <format>
#include <set>

using namespace contactscope;
using namespace contactscope::test;

class TestMarkov : public QObject {
    Q_OBJECT

    static double likelihoodByListing(const std::vector<brute::Path>& paths, std::ptrdiff_t order)
    {
        std::map<brute::Path, double> occurrences;
        std::map<brute::Path, double> continuations;
        for (const brute::Path& path : paths) {
            for (auto first = path.begin(); first != path.end(); ++first) {
                for (auto last = first; last != path.end() && last - first <= order; ++last) {
                    ++occurrences[{first, last + 1}];
                    ++continuations[{first, last}];
                }
            }
        }
        double sum = 0;
        for (const brute::Path& path : paths) {
            for (auto last = path.begin(); last != path.end(); ++last) {
                const auto first = last - std::min(order, last - path.begin());
                sum += std::log(occurrences[{first, last + 1}] / continuations[{first, last}]);
            }
        }
        return sum;
    }

    static double freedomByListing(const ContactNetwork& network, std::size_t order)
    {
        std::vector<std::set<PersonId>> next(network.personCount());
        for (const brute::Arc& arc : brute::arcsOf(network)) {
            next[arc.from].insert(arc.to);
        }
        auto freedom = static_cast<double>(network.personCount() - 1);
        std::vector<PersonId> ends = indices(network.personCount());
        for (std::size_t layer = 1; layer <= order; ++layer) {
            for (const PersonId end : std::exchange(ends, {})) {
                freedom += std::max(0.0, static_cast<double>(next[end].size()) - 1);
                ends.append_range(next[end]);
            }
        }
        return freedom;
    }

    /// From a the path goes on to x, and from b to y, each after `gap` seconds.
    static std::string memoryRows(int gap)
    {
        std::string rows = "0 p q\n20 q r\n";
        for (int i = 1; i <= 40; ++i) {
            rows += std::format("{} {} m\n{} m {}\n", 10'000 * i, i % 2 == 0 ? "a" : "b",
                                10'000 * i + gap, i % 2 == 0 ? "x" : "y");
        }
        return rows;
    }

private slots:
    void matchesListingEveryPath()
    {
        for (const NetworkPtr& network : smallNetworks(100)) {
            for (const Duration delta : {10s, 40s, 1000s}) {
                const OrderTest test =
                    testOrders(*network, PathForest(*network, delta, Ties::Drawn), 4);
                for (std::size_t order = 1; order <= 4; ++order) {
                    const double expected = likelihoodByListing(brute::firstPaths(*network, delta),
                                                                static_cast<std::ptrdiff_t>(order));
                    QVERIFY(closeTo(test.orders[order - 1].fit.logLikelihood, expected, 1e-12));
                    QCOMPARE(test.orders[order - 1].freedom, freedomByListing(*network, order));
                }
            }
        }
    }

    void longConversationsMatchListingEveryPath()
    {
        // Thousands of sub-paths share a history, which the rare third person then splits.
        for (std::uint64_t seed = 0; seed < 4; ++seed) {
            Random random(seed);
            std::string rows;
            for (int row = 0, time = 0; row < 3000; ++row) {
                time += random.below(8) == 0 ? 100 : 20;
                rows += std::format("{} {} b\n", time, random.below(1000) < seed ? "c" : "a");
            }
            const NetworkPtr network = datasetOf("t i j\n" + rows)->mutual;
            const std::vector<brute::Path> paths = brute::firstPaths(*network, 20s);
            const OrderTest test = testOrders(*network, PathForest(*network, 20s, Ties::Drawn), 5);
            for (std::ptrdiff_t order = 1; order <= 5; ++order) {
                QVERIFY(closeTo(test.orders[order - 1].fit.logLikelihood,
                                likelihoodByListing(paths, order), 1e-10));
            }
        }
    }

    void theTailHoldsAtAnyFreedom()
    {
        QVERIFY(closeTo(chiSquaredTail(4, 2), std::exp(-2.0)));
        for (const double freedom : {1.0, 3510.0, 1e7, 1e9, 1.1e9, 1e11, 1e18}) {
            QCOMPARE(chiSquaredTail(0, freedom), 1.0);
            QCOMPARE(chiSquaredTail(1e300, freedom), 0.0);
            QVERIFY(
                closeTo(chiSquaredTail(chiSquaredThreshold(0.01, freedom), freedom), 0.01, 1e-4));
        }
    }

    void locatesTheChangeOfOrderExactly()
    {
        const Report report =
            runOn("order-sweep", datasetOf(memoryRows(1340)), {}, Direction::OneWay);
        QCOMPARE(report.fact("first_change").value, 1340);
        QCOMPARE(report.headline, "The best order is 1 at δ = 20 s, then 2 from δ = 1340 s.");
    }

    void transitionsShowWhereTheMemoryIs()
    {
        const Report report =
            runOn("transitions", datasetOf(memoryRows(20)), {{"delta", "20"}}, Direction::OneWay);
        const Table& table = report.table("transitions");
        QCOMPARE(join(textsOf(table["source"]), "; "), "a → m; b → m; p → q");
        QCOMPARE(join(textsOf(table["target"]), "; "), "m → x; m → y; q → r");
        QCOMPARE(*table["weight"].numbers, (std::vector<double>{20, 20, 1}));
        QCOMPARE(*table["probability"].numbers, (std::vector<double>{1, 1, 1}));
        QCOMPARE(*table["first_order"].numbers, (std::vector<double>{0.5, 0.5, 1}));
        VERIFY_CONTAINS(
            runOn("transitions", datasetOf(memoryRows(20)), {{"max-links", "1"}}).warnings.at(0),
            "Raise max-links");
    }

    void aShortListIsTheStartOfTheWholeOne()
    {
        Random random(4);
        const DatasetPtr dataset = datasetOf(randomRows(random, 30, 20'000));
        for (const char* order : {"1", "2", "3"}) {
            const auto listed = [&](const char* most) {
                return runOn("transitions", dataset,
                             {{"delta", "60"}, {"order", order}, {"max-links", most}})
                    .table("transitions");
            };
            const Table all = listed("1000000");
            QVERIFY(all.rows() > 400);
            QCOMPARE(toCsv(listed("100")), toCsv(all.withRows(indices(100))));
        }
    }

    void aHubThatFillsManyBatchesMatchesListing()
    {
        Random random(8);
        std::string rows;
        for (int row = 0; row < 2600; ++row) {
            rows +=
                std::format("{} {} {}\n", row / 2 * 10, row % 9 == 0 ? 1 : 0, 2 + random.below(5));
        }
        const NetworkPtr network = datasetOf(rows)->mutual;
        const OrderTest test = testOrders(*network, PathForest(*network, 10s, Ties::Drawn), 3);
        const std::vector<brute::Path> paths = brute::firstPaths(*network, 10s);
        for (std::ptrdiff_t order = 1; order <= 3; ++order) {
            QVERIFY(closeTo(test.orders[order - 1].fit.logLikelihood,
                            likelihoodByListing(paths, order), 1e-10));
        }
    }

    void theVerdictIsPlain()
    {
        const DatasetPtr dataset = datasetOf(memoryRows(20));
        std::vector<std::string> partial;
        const Report report = analysisNamed("order").run(
            {{dataset}, Direction::OneWay, OrderSettings{.delta = 20s}}, {},
            Publisher([&](const Report& soFar) { partial.push_back(soFar.headline); }));
        VERIFY_CONTAINS(partial.at(0), "of 99 shuffles done: Paths have memory");
        VERIFY_CONTAINS(report.headline,
                        "Paths have memory at δ = 20 s: where something goes next depends on where "
                        "it came from, more than in any of 99 shuffles (p = 0.01).");
        QCOMPARE(report.fact("k_opt").value, 2);
        VERIFY_CONTAINS(toJson(report), "\"memory\":true");
        VERIFY_CONTAINS(report.warnings.at(0), "Order 3 and above cannot be tested");
        VERIFY_CONTAINS(runOn("order", dataset, {{"shuffles", "0"}}).headline,
                        "takes at least 19 shuffles");
        VERIFY_CONTAINS(toJson(runOn("order", dataset, {{"shuffles", "18"}})), "\"memory\":null");
    }

    void shuffledInputsAreRejectedAsRarelyAsTheLevelSays()
    {
        Random random(11);
        const DatasetPtr original = datasetOf(randomRows(random, 25, 600));
        constexpr int trials = 400;
        int byShuffles = 0;
        int byChiSquared = 0;
        for (int trial = 0; trial < trials; ++trial) {
            Dataset noMemory = *original;
            noMemory.mutual = shuffled(*original->mutual, NullModel::Times, 999, trial);
            const Report report = runOn("order", std::make_shared<const Dataset>(noMemory),
                                        {{"delta", "1h"},
                                         {"max-order", "2"},
                                         {"null-model", "times"},
                                         {"shuffles", "19"},
                                         {"seed", std::to_string(1000 + trial)}});
            byShuffles += columnOf(report, "orders", "shuffle_p")[1] <= 0.05 ? 1 : 0;
            byChiSquared += report.fact("k_opt").value > 1 ? 1 : 0;
        }
        // 20 are expected, with a standard deviation of 4.4.
        QVERIFY2(byShuffles >= 8 && byShuffles <= 33, qPrintable(QString::number(byShuffles)));
        QVERIFY2(byChiSquared > trials / 2, qPrintable(QString::number(byChiSquared)));
    }

    void thePaperComesOutButForOneGamma()
    {
        REQUIRE_PAPER_DATA();
        const Report report = analysisNamed("paper").run({{}, {}, PaperSettings{.shuffles = {0}}});
        for (const auto& [column, order] :
             {std::pair{"k_opt_min", 1.0}, {"k_opt_avg", 1.0}, {"k_opt_max", 2.0}}) {
            QCOMPARE(columnOf(report, "table2", column), std::vector(6, order));
        }
        QCOMPARE(report.fact("compared").value, 74);
        QCOMPARE(report.warnings.size(), 1U);
        VERIFY_CONTAINS(report.warnings[0], "High School, γ: computed 0.9861, published 0.97");
        QCOMPARE(report.figures.size(), 21U);
        const Report mutual =
            analysisNamed("paper").run({{}, {}, PaperSettings{.mutual = true, .shuffles = {0}}});
        QCOMPARE(columnOf(mutual, "table2", "k_opt_min"), (std::vector<double>{2, 2, 1, 1, 1, 2}));
        QCOMPARE(mutual.table("table2")["k_opt_min_published"].shown(0), "1 ≠");
    }
};

CONTACTSCOPE_TEST(TestMarkov);
#include "tst_markov.moc"
