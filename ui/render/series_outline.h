#pragma once

#include "core/report/plot.h"
#include "ui/render/scale.h"

#include <QList>
#include <QPointF>

#include <vector>

/// From a series to points on the drawing. Everything is cut to the axes here, because SVG
/// output ignores clipping.
namespace contactscope {

using Polyline = QList<QPointF>;

/// Whether it is drawn as steps, on which each value holds until the next point.
[[nodiscard]] bool holdsValue(const Series& series);

/// The x range that the series covers. Empty (low > high) if it has no point on such an axis.
[[nodiscard]] Range xExtent(const Series& series, bool log);

/// The y range of what shows within the x scale.
[[nodiscard]] Range yExtent(const Series& series, const Scale& x, bool log);

/// The curve, broken where a value cannot be shown. Each column of the drawing keeps its least and
/// greatest value, so no peak is lost however many points there are.
[[nodiscard]] std::vector<Polyline> curveOf(const Series& series, const Values& y,
                                            const Scale& xScale, const Scale& yScale);

/// The outline of bars or filled steps, which rests on the axis.
[[nodiscard]] Polyline outlineOf(const Series& series, const Scale& xScale, const Scale& yScale);

/// The points within the axes, less those that would hide one another.
[[nodiscard]] Polyline markerPlacesOf(const Series& series, const Scale& xScale,
                                      const Scale& yScale);

} // namespace contactscope
