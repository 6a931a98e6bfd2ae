#include "core/contacts/selection.h"
#include "core/contacts/workload.h"
#include "core/paths/hand_ons.h"
#include "core/report/writers.h"
#include "tests/support/process_memory.h"
#include "tests/support/support.h"
#include "tests/support/window_driver.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/figure_view.h"

#include "tests/support/conversations.h"
#include <QLineEdit>
#include <QSlider>
#include <QThreadPool>
#include <sys/resource.h>

using namespace contactscope;
using namespace contactscope::test;

/// The window while results are on their way.
class TestRunningWork : public QObject {
    Q_OBJECT

    ScratchFolder m_folder;
    std::string m_small = m_folder.write("small.txt", smallRows);

    /// Work that takes far longer than any test waits.
    void startSlowSweep(WindowDriver& app) const
    {
        Random random(3);
        app.show(m_folder.write("large.txt",
                                "t i j\n" + randomRows(random, 300, 60'000) + "350000 1 2\n"),
                 "paths");
        app.type("step", "1");
        app.type("max-length", "100");
        app.choose("rule", "all");
        app.find("cancel");
    }

private slots:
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

    void aWorkerThatRunsOutOfMemoryLosesNothing()
    {
        SKIP_UNDER_SANITIZERS();
        WindowDriver app;
        const ReportPtr before = app.show(m_small, "paths");
        rlimit usual{};
        getrlimit(RLIMIT_DATA, &usual);
        const auto restore = qScopeGuard([&] { setrlimit(RLIMIT_DATA, &usual); });
        const rlimit tight{kernelBytes("/proc/self/status", "VmData") + (400U << 20U),
                           usual.rlim_max};
        setrlimit(RLIMIT_DATA, &tight);
        // A gigabyte of contacts, asked for in one piece.
        app.drop(m_folder.write("long.csv", endlessConversation(130'000'000)));
        VERIFY_CONTAINS(app.find<Banner>("banner").text().toStdString(), "not enough memory");
        QCOMPARE(app.settle(), before);
        app.type("deltaBox", "1h 10min");
        QCOMPARE(app.settle()->fact("longest").value, 4);
    }

    void cancelLeavesNoOldPicture()
    {
        WindowDriver app;
        app.show("sample", "network");
        auto& picture = app.find<FigureView>("network");
        const double before = picture.places().content.width();
        const int heightBefore = picture.height();
        app.window.resize(1500, 950);
        QTRY_VERIFY(picture.height() > heightBefore + 100);
        picture.repaint();
        app.workspace.jobs().cancelAll();
        QTRY_VERIFY(picture.showsLatest() && picture.places().content.width() > before + 100);
    }

    void panelsTakeTurnsOnALargeNetwork()
    {
        WindowDriver app;
        app.window.showPage("order");
        app.drop(m_folder.write("large.csv", endlessConversation(2'100'000)));
        app.find("orders");
        const AnalysisPage& page = *app.window.currentPage();
        app.type("shuffles", "2");
        bool inTurn = true;
        app.waitFor(
            [&] {
                inTurn = inTurn && (page.currentReport(0) || !page.showsCurrent(1))
                         && (page.currentReport(1) || !page.showsCurrent(2));
                return page.isUpToDate();
            },
            "every panel");
        QVERIFY(inTurn);
        QCOMPARE(columnOf(*page.currentReport(1), "k_opt", "delta").back(), 100);
        QVERIFY(!app.find<FigureView>("k_opt").figure().subtitle.contains("so far"));
    }

    void aHiddenPageGivesUpAHugeTableAndMakesItAgain()
    {
        std::string rows = "t i j\n";
        for (int i = 0; i < 600'000; ++i) {
            rows += std::to_string(3 * i) + " a b\n";
        }
        WindowDriver app;
        app.show(m_folder.write("long.txt", rows + "1800001 a b\n1800002 a b\n"), "overview");
        app.type("bin", "1");
        const AnalysisPage& overview = *app.window.currentPage();
        app.settle();
        const std::size_t bins = overview.currentReport(1)->table("activity").rows();
        QVERIFY(bins > 1'000'000);
        app.window.showPage("paths");
        QVERIFY(overview.currentReport(0) && !overview.currentReport(1));
        app.window.showPage("overview");
        app.settle();
        QCOMPARE(overview.currentReport(1)->table("activity").rows(), bins);
        app.find<FigureView>("activity");
    }

    void aHiddenPageGivesUpTheIndexesOfASelection()
    {
        WindowDriver app;
        app.show(m_folder.write("half.csv", endlessConversation(300'000)), "paths");
        app.workspace.select({{.until = 150'000s}});
        app.settle();
        const NetworkPtr selected = latestSelectionsOf(*app.workspace.leadingNetwork()).at(0);
        QVERIFY(selected && fillsCores(*selected));
        const std::weak_ptr<const HandOns> index = HandOns::of(*selected, {}, {});
        app.window.showPage("overview");
        app.waitFor([&] { return index.expired(); }, "the index to be freed");
    }

    void closingMidRunStopsTheWork()
    {
        {
            WindowDriver app;
            startSlowSweep(app);
        }
        QVERIFY(QThreadPool::globalInstance()->waitForDone(20'000));
    }
};

CONTACTSCOPE_TEST(TestRunningWork);
#include "tst_running_work.moc"
