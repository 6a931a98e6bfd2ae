#pragma once

#include "ui/render/figure_painter.h"

namespace contactscope {

/// Axes, grid, series and guides. The y axis fits what the x range shows.
void paintContent(QPainter& painter, QRectF frame, const Plot& plot, const Theme& theme,
                  FigureGeometry& geometry, const Progress& progress);

/// The x range that shows everything.
[[nodiscard]] Range fullRange(const Plot& plot);

} // namespace contactscope
