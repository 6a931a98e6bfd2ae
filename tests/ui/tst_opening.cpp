#include "core/files/files.h"
#include "tests/support/loopback_server.h"
#include "tests/support/support.h"
#include "tests/support/window_driver.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/figure_view.h"

#include <QLabel>
#include <QListWidget>
#include <QTableView>

using namespace contactscope;
using namespace contactscope::test;

/// The ways to get a dataset into the window.
class TestOpening : public QObject {
    Q_OBJECT

    ScratchFolder m_folder;
    std::string m_small = m_folder.write("small.txt", smallRows);

private slots:
    void opensTheSampleInOneClick()
    {
        WindowDriver app;
        app.click("openSample");
        QCOMPARE(app.settle()->provenance.inputs.at(0).name, "Simulated sample");
        VERIFY_CONTAINS(app.find<FigureView>("activity").figure().subtitle, "mutual contacts");
    }

    void opensAFileThroughTheDialog()
    {
        WindowDriver app;
        app.click("openFile");
        app.type("fileNameEdit", m_small.c_str());
        QTRY_COMPARE(app.workspace.entries().size(), 1U);
        QCOMPARE(app.settle()->fact("nodes").value, 5);
        QCOMPARE(app.find<QLabel>("size").text(), "5 people · 4 contacts · 4000 s");
    }

    void anAmbiguousFileOpensTheImportDialog()
    {
        WindowDriver app;
        app.drop(m_folder.write("dates.csv",
                                "when;who;whom\n01/02/2024;a;b\n02/02/2024;b;c\nnever;c;d\n"));
        QTRY_VERIFY(app.find<Banner>("outcome").text().contains("day-first or month-first"));
        QCOMPARE(app.find<QTableView>("previewRows").model()->index(1, 2).data().toString(), "c");
        QVERIFY(!app.find("import").isEnabled());
        app.choose("date-order", "month-first");
        app.choose("importDirection", "one-way");
        QTRY_VERIFY(app.find("import").isEnabled());
        app.click("import");
        QCOMPARE(app.settle()->fact("duration").value, 31 * 86'400);
        QCOMPARE(app.settle()->fact("direction").text, "one-way");
        QVERIFY(app.find<Banner>("banner").text().contains("bad time: 1 (line 4)"));
    }

    void aReadingIsPickedOnceForFilesOfOneLayout()
    {
        WindowDriver app;
        app.drop(m_folder.write("monday.csv", "time,scanner,found\n0,1,2\n300,1,-1\n600,2,3\n"));
        const auto& readings = app.find<QListWidget>("readings");
        QVERIFY(readings.item(0)->text().startsWith("3 people over 10 min"));
        QVERIFY(readings.item(1)->text().startsWith("4 people over 10 min"));
        app.clickItem("readings", readings.item(0)->text());
        QTRY_VERIFY(app.find("import").isEnabled());
        QTest::keyClick(&app.find("previews"), Qt::Key_Tab, Qt::ControlModifier);
        QCOMPARE(app.find<QTableView>("previewPeople").model()->rowCount(), 3);
        app.click("import");
        QCOMPARE(app.settle()->fact("nodes").value, 3);

        app.drop(m_folder.write("tuesday.csv", "time,scanner,found\n0,7,-1\n300,7,8\n600,8,7\n"));
        QTRY_COMPARE(app.workspace.entries().size(), 2U);
        QCOMPARE(app.settle()->fact("nodes").value, 2);
        QVERIFY(app.find<Banner>("banner").text().contains("Read as you chose"));
    }

    void aRoleIsChosenOverEachColumn()
    {
        WindowDriver app;
        app.drop(fixturePath("reading/columns_weights_not_times.txt"));
        QTRY_VERIFY(app.find<Banner>("outcome").text().contains("looks like a weight"));
        app.choose("role1", "time");
        app.choose("role2", "first person");
        app.choose("role3", "second person");
        QTRY_VERIFY(app.find<Banner>("outcome").text().contains("people from 2 and 3"));
        QVERIFY(app.find("import").isEnabled());
    }

    void theLibraryDownloadsOnRequestOrTakesADrop()
    {
        LoopbackServer server;
        WindowDriver app;
        app.click("openLibrary");
        app.clickItem("library", "Malawi village");
        QVERIFY(app.find("download").isEnabled()); // It would not be during a download.
        app.click("download");
        QTRY_VERIFY(app.find<Banner>("libraryBanner").text().contains("fetch it by hand"));
        REQUIRE_OTHER_DATA();
        server.answers["/tnet_malawi_pilot.csv.gz"] = LoopbackServer::reply(
            "200 OK", readFile(realDataPath("other/tnet_malawi_pilot.csv.gz")));
        QTRY_VERIFY(app.find("download").isEnabled());
        app.click("download");
        QTRY_VERIFY(app.find("openEntry").isEnabled());
        app.drop(realDataPath("other/baboons_obs_data.txt.gz"));
        QTRY_VERIFY(app.find<QLabel>("details").text().contains("baboons"));
        app.click("openEntry");
        QCOMPARE(app.settle()->fact("nodes").value, 21);
    }

    void aBadFileKeepsWhatWasOpen()
    {
        WindowDriver app;
        app.drop(m_small);
        const ReportPtr before = app.settle();
        app.drop(m_folder.write("<b>cut.gz", "\x1f\x8b\x08"));
        VERIFY_CONTAINS(app.find<Banner>("banner").text().toStdString(),
                        "<b>cut.gz: the archive is damaged");
        QCOMPARE(app.settle(), before);
    }
};

CONTACTSCOPE_TEST(TestOpening);
#include "tst_opening.moc"
