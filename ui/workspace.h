#pragma once

#include "core/analysis/analysis.h"
#include "core/project/project.h"
#include "ui/jobs/job_runner.h"

#include <QObject>

#include <list>
#include <vector>

namespace contactscope {

/// What the window has open and has chosen. Pages know this, and nothing of each other.
class Workspace : public QObject {
    Q_OBJECT

public:
    struct Entry {
        DatasetPtr dataset;
        bool ticked = true;
    };

    [[nodiscard]] const std::vector<Entry>& entries() const { return m_entries; }
    [[nodiscard]] std::vector<DatasetPtr> ticked() const;
    /// The first ticked dataset's network, which the δ slider and the status bar describe.
    [[nodiscard]] NetworkPtr leadingNetwork() const;

    /// Adds the datasets, in place of any from the same source, and ticks only them.
    void add(const std::vector<DatasetPtr>& datasets);
    void remove(std::size_t entry);
    void setTicked(std::size_t entry, bool ticked);
    void tickOnly(std::size_t entry);

    [[nodiscard]] const ViewSettings& settings() const { return m_settings; }
    /// Changes the settings, and tells everyone if that made a difference.
    void change(const std::function<void(ViewSettings&)>& edit);
    void setDelta(const std::string& delta);

    void select(ParamValues selection);
    [[nodiscard]] bool canUndoSelection() const { return !m_earlierSelections.empty(); }
    void undoSelection();

    /// Replaces everything at once.
    void restore(std::vector<Entry> entries, ViewSettings settings);

    [[nodiscard]] JobMonitor& jobs() { return m_jobs; }

    /// Makes a file's contents off the GUI thread and writes them, but never over an open input.
    void save(const QString& path, std::function<std::string(const Progress&)> contents);
    /// For a runner: puts the failure in the window's banner.
    [[nodiscard]] JobRunner::OnFailure failureReporter();
    /// Throws UsageError if writing there would destroy an open dataset.
    void requireNotAnInput(const QString& path) const;

Q_SIGNALS:
    /// The list of datasets, or its ticks. changed() follows.
    void datasetsChanged();
    void changed();
    /// Something for the window's banner.
    void problem(const QString& text);
    /// Something for the status bar.
    void done(const QString& text);
    /// Asks the window to open a file and then go to a page.
    void openAsked(const QString& source, const QString& pageId);

private:
    /// Times and names mean nothing in another dataset.
    void forgetChoicesOfData();
    void announceDatasets(bool adoptDirection);

    std::vector<Entry> m_entries;
    ViewSettings m_settings;
    std::vector<ParamValues> m_earlierSelections;
    JobMonitor m_jobs;
    /// One for each save that is running, so that none cancels another.
    std::list<JobRunner> m_savers;
};

} // namespace contactscope
