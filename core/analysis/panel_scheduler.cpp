#include "core/analysis/panel_scheduler.h"

#include "core/contacts/workload.h"

#include <ranges>

namespace contactscope {

PanelScheduler::PanelScheduler(const std::vector<Panel>& panels)
{
    for (const Panel& panel : panels) {
        m_panels.push_back({.leads = panel.leads || m_panels.empty()});
    }
}

void PanelScheduler::want(std::vector<Request> requests)
{
    for (auto [panel, request] : std::views::zip(m_panels, requests)) {
        panel.wanted = std::move(request);
    }
}

PanelScheduler::Plan PanelScheduler::plan(bool settingsAreMoving)
{
    const bool leadersHaveAnswered = std::ranges::all_of(
        m_panels, [](const State& panel) { return !panel.leads || panel.isCurrent(); });
    const bool oneAtATime = std::ranges::any_of(
        wanted(0).datasets, [](const DatasetPtr& dataset) { return fillsCores(*dataset->mutual); });
    Plan next;
    for (auto [position, panel] : m_panels | std::views::enumerate) {
        if (panel.started == panel.wanted) {
            continue;
        }
        panel.answersWithinFrame = panel.answersWithinFrame && !panel.isRunning();
        const bool hasTurn =
            !oneAtATime
            || std::ranges::all_of(m_panels | std::views::take(position), &State::isDone);
        if (panel.leads
            || (leadersHaveAnswered && hasTurn
                && (panel.answersWithinFrame || !settingsAreMoving))) {
            panel.started = panel.wanted;
            next.start.push_back(position);
        } else {
            panel.started.reset();
            next.hold.push_back(position);
        }
    }
    return next;
}

void PanelScheduler::record(std::size_t panel, const Request& request, bool complete,
                            std::chrono::milliseconds took)
{
    State& state = m_panels.at(panel);
    state.answered = request;
    state.complete = complete;
    state.answersWithinFrame = complete && took < frame;
}

void PanelScheduler::stopAll()
{
    for (State& panel : m_panels) {
        panel.started = panel.complete ? panel.answered : std::nullopt;
    }
}

void PanelScheduler::forget(std::size_t panel)
{
    m_panels.at(panel).started = m_panels.at(panel).answered = std::nullopt;
}

} // namespace contactscope
