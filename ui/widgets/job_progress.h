#pragma once

#include "ui/jobs/job_runner.h"

#include <QWidget>

namespace contactscope {

/// A progress bar with a Cancel button, shown while work runs.
class JobProgress : public QWidget {
    Q_OBJECT

public:
    explicit JobProgress(JobMonitor& jobs);
};

} // namespace contactscope
