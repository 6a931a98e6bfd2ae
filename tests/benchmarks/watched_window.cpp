#include "tests/benchmarks/watched_window.h"

#include "core/base/statistics.h"
#include "tests/support/process_memory.h"
#include "ui/widgets/figure_view.h"

#include <QAbstractEventDispatcher>
#include <QApplication>

#include <QLabel>
#include <fstream>

namespace contactscope::bench {
namespace {

double residentBytes(const char* key)
{
    return static_cast<double>(test::kernelBytes("/proc/self/status", key));
}

} // namespace

WatchedWindow::WatchedWindow(const BenchmarkOptions& settings) : m_settings(settings)
{
    window.repaint();
    m_emptyBytes = residentBytes("VmRSS");
    m_wake.start(5);
    QObject::connect(QAbstractEventDispatcher::instance(), &QAbstractEventDispatcher::awake,
                     &m_wake, [this] { m_turn = {}; });
}

void WatchedWindow::noteStall(double milliseconds, const std::string& during)
{
    m_longestStall = std::max(m_longestStall, milliseconds);
    if (milliseconds > 50) {
        qInfo("A stall of %.0f ms: %s", milliseconds, during.c_str());
    }
}

Measure WatchedWindow::time(const std::string& name, const Action& act, const Condition& done)
{
    std::ofstream("/proc/self/clear_refs") << "5"; // Resets the peak.
    const Stopwatch watch;
    act();
    noteStall(watch.milliseconds(), name);
    // A paint may start more work, so the first turn is taken whatever the state.
    for (auto flags = QEventLoop::AllEvents;; flags = QEventLoop::WaitForMoreEvents) {
        m_turn = {};
        QApplication::processEvents(flags);
        QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        noteStall(m_turn.milliseconds(), name);
        if (done ? done() : isIdle()) {
            const double milliseconds = watch.milliseconds();
            return {name, milliseconds,
                    std::max(1.0, (residentBytes("VmHWM") - m_emptyBytes) / (1U << 20U))};
        }
        if (watch.milliseconds() > 1000.0 * m_settings.limitSeconds) {
            workspace.jobs().cancelAll();
            return {name, 0, 0, m_settings.overLimit()};
        }
    }
}

Measure WatchedWindow::untilPainted(const std::string& name, const Action& act,
                                    const QString& figure, std::size_t panel)
{
    return time(name, act, [&] {
        const auto* const view = qobject_cast<FigureView*>(visibleWidget(figure));
        // An empty selection has no chart.
        return view != nullptr
                   ? window.currentPage()->showsCurrent(panel) && view->showsLatest()
                   : window.currentPage() != nullptr && window.currentPage()->isUpToDate();
    });
}

Measure WatchedWindow::timeDrag(const std::string& name, const QString& slider,
                                const QString& figure, std::size_t panel, double quantile)
{
    QWidget& widget = find(slider);
    const auto at = [&](int fiftieths) {
        return QPoint(widget.width() * fiftieths / 50, widget.height() / 2);
    };
    Measure drag = time(name, [&] { QTest::mousePress(&widget, Qt::LeftButton, {}, at(5)); });
    std::vector<double> times;
    for (int place = 6; place <= 45; ++place) {
        const Measure move =
            untilPainted(name, [&] { QTest::mouseMove(&widget, at(place)); }, figure, panel);
        times.push_back(move.milliseconds);
        drag.megabytes = std::max(drag.megabytes, move.megabytes);
        drag.note = std::max(drag.note, move.note);
    }
    QTest::mouseRelease(&widget, Qt::LeftButton, {}, at(45));
    std::ranges::sort(times);
    drag.milliseconds = quantileOf(times, quantile);
    return drag;
}

Results WatchedWindow::timePage(const std::string& id)
{
    const std::string& title = pageNamed(id).title;

    const Measure first = time(
        title + " page, first sentence", [&] { window.showPage(id); },
        [&] {
            // Until the shuffles have spoken, Memory only says that it is testing.
            return window.currentPage()->showsCurrent(0)
                   && !find<QLabel>("headline").text().startsWith("Testing");
        });
    Measure whole = first.note.empty() ? showPage(id) : first;
    whole.name = title + " page, complete";
    whole.milliseconds += first.milliseconds;
    return {first, whole};
}

Measure WatchedWindow::showPage(const std::string& id)
{
    Measure page = time(pageNamed(id).title + " page, complete", [&] { window.showPage(id); });
    if (page.note.empty() && !window.currentPage()->isUpToDate()) {
        page.note = "refused";
    }
    return page;
}

} // namespace contactscope::bench
