#pragma once

#include "core/project/project_file.h"
#include "ui/workspace.h"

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

    [[nodiscard]] bool hasUnsavedChanges() const;
    /// Runs `proceed` at once if all is saved, and otherwise if the user saves or lets the changes
    /// go.
    void confirmLeaving(const std::function<void()>& proceed);

    void setPage(const std::string& pageId) { m_page = pageId; }

Q_SIGNALS:
    void pageAsked(const QString& pageId);

private:
    [[nodiscard]] Project current() const;
    /// `stored` is the project as its file has it; `wanted` has inputs located since.
    void load(const QString& path, const Project& stored, const Project& wanted);
    void offerToLocate(const QString& text, const QString& path, const Project& stored,
                       const Project& wanted, std::size_t input);
    void showTitle();

    Workspace& m_workspace;
    Banner& m_banner;
    JobRunner m_loader;
    JobRunner m_exporter;
    QString m_path;
    Project m_saved;
    std::string m_page = "overview";
};

} // namespace contactscope
