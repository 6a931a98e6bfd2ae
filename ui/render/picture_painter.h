#pragma once

#include "ui/render/figure_painter.h"

/// Heat maps and network drawings. They use only QPainter, so any thread may paint them.
namespace contactscope {

/// The geometry's scales map columns and rows.
void paintContent(QPainter& painter, QRectF frame, const HeatMap& map, const Theme& theme,
                  FigureGeometry& geometry);

/// The geometry's scales map the drawing's places.
void paintContent(QPainter& painter, QRectF frame, const NetworkDrawing& drawing,
                  const Theme& theme, FigureGeometry& geometry);

} // namespace contactscope
