#pragma once

#include "core/analyses/registry.h"
#include "ui/workspace.h"

#include <QElapsedTimer>
#include <QTimer>
#include <QWidget>

#include <deque>

class QVBoxLayout;

namespace contactscope {

class Banner;
class ParamForm;
class ReportView;

/// A page's reports beside its form. It computes only while it is visible.
class AnalysisPage : public QWidget {
    Q_OBJECT

public:
    AnalysisPage(Workspace& workspace, const PageSpec& spec, bool narrowForm = true);

    [[nodiscard]] const PageSpec& spec() const { return m_spec; }
    /// A panel's complete report for the current settings, or null.
    [[nodiscard]] ReportPtr currentReport(std::size_t panel = 0) const;
    /// Whether every panel has one.
    [[nodiscard]] bool isUpToDate() const;
    /// Whether a panel is about to start, although none is running.
    [[nodiscard]] bool isPausing() const { return m_pause.isActive() && !isUpToDate(); }

    void openExportDialog(std::optional<int> figure = {});
    void focusSettings();

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

    [[nodiscard]] Workspace& workspace() const { return m_workspace; }
    [[nodiscard]] ReportView& view() const { return *m_view; }
    /// Puts a widget under the form, or a bar under the charts.
    void addToSide(QWidget* widget);
    void addBelow(QWidget* widget);
    [[nodiscard]] ParamForm& form() const { return *m_form; }
    [[nodiscard]] Request wanted(std::size_t panel) const;
    void setParam(const std::string& key, const std::string& value);
    void setParams(const ParamValues& values);

private:
    struct PanelState {
        explicit PanelState(JobMonitor& jobs) : runner(jobs) {}

        void forget();

        JobRunner runner;
        /// What the runner was last given, and what the report or the error answers.
        std::optional<Request> asked;
        std::optional<Request> answered;
        ReportPtr report;
        bool complete = false;
        /// Whether it answers within a frame. If not, it sits out a drag and waits for a pause.
        bool keepsUp = true;
        QElapsedTimer running;
        QString error;
    };

    void followWorkspace();
    void selectTime(double from, double until);
    void compute();
    void startPanel(std::size_t panel, const Request& request);
    void answer(std::size_t panel, const Request& request, ReportPtr report, bool complete,
                const QString& error = {});
    void stop();
    /// Frees what is large and quick to make again, for the page that is shown instead.
    void makeRoom();
    void present();

    Workspace& m_workspace;
    const PageSpec& m_spec;
    std::deque<PanelState> m_panels;
    ReportView* m_view;
    ParamForm* m_form;
    Banner* m_banner;
    QVBoxLayout* m_main;
    QVBoxLayout* m_side;
    /// The data that the reports are of. They are dropped, not faded, when it changes.
    Request m_data;
    /// An outdated report fades only after a moment, so that a drag does not flicker.
    QTimer m_fadeDelay;
    QTimer m_pause;
    bool m_cancelled = false;
};

} // namespace contactscope
