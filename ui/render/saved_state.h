#pragma once

#include <QPainter>
#include <QScopeGuard>

namespace contactscope {

/// Restores the painter's state at the end of the scope, also when a cancellation unwinds it.
[[nodiscard]] inline auto savedState(QPainter& painter)
{
    painter.save();
    return qScopeGuard([&painter] { painter.restore(); });
}

} // namespace contactscope
