#include "core/base/text.h"
#include "core/files/files.h"
#include "tests/support/support.h"

#include <nlohmann/json.hpp>

using namespace contactscope;
using namespace contactscope::test;

/// Small files, each with a kind of fault that trips other tools, against independent answers.
class TestCases : public QObject {
    Q_OBJECT

    nlohmann::json m_expected = nlohmann::json::parse(readFile(fixturePath("cases/expected.json")));

    static Dataset open(const std::string& name, const ImportOptions& options = {})
    {
        return importContacts(fixturePath("cases/" + name), options);
    }

private slots:
    void givesTheExpectedValues_data()
    {
        QTest::addColumn<QString>("file");
        for (const auto& entry : m_expected.items()) {
            QTest::newRow(entry.key().c_str()) << entry.key().c_str();
        }
    }

    void givesTheExpectedValues()
    {
        QFETCH(QString, file);
        const nlohmann::json& expected = m_expected.at(file.toStdString());
        const auto dataset = std::make_shared<const Dataset>(open(file.toStdString()));
        const Direction direction =
            *valueNamed<Direction>(expected.at("direction").get<std::string>());
        for (const auto& [analysis, key] : {std::pair{"summary", "nodes"},
                                            {"summary", "contacts"},
                                            {"summary", "duration"},
                                            {"reach", "pairs"},
                                            {"reach", "static_pairs"}}) {
            QVERIFY2(runOn(analysis, dataset, {}, direction).fact(key).value
                         == expected.at(key).get<double>(),
                     key);
        }
        for (const auto& [key, atDelta] : expected.items()) {
            if (!key.starts_with("delta ")) {
                continue;
            }
            const std::string delta = key.substr(6);
            nlohmann::json first;
            const std::vector<double> counts =
                columnOf(runOn("paths", dataset, {{"delta", delta}, {"ties", "name"}}, direction),
                         "lengths", "count");
            for (std::size_t i = 0; i < counts.size(); ++i) {
                if (counts[i] > 0) {
                    first[std::to_string(i + 1)] = counts[i];
                }
            }
            QVERIFY2(first == atDelta.at("first"), first.dump().c_str());
            const Report all =
                runOn("paths", dataset, {{"delta", delta}, {"rule", "all"}, {"max-length", "4"}},
                      direction);
            QCOMPARE(columnOf(all, "lengths", "count"),
                     atDelta.at("all_to_4").get<std::vector<double>>());
            const Report order =
                runOn("order", dataset, {{"delta", delta}, {"ties", "name"}}, direction);
            QCOMPARE(order.fact("k_opt").value, atDelta.at("k_opt").get<double>());
            if (atDelta.contains("p_value_order_2")) {
                QVERIFY(closeTo(columnOf(order, "orders", "p_value")[1],
                                atDelta.at("p_value_order_2")));
            }
        }
    }

    void mirroredRowsAreToldFromRepeats()
    {
        const Dataset dataset = open("05_mirrored_rows.csv");
        QCOMPARE(notesOf(dataset),
                 "6 rows read: 2 kept, 4 left out; repeat: 1 (line 4); mirrored: 2 (lines 3, 6); "
                 "self-contact: 1 (line 7).");
        QCOMPARE(dataset.originFor(Direction::OneWay).rows.kept(), 4U);
    }

    void labelsStayAsTyped()
    {
        QCOMPARE(join(open("09_spreadsheet.csv").mutual->people().labels, "|"),
                 "007|7|R&D <2>|Ward A; bed 1|Zoë");
    }

    void anUntestableOrderIsSaid()
    {
        const Report report =
            runOn("order", std::make_shared<const Dataset>(open("12_no_continuation.csv")));
        VERIFY_CONTAINS(report.warnings.at(0),
                        "Order 2 and above cannot be tested: no path has 2 contacts");
        QVERIFY(std::isnan(columnOf(report, "orders", "p_value")[1]));
    }

    void aRosterAddsNobody()
    {
        const Dataset dataset =
            open("15a_five_columns.tsv", {.roster = fixturePath("cases/15b_roster.tsv")});
        QCOMPARE(dataset.mutual->personCount(), 4U);
        QCOMPARE(dataset.mutual->people().attributes.size(), 1U);
        QCOMPARE(dataset.mutual->people().attributes[0].textOf(2), "BLUE");
        QCOMPARE(notesOf(dataset),
                 "On the roster but with no contact, so not counted: 1 person. (\"58\")");
    }
};

CONTACTSCOPE_TEST(TestCases);
#include "tst_cases.moc"
