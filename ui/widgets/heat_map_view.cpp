#include "ui/widgets/heat_map_view.h"

#include <QMouseEvent>

namespace contactscope {

void HeatMapView::mouseMoveEvent(QMouseEvent* event)
{
    const auto& map = std::get<HeatMap>(figure().content);
    QStringList lines;
    if (m_places.content.contains(event->position())) {
        const std::size_t side = map.names.size();
        const std::size_t row =
            std::min(static_cast<std::size_t>(m_places.y.value(event->position().y())), side - 1);
        const std::size_t column =
            std::min(static_cast<std::size_t>(m_places.x.value(event->position().x())), side - 1);
        const double value = (*map.cells)[row * side + column];
        lines << toQString(map.rowLabel + ": " + map.names[row])
              << toQString(map.columnLabel + ": " + map.names[column])
              << toQString(map.scale.label + ": "
                           + (std::isnan(value) ? "none" : describeOn(map.scale, value)));
    }
    showReadOut(event->globalPosition().toPoint(), lines);
}

} // namespace contactscope
