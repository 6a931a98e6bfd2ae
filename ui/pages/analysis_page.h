#pragma once

#include "core/analyses/registry.h"
#include "core/analysis/panel_scheduler.h"
#include "ui/workspace.h"

#include <QElapsedTimer>
#include <QTimer>
#include <QWidget>

#include <deque>

class QVBoxLayout;

namespace contactscope {

class Banner;
class SettingsForm;
class ReportView;

/// A page's reports beside its form. It computes only while it is visible.
class AnalysisPage : public QWidget {
    Q_OBJECT

public:
    AnalysisPage(Workspace& workspace, const PageSpec& spec, bool narrowForm = true);

    [[nodiscard]] const PageSpec& spec() const { return m_spec; }
    /// A panel's complete report for the current settings, or null.
    [[nodiscard]] ReportPtr currentReport(std::size_t panel = 0) const;
    /// Whether it has at least a partial one.
    [[nodiscard]] bool showsCurrent(std::size_t panel) const
    {
        return m_scheduler.isCurrent(panel);
    }
    /// Whether every panel has a complete one.
    [[nodiscard]] bool isUpToDate() const;
    /// Whether a panel is about to start, although none is running.
    [[nodiscard]] bool isPausing() const { return m_pause.isActive() && !isUpToDate(); }

    /// The workspace's settings, with whatever this page lays over them for the moment.
    [[nodiscard]] virtual ViewSettings shownSettings() const;

    [[nodiscard]] ReportView& view() const { return *m_view; }
    /// Those that are complete.
    [[nodiscard]] std::vector<Report> currentReports() const;
    void focusSettings();

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

    [[nodiscard]] Workspace& workspace() const { return m_workspace; }
    /// Puts a widget under the form, or a bar under the charts.
    void addToSide(QWidget* widget);
    void addBelow(QWidget* widget);
    [[nodiscard]] SettingsForm& form() const { return *m_form; }
    template <HasFields Own>
    [[nodiscard]] Own settingsAs() const
    {
        return m_workspace.settings().of(m_spec).as<Own>();
    }
    /// Changes those of the page's settings that are among `values`.
    void store(const Settings& values) { m_workspace.setPageSettings(m_spec, values); }
    /// The user has changed the form.
    virtual void takeEdit(const Settings& values) { store(values); }
    /// Computes what shownSettings() now asks for.
    void followWorkspace();

private:
    struct PanelState {
        explicit PanelState(JobMonitor& jobs) : runner(jobs) {}

        JobRunner runner;
        QElapsedTimer running;
        ReportPtr report;
        /// The same with its curves made exact at the cursor, if they were not.
        ReportPtr throughCursor;
        QString error;
    };

    void offerPeople();
    void showDeltaCursor();
    void addToFigure(const std::string& figureKey);
    void compute();
    void startPanel(std::size_t panel);
    void forget(std::size_t panel);
    void answer(std::size_t panel, const Request& request, ReportPtr report, bool complete,
                const QString& error = {});
    void stop();
    /// Frees what is large but cheap to make again, for the page that is shown instead.
    void makeRoom();
    void bringCurvesToCursor(std::size_t answered);
    void present();

    Workspace& m_workspace;
    const PageSpec& m_spec;
    PanelScheduler m_scheduler;
    std::deque<PanelState> m_panels;
    ReportView* m_view;
    SettingsForm* m_form;
    Banner* m_banner;
    QVBoxLayout* m_main;
    QVBoxLayout* m_side;
    /// The datasets that the reports are of. They are dropped, not faded, when those change.
    std::vector<DatasetPtr> m_datasets;
    /// An outdated report fades only after a moment, so that a drag does not flicker.
    QTimer m_fadeDelay;
    /// Runs for a moment after each change, while more are likely to follow.
    QTimer m_pause;
    bool m_cancelled = false;
    /// Whether the form shows an error of an analysis, and not one of its own.
    bool m_marksField = false;
};

} // namespace contactscope
