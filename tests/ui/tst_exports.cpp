#include "core/files/files.h"
#include "core/library/catalogue.h"
#include "tests/support/support.h"
#include "tests/support/window_driver.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/figure_view.h"

#include <QClipboard>
#include <QComboBox>
#include <QLabel>
#include <QTableView>

using namespace contactscope;
using namespace contactscope::test;

/// The ways out of the window.
class TestExports : public QObject {
    Q_OBJECT

    ScratchFolder m_folder;
    std::string m_small = m_folder.write("small.txt", smallRows);

private slots:
    void zoomsAndExportsWhatIsShown()
    {
        WindowDriver app;
        app.show(m_small, "overview");
        auto& chart = app.find<FigureView>("activity");
        const QRect area = chart.places().content.toRect();
        WindowDriver::drag(chart, {area.left() + 1, area.center().y()},
                           {area.left() + area.width() / 10, area.center().y()});
        QVERIFY(std::get<Plot>(chart.forExport().content).x.fixedHigh.value() < 420);

        for (const auto& [what, file] : {std::pair{"Chart: Edge", "zoomed.svg"},
                                         {"All charts", "page.png"},
                                         {"Table: Active", "numbers.csv"}}) {
            app.click("export");
            app.choose("what", what);
            app.type("path", m_folder.path(file).c_str(), false);
            QCOMPARE(app.find<QComboBox>("format").currentText().toStdString(), extensionOf(file));
            app.click("save");
            QTRY_VERIFY(!app.visibleWidget("path"));
        }
        VERIFY_CONTAINS(readFile(m_folder.path("zoomed.svg")), ">Time (min)<");
        QVERIFY(!readFile(m_folder.path("zoomed.svg")).contains(">60<"));
        QCOMPARE(QImage(m_folder.path("page.png").c_str()).width(), 2126);
        QVERIFY(
            readFile(m_folder.path("numbers.csv")).starts_with("time,pairs\n0,1\n20,1\n40,0\n"));

        QTest::mouseDClick(&chart, Qt::LeftButton, {}, area.center());
        QVERIFY(!std::get<Plot>(chart.forExport().content).x.fixedHigh);
    }

    void anExportNeverDestroysAFileUnasked()
    {
        WindowDriver app;
        const std::string input = m_folder.write("input.csv", "t,i,j\n0,a,b\n");
        const std::string old = m_folder.write("old.csv", "old");
        app.show(input, "reach");
        app.click("export");
        app.choose("what", "Table:");
        for (const auto& [path, message] : {std::pair{input, "is one of the inputs"},
                                            {m_folder.path("no/such.csv"), "Could not write"},
                                            {old, "exists already"}}) {
            app.type("path", path.c_str());
            QTRY_VERIFY(app.find<Banner>("exportBanner").text().contains(message));
        }
        QCOMPARE(readFile(old), "old");
        app.click("exportBannerAction");
        QTRY_COMPARE(readFile(old), "time,pairs,density\n0,4,1\n");
    }

    void anExportSparesTheRosterAndAFoldersFiles()
    {
        WindowDriver app;
        const std::string day = m_folder.write("days/monday.csv", "t,i,j\n0,a,b\n");
        const std::string roster = m_folder.write("roster.csv", "id,class\na,1\nb,2\n");
        app.workspace.add({openDataset({m_folder.path("days"), {.roster = roster}})});
        app.settle();
        for (const std::string& path : {day, roster}) {
            app.click("export");
            app.choose("what", "Table:");
            app.type("path", path.c_str());
            VERIFY_CONTAINS(app.find<Banner>("exportBanner").text().toStdString(),
                            "is one of the inputs");
            app.click("close");
        }
    }

    void aSaveOutlastsItsDialog()
    {
        WindowDriver app;
        app.show(m_small, "reach");
        for (const std::string button : {"copy", "close"}) {
            const std::string path = m_folder.path(button + ".png");
            app.click("export");
            app.type("path", path.c_str());
            app.click(button.c_str());
            QTRY_VERIFY(QFile::exists(path.c_str()) && !app.visibleWidget("path"));
        }
        app.click("export");
        app.type("path", m_folder.path("no/such.png").c_str());
        app.click("close");
        VERIFY_CONTAINS(app.find<Banner>("banner").text().toStdString(), "Could not write");
    }

    void previewsAndCopiesArriveFromAWorker()
    {
        WindowDriver app;
        app.show(m_small, "reach");
        app.click("export");
        QTRY_VERIFY(!app.find<QLabel>("preview").pixmap().isNull());
        app.click("copy");
        QTRY_COMPARE(QGuiApplication::clipboard()->image().width(), 2126);

        app.find<QTableView>("table").selectRow(0);
        app.trigger("Copy rows as CSV");
        QTRY_COMPARE(QGuiApplication::clipboard()->text(), "time,pairs,density\n0,7,0.28\n");
    }
};
CONTACTSCOPE_TEST(TestExports);
#include "tst_exports.moc"
