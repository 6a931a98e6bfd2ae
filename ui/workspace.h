#pragma once

#include "core/analysis/analysis.h"
#include "ui/jobs/job_runner.h"
#include "ui/selected_deltas.h"
#include "ui/workspace_state.h"

#include <QObject>
#include <QUndoStack>

#include <list>
#include <vector>

namespace contactscope {

/// What the window has open and has chosen. Pages know this, and nothing of each other.
class Workspace : public QObject {
    Q_OBJECT

public:
    using Entry = WorkspaceState::Entry;

    Workspace();

    [[nodiscard]] const WorkspaceState& state() const { return m_state; }
    [[nodiscard]] const std::vector<Entry>& entries() const { return m_state.entries; }
    [[nodiscard]] std::vector<DatasetPtr> ticked() const { return m_state.ticked(); }
    [[nodiscard]] const ViewSettings& settings() const { return m_state.settings; }
    /// The first ticked dataset's network, before any selection.
    [[nodiscard]] NetworkPtr leadingNetwork() const;
    /// Of that network, after the selection.
    [[nodiscard]] const SelectedDeltas& deltas() const { return m_deltas; }

    /// The one way to change anything. If the edit makes a difference, it becomes a step that can
    /// be undone, named `what`, and everyone is told. Closing or replacing a large dataset clears
    /// the steps instead, since they would keep it in memory.
    void change(const QString& what, const std::function<void(WorkspaceState&)>& edit);
    [[nodiscard]] QUndoStack& history() { return m_history; }
    /// The changes between these two make one step.
    void beginDrag() { m_drag = ++m_dragsBegun; }
    void endDrag() { m_drag.reset(); }
    [[nodiscard]] bool isDragging() const { return m_drag.has_value(); }

    /// Shorthands for change(). Without a direction, the first dataset's own is taken.
    void add(const std::vector<DatasetPtr>& datasets, std::optional<Direction> direction = {});
    void remove(std::size_t entry);
    void setTicked(std::size_t entry, bool ticked);
    void tickOnly(std::size_t entry);
    void setDelta(const Delta& delta);
    void select(const SelectionSettings& selection);
    void setPageSettings(const PageSpec& page, const Settings& values);
    void setFigureOptions(const FigureOptions& options);
    /// One zoom after another makes a single step.
    void editChart(const std::string& page, const std::string& figureKey, const FigureEdits& edits,
                   bool isZoom);
    /// Replaces everything, and starts the history afresh.
    void restore(WorkspaceState state);

    /// The person who is marked on every page. The mark is neither saved nor undone.
    [[nodiscard]] const std::string& markedPerson() const { return m_markedPerson; }
    void markPerson(const std::string& label);

    [[nodiscard]] JobMonitor& jobs() { return m_jobs; }

    /// Runs work that writes files, off the GUI thread. No other work cancels it, and quitting
    /// waits for it. The work returns the words for the status bar. By default, a failure goes to
    /// the banner.
    void write(std::function<QString(const Progress&)> work,
               const std::function<void()>& onDone = {}, JobRunner::OnFailure onFailure = {});
    /// The same for one file, which is never written over an input.
    void save(const QString& path, std::function<std::string(const Progress&)> contents,
              const std::function<void()>& onDone = {}, JobRunner::OnFailure onFailure = {});
    /// For a runner: puts the failure in the window's banner.
    [[nodiscard]] JobRunner::OnFailure failureReporter();
    /// Every file and folder that is open, the project included.
    [[nodiscard]] std::vector<std::string> inputPaths() const;
    [[nodiscard]] const QString& projectPath() const { return m_projectPath; }
    void setProjectPath(const QString& path) { m_projectPath = path; }

Q_SIGNALS:
    /// The list of datasets, or its ticks. changed() follows.
    void datasetsChanged();
    void changed();
    void personMarked();
    /// Something for the window's banner.
    void problem(const QString& text);
    /// Something for the status bar.
    void done(const QString& text);
    /// Ask the window to open a file, and to go to a page.
    void openAsked(const QString& source);
    void pageAsked(const QString& pageId);

private:
    class Step;

    void adopt(WorkspaceState state);

    WorkspaceState m_state;
    QString m_projectPath;
    std::string m_markedPerson;
    QUndoStack m_history;
    std::optional<std::size_t> m_drag;
    std::size_t m_dragsBegun = 0;
    SelectedDeltas m_deltas;
    JobMonitor m_jobs;
    /// One for each save that is running, so that none cancels another.
    std::list<JobRunner> m_writers;
};

} // namespace contactscope
