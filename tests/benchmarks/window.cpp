#include "core/base/statistics.h"
#include "core/io/hcn_files.h"
#include "tests/benchmarks/measures.h"
#include "tests/support/window_driver.h"
#include "ui/widgets/figure_view.h"

#include <QAbstractEventDispatcher>
#include <QApplication>
#include <QSlider>
#include <fmt/format.h>

namespace contactscope::bench {
namespace {

/// Runs the event loop without sleeping in it, and notes the longest turn.
class Watcher {
public:
    Watcher(test::WindowDriver& app, int limitSeconds) : m_app(app), m_limit(1000.0 * limitSeconds)
    {
        m_wake.start(5);
        QObject::connect(QAbstractEventDispatcher::instance(), &QAbstractEventDispatcher::awake,
                         &m_wake, [this] { m_turn = {}; });
    }

    /// The milliseconds from `act` until `done`, or a negative number past the limit.
    double time(const std::function<void()>& act, const std::function<bool()>& done)
    {
        const Stopwatch watch;
        act();
        longestStall = std::max(longestStall, watch.milliseconds());
        while (!done()) {
            if (watch.milliseconds() > m_limit) {
                return -1;
            }
            m_turn = {};
            QApplication::processEvents(QEventLoop::WaitForMoreEvents);
            longestStall = std::max(longestStall, m_turn.milliseconds());
        }
        return watch.milliseconds();
    }

    /// Until the named figure of a panel's current report is on the screen.
    double untilPainted(const std::function<void()>& act, const QString& figure, std::size_t panel)
    {
        const auto current = [&] {
            return m_app.window.currentPage() != nullptr
                   && m_app.window.currentPage()->currentReport(panel)
                   && m_app.visibleWidget(figure) != nullptr;
        };
        const double computed = time(act, current);
        if (computed < 0) {
            return computed;
        }
        const auto& view = m_app.find<FigureView>(figure);
        return computed
               + time([] { QApplication::sendPostedEvents(); }, [&] { return view.showsLatest(); });
    }

    [[nodiscard]] std::string shown(double milliseconds) const
    {
        return milliseconds < 0 ? fmt::format("over {} s", m_limit / 1000) : showTime(milliseconds);
    }
    [[nodiscard]] std::function<bool()> idle() const
    {
        return [this] { return m_app.isIdle(); };
    }

    double longestStall = 0;

private:
    test::WindowDriver& m_app;
    double m_limit;
    QTimer m_wake;
    Stopwatch m_turn;
};

/// The given quantile of the times from a move of the slider to the painted result.
double dragTime(test::WindowDriver& app, Watcher& watcher, const QString& name,
                const QString& figure, std::size_t panel, double quantile)
{
    auto& slider = app.find<QSlider>(name);
    std::vector<double> times;
    const int y = slider.height() / 2;
    QTest::mousePress(&slider, Qt::LeftButton, {}, {slider.width() / 10, y});
    watcher.time([] {}, watcher.idle());
    for (int move = 1; move <= 40; ++move) {
        times.push_back(watcher.untilPainted(
            [&] { QTest::mouseMove(&slider, {slider.width() * (move + 5) / 50, y}); }, figure,
            panel));
    }
    QTest::mouseRelease(&slider, Qt::LeftButton, {}, {slider.width() * 45 / 50, y});
    std::ranges::sort(times);
    return quantileOf(times, quantile);
}

} // namespace

Results measureWindow(const std::string& input, int limitSeconds)
{
    test::WindowDriver app;
    Watcher watcher(app, limitSeconds);
    Results results;
    results.emplace_back("Open, to the first chart",
                         watcher.shown(watcher.untilPainted(
                             [&] { app.window.open({input.c_str()}); }, "activity", 1)));
    watcher.time([] {}, watcher.idle());
    for (const PageSpec& page : pageSpecs()) {
        if (page.id == "overview" || !analysisNamed(page.panels[0].analysis).needsData) {
            continue;
        }
        const double whole = watcher.time([&] { app.window.showPage(page.id); }, watcher.idle());
        results.emplace_back(
            page.title + " page, complete",
            whole < 0 || app.window.currentPage()->isUpToDate() ? watcher.shown(whole) : "refused");
        if (page.id == "paths") {
            results.emplace_back(
                "δ slider to paint, 95th percentile",
                watcher.shown(dragTime(app, watcher, "deltaSlider", "lengths", 0, 0.95)));
            app.type("deltaBox", "avg");
        }
    }
    app.window.showPage("order");
    app.type("shuffles", "9999");
    const Stopwatch running;
    watcher.time([] {}, [&] { return running.milliseconds() > 400; });
    results.emplace_back(
        "Cancel, to idle",
        watcher.shown(watcher.time([&] { app.workspace.jobs().cancelAll(); }, watcher.idle())));
    results.emplace_back("Longest stall of the GUI thread", showTime(watcher.longestStall));
    return results;
}

Results measureHcnWindow()
{
    Results results;
    for (const std::uint32_t people : {60U, 2000U}) {
        test::WindowDriver app;
        Watcher watcher(app, 60);
        HcnConfig config = hcnPreset("paper-printed");
        config.people = people;
        for (HcnAttribute& attribute : config.attributes) {
            attribute.clusters[0] = attribute.clusters[0] * people / 60;
        }
        app.workspace.change([&](ViewSettings& settings) {
            settings.setPageParams("hcn", {{"config", hcnConfigJson(config)}});
        });
        app.window.showPage("hcn");
        for (const auto& [slider, what] :
             {std::pair{"budget-shareSlider", "budget"}, {"probabilitySlider", "probability"}}) {
            results.emplace_back(fmt::format("{} people, {} slider to paint", people, what),
                                 showTime(dragTime(app, watcher, slider, "network", 1, 0.5)));
        }
    }
    return results;
}

} // namespace contactscope::bench
