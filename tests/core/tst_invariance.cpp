#include "core/contacts/signatures.h"
#include "core/paths/ties.h"
#include "core/report/writers.h"
#include "tests/support/conversations.h"
#include "tests/support/support.h"
#include <set>

using namespace contactscope;
using namespace contactscope::test;

class TestInvariance : public QObject {
    Q_OBJECT

    /// All that must not change, to nine digits, since sums are taken in the order of the names.
    static std::string resultsOf(const std::vector<Row>& rows, Direction direction)
    {
        const DatasetPtr dataset = datasetOf(textOfRows(rows));
        std::string text;
        const auto add = [&](std::vector<double> values, bool inOrder = true) {
            if (!inOrder) {
                std::ranges::sort(values);
            }
            for (const double value : values) {
                text += std::format("{:.9g} ", value);
            }
            text += '\n';
        };
        const auto run = [&](const char* analysis, const SettingTexts& settings = {}) {
            return runOn(analysis, dataset, settings, direction);
        };
        add(columnOf(run("paths"), "lengths", "count"));
        add(columnOf(run("paths", {{"delta", "10min"}, {"no-returns", "true"}}), "lengths",
                     "count"));
        add(columnOf(run("sweep"), "sweep", "count"));
        const Report order = run("order", {{"shuffles", "19"}});
        for (const char* column : {"statistic", "shuffle_median", "shuffle_p"}) {
            add(columnOf(order, "orders", column));
        }
        add(columnOf(run("transitions", {{"returns", "true"}}), "transitions", "weight"), false);
        const Report durations = run("durations");
        return text + toCsv(durations.table("durations")) + toCsv(durations.table("gaps"));
    }

    static std::vector<Row> renamed(std::vector<Row> rows, Random& random)
    {
        const std::vector<std::uint32_t> names = random.permutation(1000);
        for (Row& row : rows) {
            row = {row.time, names[row.first], names[row.second]};
        }
        random.shuffle(rows);
        return rows;
    }

private slots:
    void renamingPeopleChangesNothing()
    {
        for (std::uint64_t seed = 0; seed < 12; ++seed) {
            Random random(seed);
            const std::vector<Row> rows = scatteredConversations(random, 4 + 3 * seed, 150, 60);
            const Direction direction = seed % 3 == 0 ? Direction::OneWay : Direction::Mutual;
            QCOMPARE(resultsOf(renamed(rows, random), direction), resultsOf(rows, direction));
        }
    }

    void renamingChangesNothingWherePeopleAreAlike()
    {
        // Two rings and a star, in which everyone has contacts at the same times.
        std::vector<Row> rows;
        for (int scan = 0; scan < 12; ++scan) {
            for (std::uint64_t i = 0; i < 6; ++i) {
                rows.insert(rows.end(), {{scan * 20s, i, (i + 1) % 6},
                                         {scan * 20s, 10 + i, 10 + (i + 1) % 6},
                                         {scan * 20s, 20, 21 + i}});
            }
        }
        Random random(1);
        const std::string expected = resultsOf(rows, Direction::Mutual);
        for (int trial = 0; trial < 8; ++trial) {
            QCOMPARE(resultsOf(renamed(rows, random), Direction::Mutual), expected);
        }
        const NetworkPtr network = datasetOf(textOfRows(rows))->mutual;
        QCOMPARE((network->index<Signatures>().ofPerson | std::ranges::to<std::set>()).size(), 19U);
    }

    void namesDoMatterUnderThePapersRule()
    {
        Random random(5);
        const std::vector<Row> rows = scatteredConversations(random, 8, 150, 60);
        const auto lengthsOf = [](const std::vector<Row>& own) {
            return columnOf(runOn("paths", datasetOf(textOfRows(own)), {{"ties", "name"}}),
                            "lengths", "count");
        };
        QVERIFY(lengthsOf(renamed(rows, random)) != lengthsOf(rows));
    }

    void jitterWithinAnEighthOfAStepChangesNothing()
    {
        for (std::uint64_t seed = 0; seed < 12; ++seed) {
            Random random(seed);
            const std::vector<Row> rows = scatteredConversations(random, 30, 100 + 60 * seed, 400);
            std::vector<Row> noisy = rows;
            const std::uint64_t most = seed % 3 == 0 ? 5 : 2500;
            for (Row& row : noisy) {
                row.time += std::chrono::milliseconds(random.below(2 * most + 1))
                            - std::chrono::milliseconds(most);
            }
            QCOMPARE(resultsOf(noisy, Direction::Mutual), resultsOf(rows, Direction::Mutual));
        }
    }

    void theDrawIsFairAndEachPersonHasTheirOwn()
    {
        // In a triangle, independent draws make a pair choose each other in one snapshot of four.
        std::string rows = "0 a x\n20 b y\n";
        constexpr int scans = 4000;
        for (int scan = 2; scan < scans + 2; ++scan) {
            rows += std::format("{0} a b\n{0} a c\n{0} b c\n", 20 * scan);
        }
        const NetworkPtr network = datasetOf(rows)->mutual;
        const std::vector<Standing> standings = breakTies(*network, Ties::Drawn, true, {});
        int aChoosesB = 0;
        int chooseEachOther = 0;
        for (std::size_t first = 4; first < standings.size(); first += 6) {
            QCOMPARE(std::ranges::count(std::span(standings).subspan(first, 6), Standing::Chosen),
                     3);
            QCOMPARE(std::ranges::count(std::span(standings).subspan(first, 6), Standing::RunnerUp),
                     3);
            aChoosesB += standings[first] == Standing::Chosen ? 1 : 0;
            chooseEachOther +=
                standings[first] == Standing::Chosen && standings[first + 1] == Standing::Chosen
                    ? 1
                    : 0;
        }
        // Within four standard deviations.
        QVERIFY(std::abs(aChoosesB - scans / 2) < 127);
        QVERIFY(std::abs(chooseEachOther - scans / 4) < 110);
    }
};

CONTACTSCOPE_TEST(TestInvariance);
#include "tst_invariance.moc"
