#include "core/activity/durations.h"
#include "core/activity/edge_activity.h"
#include "core/base/text.h"
#include "tests/support/support.h"

#include <set>

using namespace contactscope;
using namespace contactscope::test;

class TestActivity : public QObject {
    Q_OBJECT

private slots:
    void countsDistinctPairsLikeBruteForce()
    {
        for (const NetworkPtr& network : smallNetworks(100)) {
            for (const Duration width : {5s, 10s, 25s, 60s, 1000s}) {
                std::map<std::int64_t, std::set<Pair>> pairsByBin;
                const Timeline& contacts = network->contacts();
                for (std::size_t step = 0; step < contacts.snapshots(); ++step) {
                    pairsByBin[contacts.times[step] / width].insert(contacts.pairs[step].begin(),
                                                                    contacts.pairs[step].end());
                }
                std::vector<ActiveBin> expected;
                expected.reserve(pairsByBin.size());
                for (const auto& [index, pairs] : pairsByBin) {
                    expected.push_back({index, static_cast<std::uint32_t>(pairs.size())});
                }
                QCOMPARE(edgeActivity(*network, TimeBins({}, width, {})), expected);
            }
        }
    }

    void nightIsZeros()
    {
        std::vector<double> expected(17, 0);
        expected.front() = 2;
        expected.back() = 1;
        QCOMPARE(
            columnOf(runOn("activity", datasetOf("0 a b\n20 b c\n57620 c d\n"), {{"bin", "1h"}}),
                     "activity", "pairs"),
            expected);
    }

    void silentDecadesAreOneRow()
    {
        const Report report = runOn("activity", datasetOf("0 a b\n20 b c\n1600000000 c d\n"));
        QCOMPARE(columnOf(report, "activity", "time"),
                 (std::vector<double>{0, 20, 40, 1'600'000'000}));
        QCOMPARE(columnOf(report, "activity", "pairs"), (std::vector<double>{1, 1, 0, 1}));
    }

    void spellsAreUnbrokenRuns()
    {
        const EncounterDurations spells = encounterDurations(
            *datasetOf("0 a b\n20 b a\n40 a b\n100 a b\n20 b c\n9000020 b c\n")->mutual);
        QCOMPARE(spells.durations, (DurationCounts{{20s, 3}, {60s, 1}}));
        QCOMPARE(spells.gaps, (DurationCounts{{40s, 1}, {8'999'980s, 1}}));
    }

    void mediansAreThoseOfTheSpellsAndGaps()
    {
        // Spells of 20, 40, 60, 20 and 100 s. The pair a b is apart for 40, 200 and 600 s.
        const Report report =
            runOn("durations", datasetOf("0 a b\n60 a b\n80 a b\n300 a b\n320 a b\n340 a b\n960 a "
                                         "b\n0 c d\n20 c d\n40 c d\n60 c d\n80 c d\n"));

        QCOMPARE(report.fact("median_duration").value, 40);
        QCOMPARE(report.fact("median_gap").value, 200);
        QCOMPARE(columnOf(report, "durations", "at_least"), (std::vector{1.0, 0.6, 0.4, 0.2}));
    }

    void readsDurations()
    {
        for (const auto& [text, value] :
             std::vector<std::pair<std::string, Duration>>{{"90", 90s},
                                                           {"5 min", 5min},
                                                           {"1.5h", 90min},
                                                           {"1d 7h", 31h},
                                                           {"0.1", 100ms},
                                                           {"2e3", 2000s},
                                                           {"250 MS", 250ms}}) {
            QCOMPARE(parseDuration(text), value);
            QCOMPARE(parseDuration(spellDuration(value)), value);
        }
        // More digits than 64 bits hold, on both sides of half a nanosecond.
        QCOMPARE(parseDuration("1700000000.12345678949999999999"), 1'700'000'000'123'456'789ns);
        QCOMPARE(parseDuration("1700000000.12345678950000000000"), 1'700'000'000'123'456'790ns);
        QCOMPARE(parseDuration("12345678901234567890123e-14"), 123'456'789'012'345'679ns);
        for (const char* text :
             {"", "-5", "5 parsecs", "min", "1e400", "nan", "1.2.3", "99999999999 days"}) {
            QCOMPARE(parseDuration(text), std::nullopt);
        }
    }

    void ordersPeopleByLabel()
    {
        QCOMPARE(join(datasetOf("0 b 10\n0 007 7\n0 9 B\n0 99999999999999999999999 1a\n")
                          ->mutual->people()
                          .labels,
                      " "),
                 "007 7 9 10 99999999999999999999999 1a B b");
    }
};

CONTACTSCOPE_TEST(TestActivity);
#include "tst_activity.moc"
