#pragma once

#include "core/contacts/delta_grid.h"
#include "core/settings/selection_settings.h"
#include "ui/jobs/job_runner.h"

namespace contactscope {

/// The range of δ, and its min, avg and max, in the selected contacts. The δ bar and the charts'
/// cursors read them here, and so agree with the analyses.
class SelectedDeltas : public QObject {
    Q_OBJECT

public:
    /// `whole` may be null. A selection is applied on a worker.
    void follow(const NetworkPtr& whole, const SelectionSettings& selection);

    /// Empty until the selection has been applied, and if it is faulty or keeps nothing.
    [[nodiscard]] const std::optional<DeltaScale>& scale() const { return m_scale; }
    /// Empty for a named δ while there is no scale.
    [[nodiscard]] std::optional<Duration> lengthOf(const Delta& delta) const;
    /// A δ that was dragged to, made round: min, avg or max if it is near one of them.
    [[nodiscard]] Delta nearest(double seconds) const;

Q_SIGNALS:
    /// The scale has arrived from the worker.
    void arrived();

private:
    std::weak_ptr<const ContactNetwork> m_whole;
    SelectionSettings m_selection;
    std::optional<DeltaScale> m_scale;
    /// Not the window's monitor: Cancel is for analyses, and must not leave the bar without a
    /// scale.
    JobMonitor m_jobs;
    JobRunner m_selector{m_jobs};
};

} // namespace contactscope
