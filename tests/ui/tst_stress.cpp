#include "core/files/files.h"
#include "core/library/catalogue.h"
#include "core/report/writers.h"
#include "tests/support/support.h"
#include "tests/support/window_driver.h"
#include "ui/widgets/figure_view.h"

#include <QCheckBox>
#include <QComboBox>
#include <QSlider>
#include <QTabWidget>
#include <QTableView>
#include <QThreadPool>
#include <QToolButton>
#include <malloc.h>

using namespace contactscope;
using namespace contactscope::test;

/// Random actions on the window. CONTACTSCOPE_STRESS sets how many, for a longer run, and each
/// number gives other actions.
class TestStress : public QObject {
    Q_OBJECT

    static constexpr int actionsPerRound = 200;

    ScratchFolder m_folder;
    Random m_random{static_cast<std::uint64_t>(qEnvironmentVariableIntValue("CONTACTSCOPE_STRESS"))
                    + 1};
    std::vector<std::string> m_sources;

    template <typename Widget>
    Widget* anyVisible(const QWidget& within)
    {
        QList<Widget*> widgets = within.findChildren<Widget*>();
        widgets.removeIf(
            [](const Widget* widget) { return !widget->isVisible() || !widget->isEnabled(); });
        return widgets.empty() ? nullptr
                               : widgets[static_cast<qsizetype>(m_random.below(widgets.size()))];
    }

    QPoint anywhereIn(const QWidget& widget)
    {
        return {static_cast<int>(m_random.below(widget.width())),
                static_cast<int>(m_random.below(widget.height()))};
    }

    void editFigures(WindowDriver& app, std::uint64_t action)
    {
        auto* const chart = anyVisible<FigureView>(app.window);
        const auto press = [&](const char* name) { chart->findChild<QToolButton*>(name)->click(); };
        if (action == 0 && chart != nullptr && app.workspace.settings().composed.size() < 4) {
            press("addChart");
        } else if (action == 1 && chart != nullptr) {
            press("editChart");
            if (app.visibleWidget("done") != nullptr) {
                app.type("title", QString("<i>%1").arg(m_random.below(100)));
                app.click("done");
            }
        } else if (action == 2) {
            app.window.showPage(figurePageId);
        } else if (action == 3 && app.visibleWidget("sheet") != nullptr) {
            app.click(
                std::array{"later", "earlier", "frozen", "removePanel"}.at(m_random.below(4)));
        } else if (auto* const table = action == 4 ? anyVisible<QTableView>(app.window) : nullptr) {
            QTest::mouseClick(table->viewport(), Qt::LeftButton, {}, {20, 10});
        }
    }

