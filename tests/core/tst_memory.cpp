#include "core/contacts/aggregated_graph.h"
#include "core/contacts/encounters.h"
#include "core/contacts/shuffle.h"
#include "tests/support/conversations.h"
#include "tests/support/support.h"
#include <set>

using namespace contactscope;
using namespace contactscope::test;

class TestMemory : public QObject {
    Q_OBJECT

    /// Each encounter's people and the times of its contacts from its start, and the starts apart.
    static auto partsOf(const ContactNetwork& network)
    {
        const Encounters encounters(network, {});
        const Timeline& contacts = network.contacts();
        std::vector<std::pair<Pair, std::vector<Duration>>> shapes(encounters.all.size());
        std::multiset<Duration> starts;
        std::size_t contact = 0;
        for (std::size_t snapshot = 0; snapshot < contacts.snapshots(); ++snapshot) {
            for (const Pair pair : contacts.pairs[snapshot]) {
                const std::uint32_t own = encounters.ofContact[contact++];
                shapes[own].first = pair;
                shapes[own].second.push_back(contacts.times[snapshot]
                                             - contacts.times[encounters.all[own].first]);
            }
        }
        for (const Encounter& encounter : encounters.all) {
            starts.insert(contacts.times[encounter.first]);
        }
        std::ranges::sort(shapes);
        return std::pair{shapes, starts};
    }

private slots:
    void theSpellsShuffleMovesWholeEncounters()
    {
        for (const bool onGrid : {true, false}) {
            // No pair meets twice, so no two encounters can merge.
            Random random(2);
            std::vector<Row> rows;
            for (std::uint64_t pair = 0; pair < 200; ++pair) {
                const Duration start = onGrid ? std::chrono::seconds(20 * random.below(100))
                                              : std::chrono::milliseconds(random.below(2'000'000));
                for (std::uint64_t scan = 0, scans = 1 + random.below(6); scan < scans; ++scan) {
                    rows.push_back({start + std::chrono::seconds(20 * scan)
                                        + std::chrono::milliseconds(onGrid ? 0 : random.below(100)),
                                    pair / 20, 100 + pair % 20});
                }
            }
            const NetworkPtr network = datasetOf(textOfRows(rows))->mutual;
            const NetworkPtr moved = shuffled(*network, NullModel::Spells, 1, 0);
            QCOMPARE(network->liesOnStepGrid(), onGrid);
            QVERIFY(partsOf(*moved) == partsOf(*network));
            QVERIFY(moved->contacts().pairs.items != network->contacts().pairs.items);
        }
    }

    void scatteredConversationsHaveMemoryAsRarelyAsTheLevelSays()
    {
        constexpr int trials = 400;
        int bySpells = 0;
        int byTimes = 0;
        for (int trial = 0; trial < trials; ++trial) {
            Random random(trial);
            const DatasetPtr dataset =
                datasetOf(textOfRows(scatteredConversations(random, 30, 300, 400)));
            SettingTexts settings{
                {"shuffles", "19"}, {"max-order", "2"}, {"seed", std::to_string(1000 + trial)}};
            bySpells += static_cast<int>(runOn("order", dataset, settings).fact("memory").value);
            settings["null-model"] = "times";
            byTimes +=
                trial < 20
                    ? static_cast<int>(runOn("order", dataset, settings).fact("memory").value)
                    : 0;
        }
        // 20 are expected, with a standard deviation of 4.4.
        QVERIFY2(bySpells >= 8 && bySpells <= 33, qPrintable(QString::number(bySpells)));
        QCOMPARE(byTimes, 20);
    }

    void theSampleHasNoMemory()
    {
        const Report report = runOn("order", catalogueSet("sample"));
        QCOMPARE(report.fact("memory").value, 0);
        VERIFY_CONTAINS(report.headline, "Paths show no memory");
    }

    void hospitalAndHt09HaveMemory()
    {
        REQUIRE_PAPER_DATA();
        for (const char* id : {"hospital", "ht09"}) {
            VERIFY_CONTAINS(runOn("order", catalogueSet(id)).headline,
                            "more than in any of 99 shuffles");
        }
        const Report byName = runOn("order", catalogueSet("hospital"),
                                    {{"delta", "20"}, {"ties", "name"}, {"shuffles", "0"}});
        QCOMPARE(std::lround(100 * byName.fact("returns").value), 62);
    }

    void transitionsHideReturnsAndSumByGroup()
    {
        // One-way, the paths are a → b → a → c, and d → b → c.
        const DatasetPtr dataset =
            datasetOfTable("t i j ci cj\n0 a b N P\n20 b a P N\n40 a c N P\n1000 d b N P\n1020 b c "
                           "P P\n2000 a b N P\n2020 b c P P\n");
        const auto listed = [&](SettingTexts settings) {
            settings["delta"] = "20";
            const Report report = runOn("transitions", dataset, settings, Direction::OneWay);
            const Table& table = report.table("transitions");
            std::set<std::string> rows;
            for (std::size_t row = 0; row < table.rows(); ++row) {
                rows.insert(std::format("{}, {}: {}", table["source"].shown(row),
                                        table["target"].shown(row), table["weight"].shown(row)));
            }
            return join(rows | std::ranges::to<std::vector>(), "; ")
                   + std::format("; {}", report.fact("returns").value);
        };
        QCOMPARE(listed({}), "a → b, b → c: 1; b → a, a → c: 1; d → b, b → c: 1; 0.25");
        QCOMPARE(listed({{"returns", "true"}}),
                 "a → b, b → a: 1; a → b, b → c: 1; b → a, a → c: 1; d → b, b → c: 1; 0.25");
        QCOMPARE(listed({{"by", "class"}}), "N → P, P → P: 2; P → N, N → P: 1; 0.25");
        VERIFY_CONTAINS(errorOf([&] { return listed({{"by", "clas"}}); }), "There is no attribute");
    }

    void everyPathAnalysisTakesANullModel()
    {
        // With one encounter a shuffle changes nothing, so the band is the result itself.
        const DatasetPtr dataset = datasetOf("0 a b\n20 a b\n40 a b\n60 a b\n");
        const SettingTexts banded{{"bands", "true"}, {"null-model", "spells"}, {"replicates", "3"}};
        QCOMPARE(columnOf(runOn("sweep", dataset, banded), "sweep_band", "median").front(), 0);
        QCOMPARE(columnOf(runOn("order-sweep", dataset, banded), "k_opt_band", "high").back(), 1);
        SettingTexts withReturns = banded;
        withReturns["returns"] = "true";
        QCOMPARE(columnOf(runOn("transitions", dataset, withReturns), "transitions_band", "median"),
                 (std::vector<double>{3, 3}));
    }
};

CONTACTSCOPE_TEST(TestMemory);
#include "tst_memory.moc"
