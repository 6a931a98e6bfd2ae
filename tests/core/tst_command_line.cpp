#include "core/base/text.h"
#include "core/files/files.h"
#include "core/report/contact_list.h"
#include "tests/support/command_line.h"
#include "tests/support/every_analysis.h"
#include "tests/support/support.h"

#include <nlohmann/json.hpp>

using namespace contactscope;
using namespace contactscope::test;

class TestCommandLine : public QObject {
    Q_OBJECT

    ScratchFolder m_folder;

private slots:
    void jsonKeepsItsContract_data()
    {
        QTest::addColumn<QString>("facts");
        QTest::addColumn<QString>("table");
        QTest::addColumn<QString>("columns");
        QTest::newRow("summary")
            << "nodes contacts duration delta_min delta_avg delta_max direction" << "rows"
            << "fate count";
        QTest::newRow("activity") << "peak" << "activity" << "time pairs";
        QTest::newRow("paths") << "paths longest" << "lengths" << "length count probability";
        QTest::newRow("sweep") << "rule" << "sweep" << "delta length count probability";
        QTest::newRow("order") << "k_opt" << "orders"
                               << "order log_likelihood dof p_value shuffle_p";
        QTest::newRow("reach") << "pairs static_pairs density gamma t25 t50 t75 t90" << "growth"
                               << "time pairs density";
    }

    void jsonKeepsItsContract()
    {
        QFETCH(QString, facts);
        QFETCH(QString, table);
        QFETCH(QString, columns);
        const Finished run = cli({QTest::currentDataTag(), "sample", "--json"});
        QCOMPARE(run.err, "");
        QCOMPARE(run.status, 0);
        const auto json = nlohmann::json::parse(run.out);
        for (const std::string& fact : split(facts.toStdString(), ' ')) {
            QVERIFY2(json.at("summary").contains(fact), fact.c_str());
        }
        for (const std::string& column : split(columns.toStdString(), ' ')) {
            QVERIFY(!json.at("tables").at(table.toStdString()).at(column).empty());
        }
        QVERIFY(json.at("warnings").is_array() && json.at("provenance").is_object());
    }

    void exitStatusTellsInputFromUsage()
    {
        QCOMPARE(cli({"--help"}).status, 0);
        QCOMPARE(cli({"summary", m_folder.path("absent")}).status, 1);
        for (const std::vector<std::string>& words :
             std::vector<std::vector<std::string>>{{},
                                                   {"dance"},
                                                   {"paths"},
                                                   {"paths", "sample", "--delta", "soon"},
                                                   {"paths", "sample", "--direction", "up"},
                                                   {"paths", "sample", "--out", "a.doc"},
                                                   {"paths", "sample", "--threads", "0"},
                                                   {"summary", "sample", "--columns", "x=1"}}) {
            const Finished run = cli(words);
            QCOMPARE(run.status, 2);
            QVERIFY(run.out.empty() && !run.err.empty());
        }
    }

    void rowsAreAccountedForOnBothStreams()
    {
        const Finished run = cli({"summary", fixturePath("cases/16_bad_rows.csv"), "--json"});
        QCOMPARE(run.err, "warning: 5 rows read: 2 kept, 3 left out; missing field: 2 (lines 3, "
                          "6); bad time: 1 (line 4).\n");
        const auto rows =
            nlohmann::json::parse(run.out).at("provenance").at("inputs").at(0).at("rows");
        QCOMPARE(rows.at("left_out").at("missing field").at("lines").dump(), "[3,6]");
    }

    void writesEveryFormatWithNoDisplay()
    {
        for (const auto& [name, start] : {std::pair{"a.png", "\x89PNG"},
                                          {"a.svg", "<?xml"},
                                          {"a.pdf", "%PDF"},
                                          {"a.csv", "length,count"},
                                          {"a.json", "{"},
                                          {"a.tex", "% Paths"}}) {
            QCOMPARE(cli({"paths", "sample", "--out", m_folder.path(name)}).status, 0);
            QVERIFY2(readFile(m_folder.path(name)).starts_with(start), name);
        }
    }

