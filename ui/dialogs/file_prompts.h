#pragma once

#include <QDropEvent>
#include <QFileDialog>
#include <QMimeData>
#include <QSettings>

#include <functional>

/// File dialogs that do not block, and that start where the last one ended.
namespace contactscope {

using OnPath = std::function<void(const QString&)>;

[[nodiscard]] inline QString lastFolder()
{
    return QSettings().value("lastFolder", QDir::currentPath()).toString();
}

inline void rememberFolderOf(const QString& path)
{
    QSettings().setValue("lastFolder", QFileInfo(path).absolutePath());
}

[[nodiscard]] inline QFileDialog* makePrompt(QWidget* parent, const QString& title,
                                             QFileDialog::FileMode mode,
                                             const std::function<void(const QStringList&)>& onPaths)
{
    auto* const dialog = new QFileDialog(parent, title, lastFolder());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(mode);
    QObject::connect(dialog, &QFileDialog::accepted, parent, [dialog, onPaths] {
        rememberFolderOf(dialog->selectedFiles().value(0));
        onPaths(dialog->selectedFiles());
    });
    return dialog;
}

inline void askToOpen(QWidget* parent, const QString& title, const QString& pattern,
                      const OnPath& onPath)
{
    QFileDialog* const dialog =
        makePrompt(parent, title, QFileDialog::ExistingFile,
                   [onPath](const QStringList& paths) { onPath(paths.front()); });
    dialog->setNameFilters({pattern, "*"});
    dialog->open();
}

inline void askForFolder(QWidget* parent, const QString& title, const OnPath& onPath)
{
    makePrompt(parent, title, QFileDialog::Directory, [onPath](const QStringList& paths) {
        onPath(paths.front());
    })->open();
}

inline void askToSave(QWidget* parent, const QString& suggestion, const OnPath& onPath)
{
    QFileDialog* const dialog =
        makePrompt(parent, QObject::tr("Save as"), QFileDialog::AnyFile,
                   [onPath](const QStringList& paths) { onPath(paths.front()); });
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(QFileInfo(suggestion).suffix());
    dialog->selectFile(suggestion);
    dialog->open();
}

[[nodiscard]] inline QStringList droppedPaths(const QDropEvent& event)
{
    QStringList paths;
    for (const QUrl& url : event.mimeData()->urls()) {
        if (url.isLocalFile()) {
            paths << url.toLocalFile();
        }
    }
    return paths;
}

} // namespace contactscope
