#pragma once

#include "ui/workspace.h"

namespace contactscope {

/// Tells the workspace when a mouse button is held, so that any drag, on any control, is undone in
/// one step.
class DragWatcher : public QObject {
public:
    DragWatcher(Workspace& workspace, QObject* parent);

    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    Workspace& m_workspace;
};

} // namespace contactscope
