#pragma once

#include "tests/benchmarks/measures.h"
#include "tests/support/window_driver.h"

#include <QTimer>

namespace contactscope::bench {

/// A window whose actions are timed, with their peak memory and the longest turn of the event loop.
class WatchedWindow : public test::WindowDriver {
public:
    using Action = std::function<void()>;
    using Condition = std::function<bool()>;

    explicit WatchedWindow(const BenchmarkOptions& settings);

    /// From the action until `done`, or without that until all is idle.
    Measure time(const std::string& name, const Action& act, const Condition& done = {});
    /// Until the named figure of a panel's first current report is on the screen.
    Measure untilPainted(const std::string& name, const Action& act, const QString& figure,
                         std::size_t panel);
    /// A quantile of the times from a move of the slider to the painted result.
    Measure timeDrag(const std::string& name, const QString& slider, const QString& figure,
                     std::size_t panel, double quantile);
    Measure showPage(const std::string& id);
    /// Until its first sentence, and until it is complete.
    Results timePage(const std::string& id);

    [[nodiscard]] Measure longestStall() const
    {
        return {"Longest stall of the GUI thread", m_longestStall};
    }

private:
    void noteStall(double milliseconds, const std::string& during);

    const BenchmarkOptions& m_settings;
    double m_emptyBytes = 0;
    double m_longestStall = 0;
    QTimer m_wake;
    Stopwatch m_turn;
};

} // namespace contactscope::bench
