#include "core/files/checksum.h"
#include "core/files/files.h"
#include "core/files/unpack.h"
#include "tests/support/command_line.h"
#include "tests/support/support.h"
#include <nlohmann/json.hpp>

using namespace contactscope;
using namespace contactscope::test;

class TestSafeOutput : public QObject {
    Q_OBJECT

    static constexpr const char* rows =
        "t,i,j,ci,cj\n0,Ann,Ben,N,P\n20,Ben,Cy,P,N\n40,Cy,Zed,N,P\n";

    static bool exists(const std::string& path) { return std::filesystem::exists(path); }

private slots:
    void noInputIsWrittenOver_data()
    {
        QTest::addColumn<QString>("arguments");
        QTest::addColumn<QString>("message");
        const QString isInput = "is one of the inputs, and was not overwritten";
        const QString files = "hcn --edge-list edges.csv --attribute-table people.csv ";
        QTest::newRow("a folder of results") << files + "--out ." << isInput;
        QTest::newRow("the edges") << files + "--edges edges.csv" << isInput;
        QTest::newRow("a configuration") << "hcn team.json --save-config ./team.json" << isInput;
        QTest::newRow("a roster") << "people ward.csv --roster people.csv --out ." << isInput;
        QTest::newRow("a roster, by contacts")
            << "contacts ward.csv --roster people.csv --out people.csv" << isInput;
        QTest::newRow("through a link") << "summary ward.csv --out link.csv" << isInput;
        QTest::newRow("into an input folder")
            << "contacts days --out days/more.csv" << "in a folder that is one of the inputs";
        QTest::newRow("below an input folder")
            << "reach days --out days/results/new" << "in a folder that is one of the inputs";
        QTest::newRow("two outputs with one name")
            << "hcn --edges new.csv --out ./new.csv" << "Two outputs";
        QTest::newRow("one that a folder has too")
            << "hcn --edges new/edges.csv --out new" << "Two outputs";
        QTest::newRow("somebody else's file") << "people ward.csv --out ." << "already holds";
        QTest::newRow("contacts as a workbook")
            << "contacts ward.csv --out new.xlsx" << "but not as";
        QTest::newRow("GraphML as a table") << "hcn --graphml new.csv" << "but not as";
    }

    void noInputIsWrittenOver()
    {
        QFETCH(QString, arguments);
        QFETCH(QString, message);
        const ScratchFolder folder;
        folder.write("ward.csv", rows);
        folder.write("days/1.csv", rows);
        folder.write("edges.csv", "from,to\nAnn,Ben\nBen,Cy\n");
        folder.write("people.csv", "id,team\nAnn,x\nBen,x\nCy,x\nZed,y\n");
        QCOMPARE(
            shell(folder, "ln -s ward.csv link.csv; contactscope-cli hcn --save-config team.json")
                .status,
            0);
        const std::string listing = "find . | sort; find . -type f | sort | xargs cat";
        const std::string before = shell(folder, listing).out;

        const Finished run = shell(folder, "contactscope-cli " + arguments.toStdString());

        QVERIFY2(run.status == 2, run.err.c_str());
        QCOMPARE(shell(folder, listing).out, before);
        VERIFY_CONTAINS(run.err, message.toStdString());
    }

    void everyFileThatIsReadHasAChecksum()
    {
        const ScratchFolder folder;
        const std::string roster = "id,team\nAnn,x\nBen,x\nCy,x\n";
        const std::string edges = "from,to\nAnn,Ben\n";
        folder.write("ward.csv", rows);
        folder.write("people.csv", roster);
        folder.write("edges.csv", edges);
        for (const char* input :
             {"ward.csv --roster people.csv", "<(cat ward.csv) --roster <(cat people.csv)"}) {
            const auto origin =
                nlohmann::json::parse(
                    shell(folder, std::format("contactscope-cli summary {} --json", input)).out)
                    .at("provenance")
                    .at("inputs")
                    .at(0);
            QCOMPARE(origin.at("sha256").get<std::string>(), checksumOfBytes(rows));
            QCOMPARE(origin.at("roster").at("sha256").get<std::string>(), checksumOfBytes(roster));
        }
        const std::string json =
            shell(folder, "contactscope-cli hcn --save-config c.json >/dev/null; contactscope-cli "
                          "hcn c.json --edge-list edges.csv --attribute-table people.csv --json")
                .out;
        for (const std::string& bytes : {edges, roster, readFile(folder.path("c.json"))}) {
            VERIFY_CONTAINS(json, checksumOfBytes(bytes));
        }
    }

    void aPipeOrStandardOutputIsWrittenTo()
    {
        const ScratchFolder folder;
        folder.write("ward.csv", rows);
        const Finished run =
            shell(folder, "mkfifo pipe.csv; timeout 60 cat pipe.csv >got & contactscope-cli "
                          "contacts ward.csv --out pipe.csv; wait; test -p pipe.csv\n"
                          "echo first >log; contactscope-cli summary ward.csv --out /dev/stdout "
                          ">>log; contactscope-cli contacts ward.csv --out - | head -n 2");
        QVERIFY2(run.status == 0, run.err.c_str());
        QVERIFY2(!run.err.contains("QFile"), run.err.c_str());
        QCOMPARE(readFile(folder.path("got")),
                 "t,i,j,group_i,group_j\n0,Ann,Ben,N,P\n20,Ben,Cy,P,N\n40,Cy,Zed,N,P\n");
        QVERIFY(readFile(folder.path("log")).starts_with("first\n{"));
        QCOMPARE(run.out, "t\ti\tj\tgroup_i\tgroup_j\n0\tAnn\tBen\tN\tP\n");
    }