    void act(WindowDriver& app)
    {
        const std::size_t entries = app.workspace.entries().size();
        const std::uint64_t action = m_random.below(33);
        if (action == 0) {
            app.drop(m_sources[m_random.below(m_sources.size())]);
        } else if (action == 1 && entries > 0) {
            app.workspace.setTicked(m_random.below(entries), m_random.below(3) > 0);
        } else if (action == 2 && entries > 1) {
            app.workspace.remove(m_random.below(entries));
        } else if (action < 7) {
            app.window.showPage(pageSpecs()[m_random.below(pageSpecs().size() - 1)].id);
        } else if (action == 7) {
            app.workspace.jobs().cancelAll();
        } else if (action == 8) {
            m_random.below(3) == 0 ? app.workspace.history().redo()
                                   : app.workspace.history().undo();
        } else if (action == 9 && app.visibleWidget("export") != nullptr) {
            app.click("export");
            if (app.visibleWidget("path") != nullptr) {
                const std::string path = m_folder.path(
                    std::array{"out.svg", "out.png", "out.pdf"}.at(m_random.below(3)));
                QFile::remove(path.c_str());
                app.type("path", path.c_str());
                app.click("close"); // While it is still being written.
            }
        } else if (action >= 28) {
            editFigures(app, action - 28);
        } else if (action == 24) {
            app.window.resize(1100 + static_cast<int>(m_random.below(500)),
                              650 + static_cast<int>(m_random.below(300)));
        } else if (auto* const tabs = action == 25 ? anyVisible<QTabWidget>(app.window) : nullptr) {
            tabs->setCurrentIndex(static_cast<int>(m_random.below(3) / 2));
        } else if (auto* const table =
                       action == 26 ? anyVisible<QTableView>(app.window) : nullptr) {
            table->sortByColumn(static_cast<int>(m_random.below(3)), Qt::DescendingOrder);
        } else if (action == 27) {
            app.workspace.select({{.until = std::chrono::seconds(m_random.below(100'000))}});
        } else if (auto* const box = action < 12 ? anyVisible<QComboBox>(app.window) : nullptr) {
            QTest::keyClick(box, m_random.below(2) == 0 ? Qt::Key_Up : Qt::Key_Down);
        } else if (auto* const tick = action < 13 ? anyVisible<QCheckBox>(app.window) : nullptr) {
            QTest::keyClick(tick, Qt::Key_Space);
        } else if (QWidget* const target =
                       action < 18 ? static_cast<QWidget*>(anyVisible<QSlider>(app.window))
                                   : anyVisible<FigureView>(app.window)) {
            const QPoint from = anywhereIn(*target);
            WindowDriver::drag(*target, from, anywhereIn(*target),
                               m_random.below(5) == 0 ? Qt::ShiftModifier : Qt::NoModifier);
        }
        QTest::qWait(static_cast<int>(m_random.below(4)));
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }

    /// Returns how many reports it compared.
    static int compareWithFresh(WindowDriver& app)
    {
        app.waitFor([&] { return app.isIdle(); }, "the workers");
        const AnalysisPage* const page = app.window.currentPage();
        int compared = 0;
        for (std::size_t panel = 0; page && panel < page->spec().panels.size(); ++panel) {
            if (const ReportPtr shown = page->currentReport(panel)) {
                std::vector<DatasetPtr> reopened;
                for (const DatasetPtr& dataset : app.workspace.ticked()) {
                    reopened.push_back(openDataset(dataset->input, {}, true));
                }
                const Panel& spec = page->spec().panels[panel];
                const Report fresh = spec.analysis->run(
                    page->shownSettings().requestFor(page->spec(), spec, reopened));
                [&] { QVERIFY2(toJson(*shown) == toJson(fresh), spec.analysis->id.c_str()); }();
                ++compared;
            }
        }
        return compared;
    }

    int actAndCompare(WindowDriver& app)
    {
        app.show(m_sources[3], "paths");
        int compared = 0;
        for (int step = 0; step < actionsPerRound; ++step) {
            act(app);
            compared += step % 40 == 20 ? compareWithFresh(app) : 0;
        }
        return compared;
    }

    static std::size_t heapBytes()
    {
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        // A save outlasts its dialog and needs this thread to draw, so the wait must not block it.
        [] { QTRY_VERIFY_WITH_TIMEOUT(QThreadPool::globalInstance()->waitForDone(1), 120'000); }();
        return mallinfo2().uordblks + mallinfo2().hblkhd;
    }

    /// `round` returns the heap after it, and adds to the number of reports compared.
    static void requireLevelMemory(const std::function<std::size_t(int&)>& round)
    {
        const int rounds =
            std::max(qEnvironmentVariableIntValue("CONTACTSCOPE_STRESS") / 2 / actionsPerRound, 5);
        int compared = 0;
        std::vector<std::size_t> heap(rounds);
        std::ranges::generate(heap, [&] { return round(compared); });
        qInfo("%d actions, %d reports compared", rounds * actionsPerRound, compared);
        QVERIFY(compared >= 3 * rounds);
#ifndef CONTACTSCOPE_SANITIZED // There the heap is not the C library's, and leaks are reported at
                               // exit.
        qInfo("Heap after the second round %zu kB, after the last %zu kB", heap[1] / 1024,
              heap.back() / 1024);
        QVERIFY(heap.back() < heap[1] + (std::size_t{24} << 20U));
#endif
    }

private slots:
    void initTestCase()
    {
        m_sources = {m_folder.write("one.txt", "20 a b\n"),
                     m_folder.write("bad.txt", std::string(4, '\0')),
                     fixturePath("cases/09_spreadsheet.csv"),
                     m_folder.write("sample.tsv", readFile(":/datasets/simulated-sample.tsv")),
                     m_folder.write("wide.txt", "t i j\n" + randomRows(m_random, 700, 3000))};
    }

    void windowsThatCloseInMidRun()
    {
        requireLevelMemory([this](int& compared) {
            {
                WindowDriver app;
                compared += actAndCompare(app);
            }
            return heapBytes();
        });
    }

    void oneWindowThatStaysOpen()
    {
        WindowDriver app;
        requireLevelMemory([&](int& compared) {
            compared += actAndCompare(app);
            app.workspace.restore({});
            app.waitFor([&] { return app.isIdle(); }, "the workers");
            return heapBytes();
        });
    }
};

CONTACTSCOPE_TEST(TestStress);
#include "tst_stress.moc"
