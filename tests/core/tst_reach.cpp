#include "core/reach/accessibility.h"
#include "core/reach/static_reach.h"
#include "tests/support/brute_force.h"
#include "tests/support/support.h"

#include <hwy/targets.h>

#include <format>

using namespace contactscope;
using namespace contactscope::test;

class TestReach : public QObject {
    Q_OBJECT

    static std::vector<std::uint64_t> growthByBruteForce(const ContactNetwork& network,
                                                         Duration delta)
    {
        const std::vector<brute::Arc> arcs = brute::arcsOf(network);
        const std::span<const Duration> times = network.contacts().times;
        std::vector<std::uint64_t> pairs(times.size());
        pairs[0] = network.personCount();
        for (PersonId source = 0; source < network.personCount(); ++source) {
            for (const auto& entry : brute::reachFrom(arcs, source, delta)) {
                ++pairs[std::ranges::lower_bound(times, entry.second.firstArrival) - times.begin()];
            }
        }
        std::partial_sum(pairs.begin(), pairs.end(), pairs.begin());
        return pairs;
    }

private slots:
    void cleanup() { hwy::SetSupportedTargetsForTest(0); }

    void matchesBruteForce()
    {
        for (const NetworkPtr& network : smallNetworks(300)) {
            for (const Duration delta : std::vector<Duration>{0s, 10s, 30s, 70s, unlimited}) {
                QCOMPARE(accessibility(*network, delta).pairsBySnapshot,
                         growthByBruteForce(*network, delta));
            }
            QCOMPARE(network->index<StaticReach>().pairs, brute::staticPairs(*network));
        }
    }

    void everyVectorTargetAgreesAcrossBlocks()
    {
        Random random(7);
        const DatasetPtr dataset = datasetOf(randomRows(random, 1100, 4000));
        for (const NetworkPtr& network : {dataset->mutual, dataset->oneWay}) {
            QVERIFY(network->personCount() > std::size_t{2} * sourcesPerBlock);
            QCOMPARE(network->index<StaticReach>().pairs, brute::staticPairs(*network));
            for (const Duration delta : std::vector<Duration>{3000s, unlimited}) {
                const std::vector<std::uint64_t> expected = growthByBruteForce(*network, delta);
                hwy::SetSupportedTargetsForTest(0);
                const PathCounts shortest = shortestPaths(*network, delta);
                for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
                    hwy::SetSupportedTargetsForTest(target);
                    QCOMPARE(shortestPaths(*network, delta).byLength, shortest.byLength);
                    QVERIFY2(accessibility(*network, delta).pairsBySnapshot == expected,
                             hwy::TargetName(target));
                }
            }
        }
    }

    void crowdedTimestampsMatchBruteForce()
    {
        Random random(11);
        std::string rows;
        for (int row = 0; row < 900; ++row) {
            rows += std::format("{} {} {}\n", row / 300 * 20, random.below(60), random.below(60));
        }
        for (const NetworkPtr& network : {datasetOf(rows)->mutual, datasetOf(rows)->oneWay}) {
            for (const Duration delta : std::vector<Duration>{20s, unlimited}) {
                QCOMPARE(accessibility(*network, delta).pairsBySnapshot,
                         growthByBruteForce(*network, delta));
            }
        }
    }

    void distancesPastAByteAreExact_data()
    {
        QTest::addColumn<int>("arcs");
        for (const int arcs : {253, 254, 255, 256, 600}) {
            QTest::addRow("%d", arcs) << arcs;
        }
    }

    void distancesPastAByteAreExact()
    {
        QFETCH(int, arcs);
        std::string chain;
        std::vector<double> expected;
        for (int i = 0; i < arcs; ++i) {
            chain += std::format("{} p{} p{}\n", 20 * i, i, i + 1);
            expected.push_back(arcs - i);
        }
        for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
            hwy::SetSupportedTargetsForTest(target);
            QCOMPARE(shortestPaths(*datasetOf(chain)->oneWay, 20s).byLength, expected);
        }
    }

    void pairsSortAlikeOnEveryVectorTarget()
    {
        Random random(2);
        for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
            hwy::SetSupportedTargetsForTest(target);
            for (const std::size_t count : {5U, 24U, 100U, 5000U}) {
                std::vector<Pair> pairs(count);
                std::ranges::generate(pairs, [&] {
                    return Pair{static_cast<PersonId>(random.below(50)),
                                static_cast<PersonId>(random.below(UINT32_MAX))};
                });
                std::vector<Pair> expected = pairs;
                std::ranges::sort(expected);
                sortPairs(pairs);
                QVERIFY2(pairs == expected, hwy::TargetName(target));
            }
        }
    }

    void stopsWhenCancelled()
    {
        const NetworkPtr network = datasetOf("0 a b\n20 b c\n")->mutual;
        QVERIFY_THROWS_EXCEPTION(
            Cancelled,
            (void)accessibility(*network, unlimited, Progress([](double) { return false; })));
        QCOMPARE(accessibility(*network).pairs(), 8U); // A cancelled index is built again.
    }
};

CONTACTSCOPE_TEST(TestReach);
#include "tst_reach.moc"
