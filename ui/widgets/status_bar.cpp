#include "ui/widgets/status_bar.h"

#include "ui/widgets/plain_text.h"

#include <QProgressBar>
#include <QTimer>

namespace contactscope {
namespace {

QString sizeOf(const NetworkPtr& network)
{
    return network ? qs(counted(network->personCount(), "person", "people") + " · "
                        + counted(network->contacts().size(), "contact") + " · "
                        + describe(network->span()))
                   : QString{};
}

} // namespace

StatusBar::StatusBar(Workspace& workspace)
{
    JobMonitor& jobs = workspace.jobs();
    auto* const size = new QLabel;
    auto* const bar = new QProgressBar;
    QPushButton* const cancel = makeButton(tr("Cancel"), "cancel", [&jobs] { jobs.cancelAll(); });
    size->setObjectName("size");
    size->setIndent(6);
    bar->setObjectName("progress");
    bar->setAccessibleName(tr("Progress"));
    bar->setFixedWidth(180);
    cancel->setShortcut(Qt::Key_Escape);
    addWidget(size);
    addPermanentWidget(bar);
    addPermanentWidget(cancel);
    setFixedHeight(sizeHint().height());
    bar->hide();
    cancel->hide();

    // Work that is over within one tick is never shown, so a drag does not make the bar flash.
    auto* const ticker = new QTimer(this);
    ticker->setInterval(100);
    const auto showProgress = [=, &jobs] {
        bar->setValue(static_cast<int>(100 * jobs.fraction()));
        bar->setVisible(jobs.busy());
        cancel->setVisible(jobs.busy());
    };
    connect(ticker, &QTimer::timeout, this, showProgress);
    connect(&jobs, &JobMonitor::busyChanged, this, [=, &jobs] {
        if (!jobs.busy()) {
            ticker->stop();
            showProgress();
        } else if (!ticker->isActive()) {
            ticker->start();
        }
    });
    connect(&workspace, &Workspace::changed, this, [size, &workspace] {
        const std::size_t count = workspace.ticked().size();
        size->setText(count > 1 ? tr("Comparing %1 datasets").arg(count)
                                : sizeOf(workspace.leadingNetwork()));
    });
    connect(&workspace, &Workspace::done, this,
            [this](const QString& text) { showMessage(text, 6000); });
}

} // namespace contactscope
