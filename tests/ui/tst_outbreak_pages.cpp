#include "core/project/project_file.h"
#include "core/project/replay.h"
#include "tests/support/support.h"
#include "tests/support/window_driver.h"
#include "ui/widgets/figure_view.h"

#include <QLabel>
#include <QLineEdit>
#include <QSlider>

using namespace contactscope;
using namespace contactscope::test;

/// From a dataset to an outbreak, its replay and its interventions.
class TestOutbreakPages : public QObject {
    Q_OBJECT

private slots:
    void theSlidersMoveTheOutbreak()
    {
        WindowDriver app;
        const double usual = app.show("sample", "outbreak")->fact("mean_size").value;
        QVERIFY(app.find<QLabel>("headline").text().contains("ignoring when pairs meet"));
        QTest::keyClick(&app.find("transmissionSlider"), Qt::Key_PageUp);
        const double higher = app.settle()->fact("mean_size").value;
        QCOMPARE_GT(higher, usual);
        QTest::keyClick(&app.find("infectiousSlider"), Qt::Key_Home);
        QCOMPARE_LT(app.settle()->fact("mean_size").value, higher);
        QTest::keyClick(&app.find("latentSlider"), Qt::Key_Home);
        QCOMPARE(app.settle()->provenance.settings.at("latent"), "0 s");
    }

    void anArrowKeyMovesALogarithmicSlider()
    {
        WindowDriver app;
        app.show("sample", "outbreak");
        for (const char* name : {"latentSlider", "infectiousSlider", "transmissionSlider"}) {
            auto& slider = app.find<QSlider>(name);
            slider.setValue(0);
            for (int step = 0; step < 100; ++step) {
                QTest::keyClick(&slider, Qt::Key_Right);
            }
            QCOMPARE(slider.value(), 100);
        }
    }

    void theLastOfTheRiskAndR0Stands()
    {
        WindowDriver app;
        app.show("sample", "outbreak");
        app.type("transmission", "0.01");
        app.type("r0", "2");
        QVERIFY(closeTo(app.settle()->fact("r0").value, 2, 0.01));
        QCOMPARE(app.find<QLineEdit>("transmission").text(), "");
        app.type("transmission", "0.02");
        QCOMPARE(app.settle()->fact("transmission").value, 0.02);
        app.choose("preset", "Like influenza");
        VERIFY_CONTAINS(app.settle()->figures.at(0).subtitle, "illustration: like influenza");
        QVERIFY(app.find<QLabel>("presetSource").text().contains("BMC Medicine"));
    }

    void whichFiveToVaccinateIsOneStep()
    {
        WindowDriver app;
        app.show("sample", "vaccination");
        app.type("doses", "5");
        const ReportPtr report = app.settle();
        QCOMPARE(split(report->table("choice")["people"].textAt(1), ',').size(), 5U);
        VERIFY_CONTAINS(report->headline, "vaccinating the top 5 by");
    }

    void thePagesShareOneDisease()
    {
        WindowDriver app;
        app.show("sample", "outbreak");
        app.type("transmission", "0.03");
        app.clickItem("pages", "Scenarios");
        app.type("isolate", "0.9");
        app.type("scenarioName", "Strict", false);
        app.click("keepScenario");
        app.type("cohort", "0.5");
        const Table scenarios = app.settle()->table("scenarios");
        QCOMPARE(scenarios["scenario"].textAt(1), "Strict");
        app.clickItem("pages", "Outbreak");
        QCOMPARE(app.settle()->fact("averted").value, (*scenarios["averted"].numbers)[2]);
        for (const char* page : {"people", "replay", "vaccination", "scenarios"}) {
            VERIFY_CONTAINS(
                commandLinesFor(app.workspace.settings(), app.workspace.ticked(), pageNamed(page)),
                "--transmission 0.03");
        }
        const ScratchFolder folder;
        saveProject(app.workspace.state().asProject("outbreak"), folder.path("study.contactscope"));
        QVERIFY(loadProject(folder.path("study.contactscope")).settings
                == app.workspace.settings());
    }

    void oneRunPlays()
    {
        WindowDriver app;
        const double size = app.show("sample", "replay")->fact("size").value;
        const auto arrows = [&] {
            return static_cast<double>(
                std::get<NetworkDrawing>(app.settle()->figures.at(0).content).route.size());
        };
        QCOMPARE(arrows(), size - 1);
        QTest::keyClick(&app.find("scrubber"), Qt::Key_Home);
        QCOMPARE(arrows(), 0.0);
        app.click("play");
        QTRY_VERIFY(app.find<QSlider>("scrubber").value() > 2);
        QCOMPARE(app.workspace.settings().of(pageNamed("replay")).changedTexts(), SettingTexts{});
    }
};

CONTACTSCOPE_TEST(TestOutbreakPages);
#include "tst_outbreak_pages.moc"
