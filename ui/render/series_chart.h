#pragma once

#include "core/report/plot.h"
#include "ui/render/scale.h"
#include "ui/render/theme.h"

#include <QPainter>

namespace contactscope {

/// Draws the visible series through Qt Charts, which no other file knows. Qt Charts needs the GUI
/// thread, so another thread thins the series, has the chart recorded there, and paints the record.
void paintSeries(QPainter& painter, const std::vector<Series>& series, const Scale& x,
                 const Scale& y, const Theme& theme, const Progress& progress);

/// The marker of a palette entry. At scale 1 its radius is about 3.
[[nodiscard]] QPolygonF markerShape(std::size_t paletteIndex, QPointF centre, double scale = 1);

[[nodiscard]] QColor fillColour(const Series& series, const Theme& theme);

} // namespace contactscope
