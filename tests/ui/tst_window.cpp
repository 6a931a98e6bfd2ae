#include "core/io/catalogue.h"
#include "core/io/files.h"
#include "core/report/writers.h"
#include "tests/support/loopback_server.h"
#include "tests/support/support.h"
#include "tests/support/window_driver.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/figure_view.h"
#include "ui/widgets/picture_views.h"

#include <QApplication>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSlider>
#include <QTabWidget>
#include <QTableView>
#include <QThreadPool>

using namespace contactscope;
using namespace contactscope::test;

class TestWindow : public QObject {
    Q_OBJECT

    ScratchFolder m_folder;
    std::string m_small;
    std::string m_large;

    /// Work that takes far longer than any test waits.
    void startSlowSweep(WindowDriver& app) const
    {
        app.show(m_large, "paths");
        app.type("step", "1");
        app.type("max-length", "100");
        app.choose("rule", "all");
        app.find("cancel");
    }

private slots:
    void initTestCase()
    {
        Random random(3);
        m_small = m_folder.write("small.txt", "0 a b\n20 b c\n60 c d\n4000 d e\n");
        m_large = m_folder.write("large.txt",
                                 "t i j\n" + randomRows(random, 300, 60'000) + "350000 1 2\n");
    }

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

    void theLibraryDownloadsOnRequestOrTakesADrop()
    {
        LoopbackServer server;
        WindowDriver app;
        app.click("openLibrary");
        app.clickItem("library", "Malawi village");
        QCOMPARE(server.requests, 0);
        app.click("download");
        QTRY_VERIFY(app.find<Banner>("libraryBanner").text().contains("fetch it by hand"));
        REQUIRE_REAL_DATA();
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

    void theResultFollowsTheSliderDuringADrag()
    {
        WindowDriver app;
        app.show(m_small, "paths");
        app.choose("direction", "one-way");
        auto& slider = app.find<QSlider>("deltaSlider");
        const int middle = slider.height() / 2;
        QTest::mousePress(&slider, Qt::LeftButton, {}, {2, middle});
        QCOMPARE(app.settle()->fact("longest").value, 2);
        QTest::mouseMove(&slider, {slider.width() / 2, middle});
        QCOMPARE(app.settle()->fact("longest").value, 3);
        QTest::mouseMove(&slider, {slider.width(), middle});
        QCOMPARE(app.settle()->fact("longest").value, 4);
        QVERIFY(slider.isSliderDown());
        QTest::mouseRelease(&slider, Qt::LeftButton, {}, {slider.width(), middle});
        VERIFY_CONTAINS(app.find<FigureView>("lengths").figure().subtitle,
                        "one-way contacts · rule “first” · δ = 3940 s");
    }

    void deltaTakesTextKeysAndTheCursor()
    {
        WindowDriver app;
        app.show(m_small, "paths");
        app.type("deltaBox", "5 min");
        QCOMPARE(app.settle()->fact("delta").value, 300);
        app.type("deltaBox", "soon");
        QVERIFY(app.find<Banner>("banner").text().contains("expected a duration"));
        QCOMPARE(app.find<QLineEdit>("deltaBox").text(), "5 min");
        QTest::keyClick(&app.find("deltaSlider"), Qt::Key_Right);
        const double stepped = app.settle()->fact("delta").value;
        QVERIFY(stepped > 300 && stepped < 330);

        auto& sweep = app.find<FigureView>("sweep");
        const auto at = [&](double delta) {
            return QPoint(qRound(sweep.places().x.position(delta)),
                          qRound(sweep.places().content.center().y()));
        };
        WindowDriver::drag(sweep, at(stepped), at(60));
        QVERIFY(std::abs(app.settle()->fact("delta").value - 60) <= 1);
    }

    void cancelStopsAndTheWorkCanBeResumed()
    {
        WindowDriver app;
        startSlowSweep(app);
        app.click("cancel");
        QTRY_VERIFY(!app.workspace.jobs().busy());
        QVERIFY(!app.window.currentPage()->isUpToDate());
        QVERIFY(app.find<Banner>("pageBanner").text().contains("Cancelled"));
        app.click("pageBannerAction");
        QTRY_VERIFY(app.workspace.jobs().busy());
    }

    void switchingMidRunShowsOnlyTheNewDataset()
    {
        WindowDriver app;
        app.show(m_small, "paths");
        startSlowSweep(app);
        app.clickItem("datasets", "small");
        QVERIFY(!app.visibleWidget("lengths"));
        const ReportPtr shown = app.settle();
        const Report fresh =
            runOn("paths", app.workspace.ticked().at(0), {{"rule", "all"}, {"max-length", "100"}});
        QCOMPARE(toJson(*shown), toJson(fresh));
        VERIFY_CONTAINS(app.find<FigureView>("sweep").figure().subtitle, "small");
    }

    void closingMidRunStopsTheWork()
    {
        {
            WindowDriver app;
            startSlowSweep(app);
        }
        QVERIFY(QThreadPool::globalInstance()->waitForDone(20'000));
    }

    void paperSettingsAreOneClick()
    {
        WindowDriver app;
        app.show("sample", "paths");
        app.choose("rule", "all");
        app.click("paperSettings");
        QCOMPARE(app.settle()->provenance.settings.at("direction"), "one-way");
        QCOMPARE(app.settle()->fact("rule").text, "first");
        QCOMPARE(columnOf(*app.window.currentPage()->currentReport(1), "sweep", "delta").at(10),
                 80);
        app.clickItem("pages", "Markov order");
        QCOMPARE(app.settle()->fact("shuffles").value, 19);
    }

    void twoBudgetsStandSideBySide()
    {
        WindowDriver app;
        app.clickItem("pages", "HCN");
        app.find<QTabWidget>("hcnTabs").setCurrentIndex(1);
        app.type("second-share", "0.2");
        app.settle();
        QCOMPARE(app.find("network-second").y(), app.find("network").y());
        const auto widths = [&](const char* name) {
            return *std::get<NetworkDrawing>(app.find<FigureView>(name).figure().content).widths;
        };
        QVERIFY(
            widths("network-second") != widths("network")
            && std::ranges::equal(widths("network-second"), widths("network"), std::less_equal{}));
    }

    void theHcnFollowsItsControlsAndFeedsThePaths()
    {
        WindowDriver app;
        app.clickItem("pages", "HCN");
        const double budget = app.settle()->fact("budget").value;
        const auto places = [&] {
            return std::get<NetworkDrawing>(app.find<FigureView>("network").figure().content)
                .places;
        };
        const auto layout = places();
        auto& slider = app.find<QSlider>("budget-shareSlider");
        WindowDriver::drag(slider, {slider.width() * 4 / 5, slider.height() / 2},
                           {slider.width() / 4, slider.height() / 2});
        QVERIFY(app.settle()->fact("budget").value < budget - 8);
        QCOMPARE(places(), layout);
        app.type("budget", "30");
        QCOMPARE(app.settle()->fact("budget").value, 30);

        auto& drawing = app.find<FigureView>("network");
        const QPoint person(qRound(drawing.places().x.position(layout->at(5).x)),
                            qRound(drawing.places().y.position(layout->at(5).y)));
        WindowDriver::drag(drawing, person, person + QPoint(30, 0));
        QVERIFY(std::get<NetworkDrawing>(drawing.forExport().content).places->at(5).x
                > layout->at(5).x + 0.03);

        app.choose("model", "1");
        QCOMPARE(columnOf(*app.settle(), "layers", "edges"), (std::vector<double>{330, 420, 270}));
        app.type("clusters", "30, 20");
        QTRY_VERIFY(app.find<Banner>("pageBanner").text().contains("the sizes add up to 50"));
        app.type("clusters", "5");
        app.find<QTabWidget>("hcnTabs").setCurrentIndex(2);
        app.click("simulate");
        app.find("lengths");
        QVERIFY(app.settle()->fact("paths").value > 1000);
        QCOMPARE(app.workspace.leadingNetwork()->personCount(), 60U);
    }

    void aBrushSelectsOnEveryPageAndIsUndone()
    {
        WindowDriver app;
        app.show(m_small, "overview");
        auto& chart = app.find<FigureView>("activity");
        const QRect area = chart.places().content.toRect();
        WindowDriver::drag(chart, {area.left() - 2, area.center().y()}, area.center(),
                           Qt::ShiftModifier);
        QCOMPARE(app.settle()->fact("contacts").value, 3);
        app.clickItem("pages", "Reachability");
        VERIFY_CONTAINS(app.settle()->figures.at(0).subtitle, "from 0 s, until ");
        app.click("select");
        app.type("drop-people", "a, c");
        QVERIFY(app.settle()->figures.empty());
        QVERIFY(app.find<QLabel>("headline").text().contains("No contact is in this selection"));
        app.click("undoSelection");
        QCOMPARE(app.settle()->fact("static_pairs").value, 16);
        app.click("undoSelection");
        QCOMPARE(app.settle()->fact("static_pairs").value, 25);
    }

    void clickingPeopleTracesAPath()
    {
        WindowDriver app;
        app.show(m_small, "network");
        for (const auto& [person, keys] : {std::pair{0, Qt::NoModifier}, {3, Qt::ShiftModifier}}) {
            auto& view = app.find<NetworkView>("network");
            const Point place = std::get<NetworkDrawing>(view.figure().content).places->at(person);
            QTest::mouseClick(&view, Qt::LeftButton, keys,
                              {qRound(view.places().x.position(place.x)),
                               qRound(view.places().y.position(place.y))});
            app.settle();
        }
        QCOMPARE(columnOf(*app.settle(), "path", "time"), (std::vector<double>{0, 20, 60}));
        app.type("deltaBox", "30");
        app.click("delta");
        QCOMPARE(app.settle()->fact("reached").value, 2);
        app.click("play");
        QTRY_VERIFY(app.find<QSlider>("scrubber").value() > 2
                    && app.find<QSlider>("scrubber").value() < 100);
        app.click("play");
        QVERIFY(app.settle()->fact("contacts").value < 4);
    }

    void theKeyboardReachesEveryControl()
    {
        WindowDriver app;
        app.show("sample", "overview");
        for (const PageSpec& spec : pageSpecs()) {
            if (spec.id == "paper") {
                continue;
            }
            app.window.showPage(spec.id);
            app.settle();
            app.window.activateWindow();
            app.window.currentPage()->focusSettings();
            QTRY_VERIFY(app.find("side").isAncestorOf(QApplication::focusWidget()));
            QSet<const QWidget*> reached;
            for (int press = 0; press < 100; ++press) {
                reached << QApplication::focusWidget();
                QTest::keyClick(QApplication::focusWidget(), Qt::Key_Tab);
            }
            for (const QWidget* widget : app.window.findChildren<QWidget*>()) {
                if (widget->isVisible() && widget->isEnabled()
                    && (widget->focusPolicy() & Qt::TabFocus) != 0 && !widget->focusProxy()) {
                    QVERIFY2(reached.contains(widget),
                             qPrintable(spec.id.c_str() + (": " + widget->objectName()) + " "
                                        + widget->metaObject()->className()));
                }
            }
        }
    }

    void tickingComparesDatasets()
    {
        WindowDriver app;
        app.show(m_small, "reach");
        app.show("sample", "reach");
        app.clickItem("datasets", "small", true);
        QCOMPARE(std::get<Plot>(app.settle()->figures.at(0).content).series.size(), 2U);
    }

    void zoomsAndExportsWhatIsShown()
    {
        WindowDriver app;
        app.show(m_small, "overview");
        auto& chart = app.find<FigureView>("activity");
        const QRect area = chart.places().content.toRect();
        WindowDriver::drag(chart, {area.left() + 1, area.center().y()},
                           {area.left() + area.width() / 10, area.center().y()});
        QVERIFY(std::get<Plot>(chart.forExport().content).x.range.value().high < 420);

        for (const auto& [what, file] : {std::pair{"Chart: Edge", "zoomed.svg"},
                                         {"All charts", "page.png"},
                                         {"Table: Active", "numbers.csv"}}) {
            app.click("export");
            app.choose("what", what);
            app.type("path", m_folder.path(file).c_str());
            QTRY_VERIFY(!app.visibleWidget("path"));
        }
        VERIFY_CONTAINS(readFile(m_folder.path("zoomed.svg")), ">Time (min)<");
        QVERIFY(readFile(m_folder.path("zoomed.svg")).find(">60<") == std::string::npos);
        QCOMPARE(QImage(m_folder.path("page.png").c_str()).width(), 2126);
        QVERIFY(
            readFile(m_folder.path("numbers.csv")).starts_with("time,pairs\n0,1\n20,1\n40,0\n"));

        QTest::mouseDClick(&chart, Qt::LeftButton, {}, area.center());
        QVERIFY(!std::get<Plot>(chart.forExport().content).x.range);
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

    void tablesSort()
    {
        WindowDriver app;
        app.show(m_small, "reach");
        app.find<QTabWidget>("tabs").setCurrentIndex(1);
        auto& table = app.find<QTableView>("table");
        QCOMPARE(table.model()->index(0, 0).data().toString(), "0");
        table.sortByColumn(1, Qt::DescendingOrder);
        QTRY_COMPARE(table.model()->index(0, 0).data().toString(), "4000");
    }
};

CONTACTSCOPE_TEST(TestWindow);
#include "tst_window.moc"
