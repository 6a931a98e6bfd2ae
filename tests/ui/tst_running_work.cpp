#include "core/report/writers.h"
#include "tests/support/support.h"
#include "tests/support/window_driver.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/figure_view.h"

#include <QLineEdit>
#include <QSlider>
#include <QThreadPool>

using namespace contactscope;
using namespace contactscope::test;

/// The window while results are on their way.
class TestRunningWork : public QObject {
    Q_OBJECT

    ScratchFolder m_folder;
    std::string m_small = m_folder.write("small.txt", "0 a b\n20 b c\n60 c d\n4000 d e\n");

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
