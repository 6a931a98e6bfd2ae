#include "tests/support/support.h"
#include "tests/support/window_driver.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/network_view.h"

#include <QLabel>
#include <QSlider>
#include <QTableView>
#include <QTreeWidget>

using namespace contactscope;
using namespace contactscope::test;

/// Each page's own controls.
class TestPages : public QObject {
    Q_OBJECT

    ScratchFolder m_folder;
    std::string m_small = m_folder.write("small.txt", smallRows);

private slots:
    void paperSettingsAreOneClick()
    {
        WindowDriver app;
        app.show("sample", "paths");
        app.choose("rule", "all");
        app.click("paperSettings");
        QCOMPARE(app.settle()->provenance.settings.at("direction"), "one-way");
        QCOMPARE(app.settle()->fact("rule").text, "first");
        QCOMPARE(app.settle()->provenance.settings.at("ties"), "name");
        QCOMPARE(columnOf(*app.window.currentPage()->currentReport(1), "sweep", "delta").at(10),
                 80);
        app.clickItem("pages", "Memory");
        QCOMPARE(app.settle()->fact("shuffles").value, 99);
        app.click("paperSettings");
        QCOMPARE(app.settle()->provenance.settings.at("ties"), "name");
    }

    void theModelIsFittedInOneClickAndRescaled()
    {
        WindowDriver app;
        app.show("sample", "fit");
        const std::vector<double> times = columnOf(*app.settle(), "fit", "time");
        app.clickItem("pages", "Network model");
        app.click("fitToDataset");
        QTRY_COMPARE(columnOf(*app.settle(), "layers", "time"), times);
        QCOMPARE(app.find<QTreeWidget>("attributes").topLevelItemCount(), std::ssize(times));
        app.type("people", "200");
        QCOMPARE(app.settle()->fact("people").value, 200);
    }

    void twoBudgetsStandSideBySide()
    {
        WindowDriver app;
        app.clickItem("pages", "Network model");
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
        app.clickItem("pages", "Network model");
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
        app.trigger("Undo the selection");
        QCOMPARE(app.settle()->fact("static_pairs").value, 16);
        app.trigger("Undo the selection");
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
        app.click("delta");
        app.type("deltaBox", "30");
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

    void tablesSort()
    {
        WindowDriver app;
        app.show(m_small, "reach");

        auto& table = app.find<QTableView>("table");
        QCOMPARE(table.model()->index(0, 0).data().toString(), "0");
        table.sortByColumn(1, Qt::DescendingOrder);
        QTRY_COMPARE(table.model()->index(0, 0).data().toString(), "4000 (1 h 7 min)");
    }
};

CONTACTSCOPE_TEST(TestPages);
#include "tst_pages.moc"
