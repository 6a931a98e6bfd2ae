#include "core/base/text.h"
#include "core/contacts/aggregated_graph.h"
#include "core/contacts/shuffle.h"
#include "core/paths/first_paths.h"
#include "core/report/writers.h"
#include "tests/support/brute_force.h"
#include "tests/support/command_line.h"
#include "tests/support/support.h"

#include <set>

using namespace contactscope;
using namespace contactscope::test;

/// The shuffles and their bands.
class TestNullModels : public QObject {
    Q_OBJECT

    static std::multiset<std::vector<Duration>> historiesOf(const ContactNetwork& network)
    {
        std::map<Pair, std::vector<Duration>> byPair;
        for (const brute::Arc& arc : brute::arcsOf(network)) {
            byPair[{arc.from, arc.to}].push_back(arc.time);
        }
        std::multiset<std::vector<Duration>> histories;
        for (const auto& entry : byPair) {
            histories.insert(entry.second);
        }
        return histories;
    }

    static std::multiset<std::vector<Pair>> snapshotsOf(const ContactNetwork& network)
    {
        std::multiset<std::vector<Pair>> snapshots;
        for (std::size_t step = 0; step < network.contacts().snapshots(); ++step) {
            snapshots.emplace(network.contacts().pairs[step].begin(),
                              network.contacts().pairs[step].end());
        }
        return snapshots;
    }

private slots:
    void aBandHoldsTheQuantilesOfItsShuffles()
    {
        const DatasetPtr dataset = catalogueSet("sample");
        const Report report = runOn("paths", dataset,
                                    {{"delta", "5min"},
                                     {"bands", "true"},
                                     {"replicates", "5"},
                                     {"seed", "7"},
                                     {"null-model", "timelines"}});

        for (const std::size_t length : {1, 2, 3}) {
            std::vector<double> shares = tabulate(5, [&](auto replicate) {
                return firstPaths(*shuffled(*dataset->mutual, NullModel::Timelines, 7, replicate),
                                  5min)
                    .share(length);
            });
            std::ranges::sort(shares);
            QVERIFY(shares[0] < shares[1] && shares[3] < shares[4]);
            // Of five values, 2.5% lies a tenth of the way from the first to the second.
            QVERIFY(closeTo(columnOf(report, "lengths_band", "low")[length - 1],
                            0.9 * shares[0] + 0.1 * shares[1]));
            QCOMPARE(columnOf(report, "lengths_band", "median")[length - 1], shares[2]);
            QVERIFY(closeTo(columnOf(report, "lengths_band", "high")[length - 1],
                            0.1 * shares[3] + 0.9 * shares[4]));
        }
    }

    void eachShuffleKeepsWhatItSays()
    {
        Random random(6);
        // So sparse that no two contacts merge.
        const NetworkPtr network = datasetOf(randomRows(random, 400, 120))->mutual;
        const auto& graph = network->index<AggregatedGraph>();
        for (const NullModel model :
             {NullModel::Times, NullModel::Snapshots, NullModel::Timelines}) {
            const NetworkPtr moved = shuffled(*network, model, 3, 1);
            QVERIFY(moved->contacts().pairs.items != network->contacts().pairs.items);
            QVERIFY(moved->contacts().pairs.items
                    == shuffled(*network, model, 3, 1)->contacts().pairs.items);
            QVERIFY(moved->contacts().pairs.items
                    != shuffled(*network, model, 3, 2)->contacts().pairs.items);
            QVERIFY(std::ranges::equal(moved->contacts().times, network->contacts().times)
                    && moved->index<AggregatedGraph>().edges == graph.edges);
            QCOMPARE(historiesOf(*moved) == historiesOf(*network), model == NullModel::Timelines);
            QCOMPARE(snapshotsOf(*moved) == snapshotsOf(*network), model == NullModel::Snapshots);
        }
        std::size_t whole = 0;
        for (std::size_t replicate = 0; replicate < 20; ++replicate) {
            if (const NetworkPtr moved = shuffled(*network, NullModel::Times, 3, replicate);
                moved->contacts().size() == network->contacts().size()) {
                QVERIFY(moved->index<AggregatedGraph>().contactCounts == graph.contactCounts
                        && moved->contacts().pairs.offsets == network->contacts().pairs.offsets);
                ++whole;
            }
        }
        QVERIFY(whole > 0);
    }

    void oneSeedGivesOneBandOnAnyThreads()
    {
        for (const char* analysis : {"paths", "reach", "fidelity"}) {
            const auto band = [&](const char* threads, const char* seed) {
                const std::string json = cli({analysis, "sample", "--bands", "--replicates", "12",
                                              "--json", "--threads", threads, "--seed", seed})
                                             .out;
                return json.substr(json.find("_band"),
                                   json.find("\"warnings\"") - json.find("_band"));
            };
            QVERIFY(band("1", "5") == band("2", "5") && band("2", "5") != band("2", "6"));
        }
    }
};

CONTACTSCOPE_TEST(TestNullModels);
#include "tst_null_models.moc"
