#include "core/files/files.h"
#include "core/project/project_file.h"
#include "tests/support/command_line.h"
#include "tests/support/support.h"
#include "tests/support/window_driver.h"
#include "ui/pages/figure_page.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/figure_view.h"

#include <QImageReader>
#include <QLabel>
#include <QLineEdit>
#include <QToolButton>

using namespace contactscope;
using namespace contactscope::test;

/// Editing charts, and composing them into a figure.
class TestComposing : public QObject {
    Q_OBJECT

    ScratchFolder m_folder;

    static void press(WindowDriver& app, const QString& chart, const char* button)
    {
        QTest::mouseClick(app.find(chart).findChild<QToolButton*>(button), Qt::LeftButton);
    }

    static std::vector<Figure> composedIn(WindowDriver& app)
    {
        app.waitUntilIdle();
        const auto composition = app.find<FigurePage>("figurePage").composition();
        return composition ? composition->figures() : std::vector<Figure>{};
    }

    std::string exported(WindowDriver& app, const std::string& name) const
    {
        app.waitUntilIdle();
        app.click("export");
        app.type("path", toQString(m_folder.path(name)), false);
        app.click("save");
        app.waitFor([&] { return app.visibleWidget("path") == nullptr; }, "the export");
        return readFile(m_folder.path(name));
    }

private slots:
    void aFigureIsComposedEditedUndoneSavedReopenedAndReplayed()
    {
        const std::string ward = m_folder.write(
            "ward.csv",
            "t,i,j,role_i,role_j\n0,a,b,N,P\n20,a,b,N,P\n40,b,c,P,P\n60,b,c,P,P\n4000,a,c,N,P\n");
        WindowDriver app;
        app.show(ward, "mixing");
        press(app, "mixing", "addChart");
        app.show("sample", "paths");
        app.workspace.select({{.until = 8h}});
        app.settle();
        press(app, "lengths", "addChart");
        app.click("clearSelection");
        app.clickItem("pages", "Figure");
        QCOMPARE(composedIn(app).size(), 2U);
        VERIFY_CONTAINS(composedIn(app)[0].subtitle, "ward");
        VERIFY_CONTAINS(composedIn(app)[1].subtitle, "until 8 h");

        app.click("editPanel");
        app.type("title", "<b>Nurses</b> & patients");
        app.type("colours", "#ffffff, #aa0000");
        app.click("done");
        app.type("width", "150");
        const std::string finished = exported(app, "finished.svg");
        VERIFY_CONTAINS(finished, "width=\"150mm\"");
        VERIFY_CONTAINS(finished, "(a) &lt;b&gt;Nurses&lt;/b&gt; &amp; patients");

        app.click("later");
        QCOMPARE(composedIn(app)[0].key, "lengths");
        app.click("removePanel");
        app.trigger("Undo the change to the figure");
        app.trigger("Undo the change to the figure");
        QCOMPARE(exported(app, "undone.svg"), finished);

        app.trigger("Save project");
        app.type("fileNameEdit", toQString(m_folder.path("paper.contactscope")));
        QTRY_VERIFY(!app.workspace.projectPath().isEmpty());
        WindowDriver reopened;
        reopened.window.open({toQString(m_folder.path("paper.contactscope"))});
        reopened.find("sheet");
        QCOMPARE(exported(reopened, "reopened.svg"), finished);

        const Finished run =
            cli({"run", m_folder.path("paper.contactscope"), "--out", m_folder.path("out")});
        QVERIFY2(run.status == 0, run.err.c_str());
        QCOMPARE(readFile(m_folder.path("out/figure.svg")), finished);
        QVERIFY(QImageReader::imageFormat(
                    toQString(m_folder.write("copy.tiff", exported(reopened, "figure.tiff"))))
                == "tiff");
    }

    void aPanelFollowsDeltaUntilItIsFrozen()
    {
        WindowDriver app;
        app.show("sample", "paths");
        press(app, "lengths", "addChart");
        press(app, "lengths", "addChart");
        app.clickItem("pages", "Figure");
        app.click("frozen");
        app.workspace.setDelta(Duration{5min});
        VERIFY_CONTAINS(composedIn(app).at(0).subtitle, "δ = 53.1 s");
        VERIFY_CONTAINS(composedIn(app).at(1).subtitle, "δ = 5 min");
        app.workspace.remove(0);
        QVERIFY(composedIn(app).empty());
        QVERIFY(app.find<Banner>("figureBanner")
                    .text()
                    .contains("Panel 1 of the figure: Its dataset is not open"));
        app.trigger("Undo closing a dataset");
        QCOMPARE(composedIn(app).size(), 2U);
    }

    void editsAndZoomAreSavedAndUndone()
    {
        WindowDriver app;
        app.show("sample", "overview");
        auto& chart = app.find<FigureView>("activity");
        QTest::mouseDClick(&chart, Qt::LeftButton, {}, chart.places().title.center().toPoint());
        app.type("chartText", "Three days");
        QTest::keyClick(&chart, Qt::Key_Plus);
        QTest::keyClick(&chart, Qt::Key_Plus);
        press(app, "activity", "editChart");
        app.type("y-to", "many");
        app.click("done");
        QVERIFY(app.find<QLabel>("formError").text().contains("y-to: expected a number"));
        app.type("y-to", "3");
        app.click("done");
        app.settle();
        QCOMPARE(chart.places().y.range, (Range{0, 3}));
        const Range zoomed = chart.places().x.range;

        saveProject(app.workspace.state().asProject("overview"),
                    m_folder.path("edits.contactscope"));
        WindowDriver reopened;
        reopened.window.open({toQString(m_folder.path("edits.contactscope"))});
        reopened.settle();
        QCOMPARE(reopened.find<FigureView>("activity").forExport().title, "Three days");
        QCOMPARE(reopened.find<FigureView>("activity").places().x.range, zoomed);

        app.trigger("Undo the edit of a chart");
        app.trigger("Undo the zoom");
        app.settle();
        QVERIFY(closeTo(chart.places().x.range.high - chart.places().x.range.low,
                        4 * (zoomed.high - zoomed.low), 1e-6));
        app.trigger("Undo the edit of a chart");
        QCOMPARE(chart.forExport().title, "Edge activity");
    }
};

CONTACTSCOPE_TEST(TestComposing);
#include "tst_composing.moc"
