#include "ui/widgets/job_progress.h"

#include "ui/widgets/plain_text.h"

#include <QHBoxLayout>
#include <QProgressBar>
#include <QTimer>

namespace contactscope {

JobProgress::JobProgress(JobMonitor& jobs)
{
    auto* const bar = new QProgressBar;
    bar->setObjectName("progress");
    bar->setAccessibleName(tr("Progress"));
    bar->setFixedWidth(180);
    QPushButton* const cancel = makeButton(tr("Cancel"), "cancel", [&jobs] { jobs.cancelAll(); });
    cancel->setShortcut(Qt::Key_Escape);
    auto* const row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->addWidget(bar);
    row->addWidget(cancel);
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);
    hide();

    // Work that is over within one tick is never shown, so a drag does not make the bar flash.
    auto* const ticker = new QTimer(this);
    ticker->setInterval(100);
    connect(ticker, &QTimer::timeout, this, [this, bar, &jobs] {
        bar->setValue(static_cast<int>(100 * jobs.fraction()));
        setVisible(jobs.busy());
    });
    connect(&jobs, &JobMonitor::busyChanged, this, [this, ticker, &jobs] {
        if (!jobs.busy()) {
            ticker->stop();
            hide();
        } else if (!ticker->isActive()) {
            ticker->start();
        }
    });
}

} // namespace contactscope
