#include "tests/support/support.h"

using namespace contactscope;
using namespace contactscope::test;

/// The examples of docs/definitions.md.
class TestWorkedExamples : public QObject {
    Q_OBJECT

    static double ofMorning(const std::string& analysis, const std::string& fact,
                            const SettingTexts& settings = {},
                            Direction direction = Direction::Mutual)
    {
        static const DatasetPtr morning = datasetOf(
            "0 Ann Ben\n20 Ann Ben\n40 Ann Ben\n60 Ann Ben\n180 Ben Cy\n200 Ben Cy\n1800 Cy Dee\n");
        return runOn(analysis, morning, settings, direction).fact(fact).value;
    }

private slots:
    void contactsAndEncounters()
    {
        QCOMPARE(ofMorning("summary", "delta_avg"), 300);
        QCOMPARE(ofMorning("summary", "delta_max"), 1600);
        QCOMPARE(ofMorning("summary", "step"), 20);
        QCOMPARE(ofMorning("summary", "contact_time"), 140);
        QCOMPARE(ofMorning("activity", "peak", {{"bin", "5min"}}), 2);
    }

    void paths()
    {
        for (const auto& [rule, count] : {std::pair{"first", 6}, {"all", 15}, {"shortest", 4}}) {
            QCOMPARE(
                ofMorning("paths", "paths", {{"delta", "5min"}, {"rule", rule}}, Direction::OneWay),
                count);
        }
        QCOMPARE(ofMorning("paths", "longest", {{"delta", "5min"}}), 6);
        QCOMPARE(ofMorning("paths", "longest", {{"delta", "5min"}, {"no-returns", "true"}}), 2);
    }

    void order()
    {
        const Report report =
            runOn("order", datasetOf("0 Ann Cy\n20 Cy Dee\n1000 Ben Cy\n1020 Cy Eve\n"),
                  {{"delta", "20"}, {"shuffles", "0"}}, Direction::OneWay);
        QVERIFY(closeTo(columnOf(report, "orders", "statistic")[1], 2 * std::log(4)));
        QVERIFY(closeTo(columnOf(report, "orders", "p_value")[1], 0.25));
    }

    void reach()
    {
        QCOMPARE(ofMorning("reach", "gamma"), 13.0 / 16);
        QCOMPARE(ofMorning("reach", "t50"), 10);
        QCOMPARE(ofMorning("reach", "pairs", {{"delta", "5min"}}), 11);
        QCOMPARE(ofMorning("network", "reached", {{"person", "Ann"}}), 3);
        QCOMPARE(ofMorning("network", "reached", {{"person", "Ann"}, {"least-wait", "10min"}}), 1);
    }
};

CONTACTSCOPE_TEST(TestWorkedExamples);
#include "tst_worked_examples.moc"
