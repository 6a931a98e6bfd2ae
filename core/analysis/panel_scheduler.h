#pragma once

#include "core/analysis/page.h"

#include <chrono>

namespace contactscope {

/// Decides when, and in what order, a page's panels are computed. It runs nothing itself.
///
/// The leading panels are what the user watches, so they start at once and have the cores to
/// themselves. The others start when those have answered. While a setting is being dragged, one
/// that takes longer than a frame waits for a pause. On large networks they run one at a time,
/// because side by side they would need the sum of their memory and only share the cores.
class PanelScheduler {
public:
    static constexpr std::chrono::milliseconds frame{16};

    explicit PanelScheduler(const std::vector<Panel>& panels);

    /// What each panel should show from now on.
    void want(std::vector<Request> requests);
    [[nodiscard]] const Request& wanted(std::size_t panel) const
    {
        return m_panels.at(panel).wanted;
    }

    /// The panels that are not yet working on what is wanted.
    struct Plan {
        /// They count as started, and must be.
        std::vector<std::size_t> start;
        /// Their turn has not come. What they were doing should be cancelled.
        std::vector<std::size_t> hold;

        friend bool operator==(const Plan&, const Plan&) = default;
    };
    /// `settingsAreMoving` if they changed a moment ago.
    [[nodiscard]] Plan plan(bool settingsAreMoving);

    /// A report or an error has arrived. A partial report is not `complete`.
    void record(std::size_t panel, const Request& request, bool complete,
                std::chrono::milliseconds took);
    /// All running work was cancelled. The next plan starts it again.
    void stopAll();
    /// The panel's answer was thrown away.
    void forget(std::size_t panel);

    /// Whether its last answer is to what is wanted now.
    [[nodiscard]] bool isCurrent(std::size_t panel) const { return m_panels.at(panel).isCurrent(); }
    [[nodiscard]] bool isDone(std::size_t panel) const { return m_panels.at(panel).isDone(); }

private:
    struct State {
        bool leads = false;
        Request wanted{};
        std::optional<Request> started{};
        std::optional<Request> answered{};
        bool complete = false;
        bool answersWithinFrame = true;

        [[nodiscard]] bool isCurrent() const { return answered == wanted; }
        [[nodiscard]] bool isDone() const { return complete && isCurrent(); }
        [[nodiscard]] bool isRunning() const
        {
            return started && !(complete && answered == started);
        }
    };

    std::vector<State> m_panels;
};

} // namespace contactscope
