#pragma once

#include "ui/workspace.h"

#include <QDialog>

class QLabel;
class QListWidget;

namespace contactscope {

class Banner;
struct CatalogueEntry;

/// The public datasets: what each is, and the way to get it. It also takes their files by a drop.
class LibraryDialog : public QDialog {
    Q_OBJECT

public:
    LibraryDialog(Workspace& workspace, QWidget* parent);

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    [[nodiscard]] const CatalogueEntry& chosen() const;
    void showEntries();
    /// The work returns the row to show when it is done.
    void run(std::function<std::ptrdiff_t(const Progress&)> work);

    QListWidget* m_list;
    QLabel* m_details;
    Banner* m_banner;
    QPushButton* m_download;
    QPushButton* m_open;
    /// Not the window's monitor, whose Cancel button lies behind the dialog.
    JobMonitor m_jobs;
    JobRunner m_worker{m_jobs};
};

} // namespace contactscope
