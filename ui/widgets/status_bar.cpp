#include "ui/widgets/status_bar.h"

#include "ui/widgets/job_progress.h"
#include "ui/widgets/plain_text.h"

namespace contactscope {
namespace {

QString sizeOf(const NetworkPtr& network)
{
    return network ? toQString(counted(network->personCount(), "person", "people") + " · "
                               + counted(network->contacts().size(), "contact") + " · "
                               + describe(network->span()))
                   : QString{};
}

} // namespace

StatusBar::StatusBar(Workspace& workspace)
{
    auto* const size = new QLabel;
    auto* const progress = new JobProgress(workspace.jobs());
    size->setObjectName("size");
    size->setIndent(6);
    addWidget(size);
    addPermanentWidget(progress);
    setFixedHeight(progress->sizeHint().height() + 6);
    connect(&workspace, &Workspace::changed, this, [size, &workspace] {
        const std::size_t count = workspace.ticked().size();
        size->setText(count > 1 ? tr("Comparing %1 datasets").arg(count)
                                : sizeOf(workspace.leadingNetwork()));
    });
    connect(&workspace, &Workspace::done, this,
            [this](const QString& text) { showMessage(text, 6000); });
}

} // namespace contactscope
