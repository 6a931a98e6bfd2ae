#include "core/analyses/shuffle_ensemble.h"
#include "core/base/parallel.h"
#include "core/base/statistics.h"
#include "core/contacts/shuffle.h"
#include "core/contacts/workload.h"
#include "core/markov/layers.h"
#include "core/paths/all_paths.h"
#include "core/paths/first_paths.h"
#include "core/paths/hand_ons.h"
#include "tests/support/support.h"

#include <thread>

using namespace contactscope;
using namespace contactscope::test;

namespace {

/// Enough for the work to be cut into periods.
NetworkPtr manyContacts(Direction direction, std::size_t steps = 30'000)
{
    constexpr std::uint64_t people = 60;
    Random random(5);
    Timeline contacts;
    for (Duration time{0}; contacts.snapshots() < steps; time += (1 + random.below(3)) * 10s) {
        for (std::uint64_t left = 1 + random.below(7); left > 0; --left) {
            // The last few are seldom seen, so some paths wait through whole periods.
            const std::uint64_t present = random.below(20'000) == 0 ? people : people - 5;
            const auto source = static_cast<PersonId>(present - 1 - random.below(present));
            const Pair pair{
                source, static_cast<PersonId>((source + 1 + random.below(present - 1)) % present)};
            contacts.pairs.items.push_back(direction == Direction::Mutual ? pair.ascending()
                                                                          : pair);
        }
        contacts.closeSnapshot(time);
    }
    contacts.tidy();
    People names;
    names.labels = tabulateText(people, [](auto i) { return std::to_string(i); });
    return std::make_shared<const ContactNetwork>(std::make_shared<const People>(names),
                                                  std::make_shared<const Timeline>(contacts),
                                                  direction, Recording{10s, Sampling::OnGrid});
}

/// Straight from the definition: a path that ends in an arc is one that ends at its tail, and it.
std::vector<double> allPathsByRecurrence(const ContactNetwork& network, Duration delta,
                                         std::size_t maxLength)
{
    const Arcs arcs = network.arcs();
    std::vector<double> ending(arcs.size(), 1);
    std::vector<double> totals;
    while (totals.size() < maxLength) {
        totals.push_back(sumOf(ending));
        std::vector<std::vector<std::pair<Duration, double>>> arrivals(network.personCount());
        for (std::size_t step = 0; step < arcs.snapshots(); ++step) {
            const Duration now = arcs.times()[step];
            arcs.forEachAt(step, [&](ArcId arc, Pair pair) {
                arrivals[pair.target].emplace_back(now, std::exchange(ending[arc], 0));
                const auto& earlier = arrivals[pair.source];
                for (auto i = earlier.rbegin(); i != earlier.rend() && now - i->first <= delta;
                     ++i) {
                    ending[arc] += i->first < now ? i->second : 0;
                }
            });
        }
    }
    return totals;
}

} // namespace

class TestLargeNetworks : public QObject {
    Q_OBJECT

private slots:
    void cleanup() { limitThreads(std::thread::hardware_concurrency()); }

    void firstPathsCrossPeriods()
    {
        const std::vector<Duration> deltas{10s, 200s, 2h, 1000h};
        for (const Direction direction : {Direction::Mutual, Direction::OneWay}) {
            const NetworkPtr network = manyContacts(direction);
            QVERIFY(fillsCores(*network));
            const std::vector<PathCounts> sweep = firstPathSweep(*network, deltas, 20);
            for (std::size_t i = 0; i < deltas.size(); ++i) {
                limitThreads(1);
                const PathCounts whole = firstPaths(*network, deltas[i]);
                limitThreads(7);
                PathCounts cut = firstPaths(*network, deltas[i]);
                QCOMPARE(cut.byLength, whole.byLength);
                QCOMPARE(cut.total, sweep[i].total);
                cut.byLength.resize(20);
                QCOMPARE(cut.byLength, sweep[i].byLength);
            }
        }
    }

    void allPathsCrossPeriods()
    {
        for (const Direction direction : {Direction::Mutual, Direction::OneWay}) {
            const NetworkPtr network = manyContacts(direction);
            for (const Duration delta : {20s, 300s}) {
                QCOMPARE(allPaths(*network, delta, 13).byLength,
                         allPathsByRecurrence(*network, delta, 13));
            }
        }
    }

    void orderFitsDoNotDependOnPeriods()
    {
        const NetworkPtr network = manyContacts(Direction::Mutual);
        const auto fitOn = [&](std::size_t threads, Duration delta) {
            limitThreads(threads);
            std::vector<std::pair<double, std::uint64_t>> fits;
            for (const OrderFit& fit : fitOrders(PathForest(*network, delta, Ties::Drawn), 5)) {
                fits.emplace_back(fit.logLikelihood, fit.transitions);
            }
            return fits;
        };
        for (const Duration delta : {Duration{30s}, Duration{1000h}}) {
            QVERIFY(fitOn(7, delta) == fitOn(1, delta));
        }
    }

    void shufflesThatTakeTurnsKeepTheirOrder()
    {
        const NetworkPtr network = manyContacts(Direction::OneWay, 510'000);
        QVERIFY(passesTakeTurns(*network));
        const auto opening = [](const ContactNetwork& replicate, const Progress&) {
            return tabulate(20, [&](auto i) { return replicate.contacts().pairs.items[i].key(); });
        };
        Measurements expected;
        for (std::size_t r = 0; r < 3; ++r) {
            expected.push_back(opening(*shuffled(*network, NullModel::Times, 4, r), {}));
        }
        QCOMPARE(measureReplicates(*network, {NullModel::Times, 4, 3}, {}, opening), expected);
    }

    void manyPeopleWithFewContactsAreNotCutIntoPeriods()
    {
        std::string rows = "t i j\n";
        for (int i = 0; i < 101'000; ++i) {
            rows +=
                std::to_string(i) + " a" + std::to_string(i) + " a" + std::to_string(i + 1) + "\n";
        }
        QCOMPARE(mostPeriods(*datasetOf(rows)->mutual), 1U);
        QVERIFY(mostPeriods(*manyContacts(Direction::OneWay)) >= 8);
    }

    void aReleasedIndexIsFreedAndBuiltAgain()
    {
        const NetworkPtr network = datasetOf("0 a b\n20 b c\n")->oneWay;
        const std::weak_ptr<const HandOns> index = HandOns::of(*network, {}, {});
        QVERIFY(!index.expired());
        (void)network->releaseSearchIndexes();
        QVERIFY(index.expired());
        QCOMPARE(firstPaths(*network, 20s).byLength, (std::vector<double>{0, 1}));
    }
};

CONTACTSCOPE_TEST(TestLargeNetworks);
#include "tst_large_networks.moc"
