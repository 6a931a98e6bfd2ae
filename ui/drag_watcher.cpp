#include "ui/drag_watcher.h"

#include <QCoreApplication>

namespace contactscope {

DragWatcher::DragWatcher(Workspace& workspace, QObject* parent)
    : QObject(parent), m_workspace(workspace)
{
    QCoreApplication::instance()->installEventFilter(this);
}

bool DragWatcher::eventFilter(QObject* /*watched*/, QEvent* event)
{
    switch (event->type()) {
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick:
        m_workspace.beginDrag();
        break;
    // A key ends it too, since a menu or a dialog can swallow the release.
    case QEvent::MouseButtonRelease:
    case QEvent::KeyPress:
        m_workspace.endDrag();
        break;
    default:
        break;
    }
    return false;
}

} // namespace contactscope
