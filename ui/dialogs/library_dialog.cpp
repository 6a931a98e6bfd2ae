#include "ui/dialogs/library_dialog.h"

#include "core/library/download.h"
#include "ui/dialogs/file_prompts.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/job_progress.h"
#include "ui/widgets/plain_text.h"

#include <QHBoxLayout>
#include <QListWidget>

namespace contactscope {

LibraryDialog::LibraryDialog(Workspace& workspace, QWidget* parent)
    : QDialog(parent), m_list(new QListWidget), m_details(plainLabel({}, "details")),
      m_banner(new Banner("libraryBanner")),
      m_download(makeButton(tr("&Download"), "download",
                            [this] {
                                run([&entry = chosen()](const Progress& progress) {
                                    downloadEntry(entry, progress);
                                    return &entry - catalogue().data();
                                });
                            })),
      m_open(makeButton(tr("&Open"), "openEntry", [this, &workspace] {
          Q_EMIT workspace.openAsked(toQString(chosen().id));
          accept();
      }))
{
    setWindowTitle(tr("Dataset library"));
    setAttribute(Qt::WA_DeleteOnClose);
    setAcceptDrops(true);
    resize(760, 420);
    m_list->setObjectName("library");
    m_list->setAccessibleName(tr("Public datasets"));
    m_list->setFixedWidth(220);
    for (const CatalogueEntry& entry : catalogue()) {
        m_list->addItem(toQString(entry.title));
    }
    m_list->setCurrentRow(0);
    m_details->setAlignment(Qt::AlignTop);
    auto* const middle = new QHBoxLayout;
    middle->addWidget(m_list);
    middle->addWidget(m_details, 1);
    auto* const buttons = new QHBoxLayout;
    buttons->addWidget(new JobProgress(m_jobs));
    buttons->addStretch();
    buttons->addWidget(m_download);
    buttons->addWidget(m_open);
    buttons->addWidget(makeButton(tr("Close"), "close", [this] { reject(); }));
    auto* const column = new QVBoxLayout(this);
    column->addLayout(middle, 1);
    column->addWidget(m_banner);
    column->addLayout(buttons);
    connect(m_list, &QListWidget::currentRowChanged, this, &LibraryDialog::showEntries);
    connect(&m_jobs, &JobMonitor::busyChanged, this, &LibraryDialog::showEntries);
    showEntries();
}

const CatalogueEntry& LibraryDialog::chosen() const
{
    return catalogue().at(m_list->currentRow());
}

void LibraryDialog::showEntries()
{
    for (int row = 0; row < m_list->count(); ++row) {
        m_list->item(row)->setText(toQString(catalogue()[row].title)
                                   + (locate(catalogue()[row].contacts) ? " ✓" : ""));
    }
    const CatalogueEntry& entry = chosen();
    const auto path = locate(entry.contacts);
    const QString where =
        path ? tr("On this computer: %1").arg(toQString(*path))
             : tr("Download fetches %1\nOr get that file yourself, and drop it here.")
                   .arg(toQString(entry.contacts.url));
    m_details->setText(tr("%1\n\nLicence: %2\n\nCite: %3\n\n%4")
                           .arg(toQString(entry.description), toQString(entry.licence),
                                toQString(entry.citation), where));
    m_download->setEnabled(!m_jobs.busy() && (!path || (entry.roster && !locate(*entry.roster))));
    m_open->setEnabled(path.has_value());
}

void LibraryDialog::run(std::function<std::ptrdiff_t(const Progress&)> work)
{
    m_banner->clear();
    m_worker.start(
        std::move(work),
        [this](std::ptrdiff_t row) { m_list->setCurrentRow(static_cast<int>(row)); },
        m_banner->failureReporter());
}

void LibraryDialog::dragEnterEvent(QDragEnterEvent* event)
{
    event->setAccepted(!droppedPaths(*event).empty());
}

void LibraryDialog::dropEvent(QDropEvent* event)
{
    run([paths = droppedPaths(*event)](const Progress&) {
        std::ptrdiff_t row = 0;
        for (const QString& path : paths) {
            row = &adoptFile(path.toStdString()) - catalogue().data();
        }
        return row;
    });
}

} // namespace contactscope
