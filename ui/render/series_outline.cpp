#include "ui/render/series_outline.h"

#include "ui/render/clipping.h"

#include <algorithm>
#include <ranges>
#include <set>

namespace contactscope {
namespace {

double halfBar(const Series& series)
{
    return series.style == SeriesStyle::Bars ? series.extent.value_or(1) / 2 : 0;
}

struct IndexRange {
    std::size_t begin;
    std::size_t end;
};

/// The points inside the scale, and one more on each side if `withNeighbours`.
IndexRange visible(const Series& series, const Scale& x, bool withNeighbours)
{
    IndexRange inside{series.x.countBelow(x.range.low - halfBar(series)),
                      series.x.countUpTo(x.range.high + halfBar(series))};
    if (withNeighbours) {
        inside.begin -= inside.begin > 0 && x.accepts(series.x[inside.begin - 1]) ? 1 : 0;
        inside.end += inside.end < series.x.count ? 1 : 0;
    }
    return inside;
}

/// Calls `visit(i)` in order for the first, least, greatest and last point of each column.
template <typename Visit>
void thin(const Values& x, const Values& y, IndexRange points, const Scale& scale,
          const Visit& visit)
{
    for (std::size_t first = points.begin; first < points.end;) {
        const double edge = scale.value(std::floor(scale.position(x[first])) + 1);
        const std::size_t end = std::clamp(x.countBelow(edge), first + 1, points.end);
        std::size_t least = first;
        std::size_t greatest = first;
        double low = y[first];
        double high = low;
        for (std::size_t i = first + 1; i < end; ++i) {
            const double value = y[i];
            if (value < low) {
                low = value;
                least = i;
            } else if (value > high) {
                high = value;
                greatest = i;
            }
        }
        std::size_t previous = SIZE_MAX;
        for (const std::size_t i :
             {first, std::min(least, greatest), std::max(least, greatest), end - 1}) {
            if (std::exchange(previous, i) != i) {
                visit(i);
            }
        }
        first = end;
    }
}

/// Moves an end point that lies beside the axes along its segment, onto their edge.
void cutEnd(QPointF& outer, QPointF inner, const Scale& x)
{
    const double edge = std::clamp(outer.x(), x.from, x.to);
    if (edge != outer.x()) {
        const double share =
            inner.x() == outer.x() ? 0 : (edge - outer.x()) / (inner.x() - outer.x());
        outer = {edge, outer.y() + std::clamp(share, 0.0, 1.0) * (inner.y() - outer.y())};
    }
}

double heightOf(double value, const Scale& y)
{
    return y.accepts(value) ? std::clamp(y.position(value), y.to, y.from) : y.from;
}

/// Adds a corner, unless it only lengthens a level or upright stretch.
void extend(Polyline& line, QPointF point)
{
    const qsizetype size = line.size();
    if (size >= 2 && line[size - 2].y() == point.y() && line[size - 1].y() == point.y()) {
        line.back() = point;
    } else if (line.empty() || line.back() != point) {
        line.push_back(point);
    }
}

/// Breaks the lines where they leave a y range that the user has narrowed.
std::vector<Polyline> cutToHeight(const std::vector<Polyline>& lines, const Scale& x,
                                  const Scale& y)
{
    const QRectF area(QPointF(x.from - 1, y.to - 0.01), QPointF(x.to + 1, y.from + 0.01));
    std::vector<Polyline> pieces;
    for (const Polyline& line : lines) {
        for (qsizetype i = 1; i < line.size(); ++i) {
            QLineF segment(line[i - 1], line[i]);
            if (!cutTo(area, segment)) {
                continue;
            }
            if (pieces.empty() || pieces.back().back() != segment.p1()) {
                pieces.push_back({segment.p1()});
            }
            pieces.back() << segment.p2();
        }
    }
    return pieces;
}

} // namespace

bool holdsValue(const Series& series)
{
    return series.style == SeriesStyle::Steps || series.style == SeriesStyle::FilledSteps;
}

Range xExtent(const Series& series, bool log)
{
    const std::size_t first = log ? series.x.countBelow(std::numeric_limits<double>::min()) : 0;
    if (first >= series.x.count) {
        return emptyRange;
    }
    const double last = series.x[series.x.count - 1];
    const double margin = 1.2 * halfBar(series);
    return {log ? std::max(series.x[first] - margin, series.x[first] / 2)
                : series.x[first] - margin,
            holdsValue(series) ? series.extent.value_or(last) : last + margin};
}

Range yExtent(const Series& series, const Scale& x, bool log)
{
    const bool joined = series.style != SeriesStyle::Bars && series.style != SeriesStyle::Points;
    IndexRange points = visible(series, x, joined);
    if (holdsValue(series)) {
        points.end = visible(series, x, false).end;
    }
    Range extent = emptyRange;
    for (const Values* values : {&series.y, &series.yHigh}) {
        for (std::size_t i = points.begin; i < std::min(points.end, values->count); ++i) {
            if (const double value = (*values)[i]; !log || value > 0) {
                extent = unionOf(extent, {value, value});
            }
        }
    }
    return extent;
}

std::vector<Polyline> curveOf(const Series& series, const Values& y, const Scale& xScale,
                              const Scale& yScale)
{
    std::vector<Polyline> lines(1);
    const bool steps = holdsValue(series);
    const bool isFilled =
        series.style == SeriesStyle::FilledSteps || series.style == SeriesStyle::Band;
    const auto place = [&](double x) {
        return steps ? std::clamp(xScale.position(x), xScale.from, xScale.to) : xScale.position(x);
    };
    const auto holdUntil = [&](double x) {
        if (steps && !lines.back().empty()) {
            extend(lines.back(), {place(x), lines.back().back().y()});
        }
    };
    const IndexRange points = visible(series, xScale, true);
    thin(series.x, y, points, xScale, [&](std::size_t i) {
        holdUntil(series.x[i]);
        if (steps && series.x[i] > xScale.range.high) {
            return;
        }
        if (yScale.accepts(y[i]) || isFilled) {
            extend(lines.back(),
                   {place(series.x[i]), isFilled ? heightOf(y[i], yScale) : yScale.position(y[i])});
        } else if (!lines.back().empty()) {
            lines.emplace_back();
        }
    });
    if (points.end == series.x.count && series.extent) {
        holdUntil(*series.extent);
    }
    std::erase_if(lines, [&](const Polyline& line) {
        return line.size() < 2 || line.back().x() < xScale.from || line.front().x() > xScale.to;
    });
    for (Polyline& line : lines) {
        cutEnd(line.front(), line[1], xScale);
        cutEnd(line.back(), line[line.size() - 2], xScale);
    }
    return isFilled ? lines : cutToHeight(lines, xScale, yScale);
}

Polyline outlineOf(const Series& series, const Scale& xScale, const Scale& yScale)
{
    Polyline outline;
    const IndexRange points = visible(series, xScale, holdsValue(series));
    const auto place = [&](double x) {
        return xScale.accepts(x) ? std::clamp(xScale.position(x), xScale.from, xScale.to)
                                 : xScale.from;
    };
    if (series.style == SeriesStyle::Bars) {
        for (std::size_t i = points.begin; i < points.end; ++i) {
            const double left = place(series.x[i] - 0.82 * halfBar(series));
            const double right = place(series.x[i] + 0.82 * halfBar(series));
            const double top = heightOf(series.y[i], yScale);
            const double base = heightOf(0, yScale);
            outline << QPointF(left, base) << QPointF(left, top) << QPointF(right, top)
                    << QPointF(right, base);
        }
        return outline;
    }
    if (static_cast<double>(points.end - points.begin) < xScale.to - xScale.from) {
        const std::vector<Polyline> lines = curveOf(series, series.y, xScale, yScale);
        return lines.empty() ? outline : lines.front();
    }
    // Under a filled curve only each column's top shows.
    const int columns = static_cast<int>(2 * (xScale.to - xScale.from));
    const double width = (xScale.to - xScale.from) / columns;
    std::size_t i = points.begin;
    for (int column = 0; column < columns; ++column) {
        const double left = xScale.from + column * width;
        const double edge = xScale.value(left + width);
        double top = series.y[i];
        for (; i + 1 < points.end && series.x[i + 1] < edge; ++i) {
            top = std::max(top, series.y[i + 1]);
        }
        extend(outline, {left, heightOf(top, yScale)});
        extend(outline, {left + width, heightOf(top, yScale)});
    }
    return outline;
}

Polyline markerPlacesOf(const Series& series, const Scale& xScale, const Scale& yScale)
{
    Polyline markers;
    std::set<std::pair<int, int>> occupied;
    const IndexRange points = visible(series, xScale, false);
    constexpr double cell = 4;
    for (std::size_t i = points.begin; i < points.end; ++i) {
        if (xScale.accepts(series.x[i]) && yScale.accepts(series.y[i])
            && std::abs(heightOf(series.y[i], yScale) - yScale.position(series.y[i])) < 0.5) {
            const QPointF point(xScale.position(series.x[i]), heightOf(series.y[i], yScale));
            if (occupied
                    .emplace(static_cast<int>(point.x() / cell), static_cast<int>(point.y() / cell))
                    .second) {
                markers.push_back(point);
            }
        }
    }
    return markers;
}

} // namespace contactscope