    void aReusedFolderLosesOnlyOurOwnStaleFiles()
    {
        const ScratchFolder folder;
        folder.write("small.csv", rows);
        std::string many = "t i j\n";
        for (int i = 0; i < 1001; ++i) {
            many += std::format("0 {} {}\n", i, i + 1);
        }
        folder.write("large.csv", many);
        folder.write("out/notes.txt", "mine");
        QCOMPARE(shell(folder, "contactscope-cli people small.csv --out out; contactscope-cli "
                               "paths small.csv --out out; echo edited >>out/lengths.tex")
                     .status,
                 0);
        QVERIFY(exists(folder.path("out/people.tex")) && exists(folder.path("out/lengths.csv")));

        VERIFY_CONTAINS(shell(folder, "contactscope-cli people large.csv --out out").err,
                        "people.tex");

        QVERIFY(!exists(folder.path("out/people.tex")) && !exists(folder.path("out/lengths.csv")));
        QVERIFY(readFile(folder.path("out/lengths.tex")).ends_with("edited\n"));
        QCOMPARE(readFile(folder.path("out/notes.txt")), "mine");
    }

    void resultsBesideTheDataAreNotReadAsData()
    {
        const ScratchFolder folder;
        const std::string file = folder.write("study/ward.csv", rows);
        folder.write("study/p.contactscope", "{}");
        QCOMPARE(cli({"network", file, "--person", "Ann", "--other", "Zed", "--out",
                      folder.path("study/results")})
                     .status,
                 0);
        QCOMPARE(cli({"contacts", file, "--out", folder.path("study/clean.csv")}).status, 0);
        QCOMPARE(filesAt(folder.path("study")), std::vector{file});
        QCOMPARE(shell(folder,
                       "tar cf first.tar study; tar cf last.tar study/ward.csv study/clean.csv "
                       "study/results/path.csv study/{,results/}.contactscope-export")
                     .status,
                 0);
        for (const char* input : {"study", "first.tar", "last.tar"}) {
            const Dataset dataset = importContacts(folder.path(input), {});
            QCOMPARE(dataset.origin.rows.read, 3U);
            VERIFY_CONTAINS(notesOf(dataset), "that Contactscope exported");
        }
        folder.write("study/clean.csv", "t,i,j\n60,Ann,Cy\n");
        QCOMPARE(importContacts(folder.path("study"), {}).origin.rows.read, 4U);
    }

    void reportsHoldNoPathAndNobodyWhoWasLeftOut()
    {
        const ScratchFolder folder;
        const std::string file = folder.write("ward.csv", std::string(rows) + "60,Zed,ZED,N,N\n");
        const std::string roster =
            folder.write("people.csv", "id,team\nAnn,x\nBen,x\nCy,x\nQuiet,y\n");
        const std::string other = folder.write("other.csv", "t,i,j\n0,Ann,Ben\n");
        const Finished run = shell(
            folder,
            std::format(
                "contactscope-cli network {0} --roster {1} --keep-people Ann,Ben,Zed --drop-people "
                "Zed,ZED --out a --out "
                "a.json\n"
                "contactscope-cli paths {0} {2} --drop-people Zed --out b --out b.json\n"
                "contactscope-cli hcn --edge-list {2} --attribute-table {1} --budget 5 --out c "
                "--out c.json\n"
                "pdftotext a/network.pdf; cat [abc].json [abc]/*.{{svg,csv,tex}} a/*.txt; sed "
                "'s/base64,[^\"]*//' [abc]/report.html",
                file, roster, other));
        QVERIFY2(run.status == 0, run.err.c_str());
        VERIFY_CONTAINS(run.out, "without 2 people");
        VERIFY_CONTAINS(run.err, "Quiet");
        for (const std::string& secret :
             std::vector<std::string>{folder.path(), "Zed", "ZED", "Quiet"}) {
            QVERIFY2(!run.out.contains(secret), secret.c_str());
        }
    }

    void anExportIsNoMoreReadableThanItsInputs()
    {
        const ScratchFolder folder;
        folder.write("ward.csv", rows);
        folder.write("people.csv", "id,team\nAnn,x\n");
        QCOMPARE(
            shell(folder,
                  "touch old.csv; for mode in 600 640 644; do chmod $mode ward.csv; "
                  "contactscope-cli contacts ward.csv --out $mode.csv; done\n"
                  "chmod 600 people.csv; contactscope-cli contacts ward.csv --roster people.csv "
                  "--out old.csv; contactscope-cli network ward.csv --roster people.csv --out out\n"
                  "mkdir -m 700 closed; cp 644.csv closed; contactscope-cli contacts "
                  "closed/644.csv --out taken.csv; stat -c %a taken.csv 600.csv 640.csv 644.csv "
                  "old.csv out/pairs.csv")
                .out,
            "600\n600\n640\n644\n600\n600\n");
    }

    void textsThatLookLikeFormulasSurviveExportAndImport()
    {
        const DatasetPtr dataset =
            datasetOfTable("t,i,j,@unit_i,@unit_j\n0,=a,''=b,@Y,-x\n20,''=b,+c,-x,'@Y\n");
        for (const char separator : {',', '\t'}) {
            const DatasetPtr again = datasetOfTable(selectedContactsText({{dataset}}, separator));
            const People& people = again->mutual->people();
            QCOMPARE(join(people.labels, " "), "'=b +c =a");
            QCOMPARE(people.attributes.at(0).name, dataset->mutual->people().attributes.at(0).name);
            QCOMPARE(join(people.attributes.at(0).values, " "), "-x @Y");
        }
    }
};

CONTACTSCOPE_TEST(TestSafeOutput);
#include "tst_safe_output.moc"
