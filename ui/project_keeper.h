#pragma once

#include "core/project/project_file.h"
#include "ui/workspace.h"

#include "ui/recovery.h"
#include <QObject>

namespace contactscope {

class Banner;

/// Saves and reopens the workspace, and exports all of it.
class ProjectKeeper : public QObject {
    Q_OBJECT

public:
    ProjectKeeper(Workspace& workspace, Banner& banner);

    void open(const QString& path);
    /// Asks for a file if there is none yet, or if `asNew`. `then` follows a successful save.
    void save(bool asNew, const std::function<void()>& then = {});
    void exportEverything();
    /// From now on, unsaved work outlasts a crash. What an earlier crash left is offered.
    void startRecovery();

    [[nodiscard]] bool hasUnsavedChanges() const;
    /// Runs `proceed` at once if all is saved, and otherwise if the user saves or lets the changes
    /// go.
    void confirmLeaving(const std::function<void()>& proceed);

    void setPage(const std::string& pageId) { m_page = pageId; }

private:
    [[nodiscard]] Project current() const;
    /// `isSaved` is false for recovered work, and after the user has located a lost input.
    void load(const QString& path, const Project& project, const std::string& fileChecksum,
              bool isSaved);
    void offerToLocate(const QString& text, const ProjectInput& lost, std::size_t position);
    void writeTo(const QString& path, const std::function<void()>& then);
    /// Runs `proceed` at once unless the project's file has been written by somebody else
    /// meanwhile.
    void confirmReplacing(const std::function<void()>& proceed,
                          const std::function<void()>& saveAsNew);
    void showTitle();

    Workspace& m_workspace;
    Banner& m_banner;
    JobRunner m_loader;
    /// The project as last saved or opened. Empty after a load that was not `isSaved`, so that the
    /// workspace counts as changed until the next save.
    std::optional<Project> m_saved;
    /// Of the file as this window last read or wrote it.
    std::string m_fileChecksum;
    std::string m_page = "overview";
    std::unique_ptr<Recovery> m_recovery;
};

} // namespace contactscope
