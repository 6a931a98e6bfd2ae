#pragma once

#include "ui/workspace.h"

#include <QObject>
#include <QStringList>

namespace contactscope {

class Banner;

/// Newest first.
[[nodiscard]] QStringList recentFiles();
void rememberFile(const QString& path);

/// Loads inputs off the GUI thread and says how it went. What is open stays open if one fails.
class DatasetOpener : public QObject {
    Q_OBJECT

public:
    DatasetOpener(Workspace& workspace, Banner& banner);

    void open(const std::vector<InputSpec>& inputs);
    void open(const QStringList& sources);
    void browse(bool folder);
    /// Opens the import dialog.
    void askForOptions(const InputSpec& input);

Q_SIGNALS:
    void projectAsked(const QString& path);

private:
    void adopt(const std::vector<DatasetPtr>& datasets, std::optional<Direction> direction = {});
    void showNotes();
    void showFailure(const InputSpec& input, const std::exception_ptr& failure);

    Workspace& m_workspace;
    Banner& m_banner;
    JobRunner m_loader;
    /// What the banner last said of the ticked datasets, so that a dismissed note stays away.
    QString m_notes;
};

} // namespace contactscope