    void paperWritesItsFiguresAndTables()
    {
        const Finished bare = cli({"paper"}, {"CONTACTSCOPE_DATA="});
        VERIFY_CONTAINS(bare.err, "Hospital is not on this computer.");
        VERIFY_CONTAINS(bare.err, "hospital_lyon_contacts.dat.gz");
        REQUIRE_PAPER_DATA();
        QCOMPARE(cli({"paper", "--shuffles", "0", "--out", m_folder.path("paper")}).status, 0);
        for (const char* name : {"figure1.png", "figure2.svg", "figure3.pdf", "figure4.csv",
                                 "table1.csv", "table2.tex", "table3.json"}) {
            QVERIFY2(readFile(m_folder.path("paper/") + name).size() > 200, name);
        }
    }

    void neverOverwritesItsInput()
    {
        const std::string input = m_folder.write("in.csv", "t,i,j\n0,a,b\n");
        QCOMPARE(cli({"paths", input, "--out", input}).status, 2);
        QCOMPARE(readFile(input), "t,i,j\n0,a,b\n");
    }

    void theWindowsProgramExplainsItselfWithoutADisplay()
    {
        const Finished run =
            runProgram(QCoreApplication::applicationDirPath() + "/contactscope", {"--help"});
        QCOMPARE(run.status, 0);
        VERIFY_CONTAINS(run.out, "[INPUT...]");
    }

    void zoneAndLocaleChangeNothing()
    {
        // Few machines have this locale, so it is compiled here.
        QCOMPARE(
            runProgram("localedef", {"-i", "de_DE", "-f", "UTF-8", m_folder.path("de_DE.UTF-8")})
                .status,
            0);
        const QStringList german{"TZ=CET-1CEST,M3.5.0,M10.5.0/3", "LC_ALL=de_DE.UTF-8",
                                 "LOCPATH=" + QString::fromStdString(m_folder.path())};
        QCOMPARE(runProgram("locale", {"decimal_point"}, german).out, ",\n");

        for (const char* name :
             {"cases/07a_dst_offsets.csv", "cases/08_fractional.csv", "cases/14_clock_only.csv"}) {
            // Qt adopts the locale when it starts, which only a figure makes it do. So that comes
            // first.
            const auto outputs = [&](const QStringList& settings) {
                const Finished run =
                    cli({"reach", fixturePath(name), "--out", m_folder.path("l.svg"), "--out",
                         m_folder.path("l.csv"), "--out", m_folder.path("l.tex"), "--json"},
                        settings);
                return std::to_string(run.status) + run.out + readFile(m_folder.path("l.svg"))
                       + readFile(m_folder.path("l.csv")) + readFile(m_folder.path("l.tex"));
            };
            const std::string usual = outputs({"TZ=UTC", "LC_ALL=C"});
            QVERIFY(usual.starts_with("0{"));
            QCOMPARE(outputs(german), usual);
        }
    }

    void threadCountChangesNothing()
    {
        const NetworkPtr sample = catalogueSet("sample")->mutual;
        const EveryAnalysis standIn(contactListText(sample->contacts(), sample->people(), {}));
        for (const Analysis* analysis : analyses()) {
            // The hcn command runs each of its parts for --only.
            std::vector<std::string> words{"hcn", "--seeds", "6", "--only", "edges"};
            if (analysis->needsData()) {
                words = {analysis->id, "sample"};
            } else if (analysis->id == "paper") {
                words = {analysis->id};
            }
            const auto withThreads = [&](const char* threads) {
                std::vector<std::string> all = words;
                all.insert(all.end(), {"--json", "--threads", threads});
                return cli(all);
            };
            const Finished one = withThreads("1");
            QCOMPARE(one.status, 0);
            QVERIFY2(withThreads("2").out == one.out, analysis->id.c_str());
        }
    }
};

CONTACTSCOPE_TEST(TestCommandLine);
#include "tst_command_line.moc"
