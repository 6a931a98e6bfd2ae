#include "core/files/files.h"
#include "core/library/catalogue.h"
#include "tests/support/support.h"

#include <nlohmann/json.hpp>

using namespace contactscope;
using namespace contactscope::test;

/// The six real datasets against the values of an independent implementation.
class TestReference : public QObject {
    Q_OBJECT

    DatasetPtr m_dataset;
    Direction m_direction = Direction::Mutual;
    nlohmann::json m_summary;
    nlohmann::json m_expected;

    [[nodiscard]] Report run(const std::string& analysis, SettingTexts settings = {}) const
    {
        if (analysis != "summary" && analysis != "reach") {
            settings["ties"] = "name"; // As the reference breaks them.
        }
        return runOn(analysis, m_dataset, settings, m_direction);
    }

    /// The reference stops at the longest path; our table goes on with zeros.
    [[nodiscard]] std::vector<double> firstCounts(const char* delta) const
    {
        std::vector<double> counts =
            m_expected.at("first_by_delta").at(delta).at("count_by_length_to_10");
        counts.resize(10);
        return counts;
    }

private slots:
    void initTestCase_data()
    {
        QTest::addColumn<QString>("id");
        QTest::addColumn<QString>("direction");
        for (const char* id :
             {"high-school", "hospital", "ht09", "infectious", "sfhh", "workplace"}) {
            for (const char* direction : {"mutual", "one-way"}) {
                QTest::addRow("%s %s", id, direction) << id << direction;
            }
        }
    }

    void init()
    {
        REQUIRE_PAPER_DATA();
        QFETCH_GLOBAL(QString, id);
        QFETCH_GLOBAL(QString, direction);
        m_dataset = catalogueSet(id.toStdString());
        m_direction = *valueNamed<Direction>(direction.toStdString());
        const auto all =
            nlohmann::json::parse(readFile(fixturePath("reference/" + id.toStdString() + ".json")));
        m_summary = all.at("summary");
        m_expected = all.at(direction.toStdString());
    }

    void summary()
    {
        QCOMPARE(m_dataset->notes(m_direction).size(), 0U);
        const Report report = run("summary");
        QCOMPARE(m_summary.size(), 6U);
        for (const auto& [key, value] : m_summary.items()) {
            QCOMPARE(report.fact(key).value, value.get<double>());
        }
    }

    void firstPaths()
    {
        for (const char* delta : {"min", "avg", "max"}) {
            const auto& expected = m_expected.at("first_by_delta").at(delta);
            const Report report = run("paths", {{"delta", delta}, {"max-length", "10"}});
            QCOMPARE(report.fact("paths").value, expected.at("paths").get<double>());
            QCOMPARE(report.fact("longest").value, expected.at("longest").get<double>());
            QCOMPARE(columnOf(report, "lengths", "count"), firstCounts(delta));
        }
    }

    void sweepEndsMatch()
    {
        const std::vector<double> counts = columnOf(run("sweep"), "sweep", "count");

        QCOMPARE(std::vector(counts.begin(), counts.begin() + 10), firstCounts("min"));
        QCOMPARE(std::vector(counts.end() - 10, counts.end()), firstCounts("max"));
    }

    void allPaths()
    {
        for (const char* delta : {"min", "avg", "max"}) {
            const std::vector<double> counts =
                columnOf(run("paths", {{"delta", delta}, {"rule", "all"}}), "lengths", "count");
            QCOMPARE(counts.size(), 10U);
            for (std::size_t i = 0; i < counts.size(); ++i) {
                QVERIFY(
                    closeTo(counts[i], m_expected.at("all_counts_to_10_by_delta").at(delta).at(i)));
            }
        }
    }

    void order()
    {
        for (const char* delta : {"min", "avg", "max"}) {
            const auto& expected = m_expected.at("first_by_delta").at(delta);
            const Report report = run("order", {{"delta", delta}, {"shuffles", "0"}});
            QCOMPARE(report.fact("k_opt").value, expected.at("k_opt").get<double>());
            QVERIFY(columnOf(report, "orders", "dof")
                    == expected.at("dof_by_order").get<std::vector<double>>());
            for (std::size_t k = 0; k < 4; ++k) {
                QVERIFY(closeTo(columnOf(report, "orders", "log_likelihood")[k],
                                expected.at("log_likelihood_by_order").at(k)));
                QVERIFY(k == 0
                        || closeTo(columnOf(report, "orders", "p_value")[k],
                                   expected.at("p_value_from_order_2").at(k - 1)));
            }
        }
    }

    void shortest()
    {
        const auto expected = m_expected.value("shortest_by_delta", nlohmann::json::object());
        for (const auto& [delta, counts] : expected.items()) {
            std::vector<double> padded = counts;
            padded.resize(std::max<std::size_t>(padded.size(), 10));
            QCOMPARE(columnOf(run("paths", {{"delta", delta}, {"rule", "shortest"}}), "lengths",
                              "count"),
                     padded);
        }
        const Report report = run("paths", {{"delta", "600"}, {"rule", "shortest"}});
        QCOMPARE(report.fact("paths").value + m_summary.at("nodes").get<double>(),
                 m_expected.at("pairs_by_delta").at("600").get<double>());
    }

    void reach()
    {
        const Report report = run("reach");
        QCOMPARE(m_expected.at("reach").size(), 7U);
        for (const auto& [key, value] : m_expected.at("reach").items()) {
            QCOMPARE(report.fact(key).value, value.is_null() ? missing : value.get<double>());
        }
        for (const char* delta : {"60", "600"}) {
            QCOMPARE(run("reach", {{"delta", delta}}).fact("pairs").value,
                     m_expected.at("pairs_by_delta").at(delta).get<double>());
        }
    }
};

CONTACTSCOPE_TEST(TestReference);
#include "tst_reference.moc"
