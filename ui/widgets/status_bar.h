#pragma once

#include "ui/workspace.h"

#include <QStatusBar>

namespace contactscope {

/// The size of the data, and the progress of running work with its Cancel button.
class StatusBar : public QStatusBar {
    Q_OBJECT

public:
    explicit StatusBar(Workspace& workspace);
};

} // namespace contactscope
