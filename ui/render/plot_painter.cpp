#include "ui/render/plot_painter.h"

#include "ui/render/axis_painter.h"
#include "ui/render/series_chart.h"
#include "ui/render/series_outline.h"

#include <algorithm>

namespace contactscope {
namespace {

template <typename ExtentOf>
Range unionOver(const Plot& plot, const ExtentOf& extentOf)
{
    Range all = emptyRange;
    for (const Series& series : plot.series) {
        if (!series.hidden) {
            all = unionOf(all, extentOf(series));
        }
    }
    return all;
}

Range yRangeOf(const Plot& plot, const Scale& x)
{
    Range data =
        unionOver(plot, [&](const Series& series) { return yExtent(series, x, plot.y.log); });
    const auto include = [&](double value) {
        if (!plot.y.log || value > 0) {
            data = unionOf(data, {value, value});
        }
    };
    for (const Guide& guide : plot.guides) {
        if (!guide.vertical) {
            include(guide.value);
        }
    }
    if (plot.y.range) {
        include(plot.y.range->low);
        include(plot.y.range->high);
    }
    return plot.y.withFixedEnds(rangeAround(data, plot.y, true));
}

} // namespace

Range fullRange(const Plot& plot)
{
    return rangeAround(
        unionOver(plot, [&](const Series& series) { return xExtent(series, plot.x.log); }), plot.x,
        false);
}

void paintContent(QPainter& painter, QRectF frame, const Plot& plot, const Theme& theme,
                  FigureGeometry& geometry, const Progress& progress)
{
    Scale& x = geometry.x;
    Scale& y = geometry.y;
    const bool rangeFits = plot.x.range && (!plot.x.log || plot.x.range->low > 0);
    x = {plot.x.withFixedEnds(rangeFits ? *plot.x.range : fullRange(plot)), plot.x.log};
    // The label of a level stands above it, which may be above the axes.
    const bool hasLevel = !std::ranges::all_of(plot.guides, &Guide::vertical);
    y = {yRangeOf(plot, x), plot.y.log, frame.bottom() - bottomAxisHeight,
         frame.top() + (hasLevel ? lineHeight - 2 : lineHeight / 2)};
    const Ticks yTicks = ticksFor(plot.y, y, [](const std::string&) { return 1.25 * lineHeight; });
    const QStringList yTitle = wrapText(yTicks.title, frame.height());
    x.from = frame.left() + lineHeight * static_cast<double>(yTitle.size()) + widestLabel(yTicks)
             + 2 * tickLength + 2;
    x.to = frame.right() - 8;

    const QRectF area = geometry.content = QRectF(QPointF(x.from, y.to), QPointF(x.to, y.from));

    for (const Tick& tick : yTicks.marks) {
        const double at = y.position(tick.value);
        painter.setPen(QPen(theme.grid, 1));
        painter.drawLine(QLineF(area.left(), at, area.right(), at));
        painter.setPen(QPen(theme.text, 1));
        painter.drawLine(QLineF(area.left() - tickLength - 1, at, area.left() - 1.5, at));
        drawLabel(painter, {area.left() - tickLength - 3, at}, Qt::AlignRight, tick.label);
    }

    paintBottomAxis(painter, frame, plot.x, theme, geometry);
    for (int line = 0; line < yTitle.size(); ++line) {
        const std::string text = yTitle[line].toStdString();
        const double middle = std::max(area.center().y(), frame.top() + textWidth(text) / 2);
        drawUprightLabel(painter, {frame.left() + lineHeight * (line + 0.4), middle},
                         Qt::AlignHCenter, text);
    }
    paintSeries(painter, plot.series, x, y, theme, progress);
    painter.setPen(QPen(theme.text, 1));
    // A little aside, or the axis would hide a narrow peak at the very start.
    const QPointF aside(-1.5, 0);
    painter.drawLine(QLineF(area.topLeft() + aside, area.bottomLeft() + aside));
    painter.drawLine(QLineF(area.bottomLeft() + aside, area.bottomRight()));
    paintGuides(painter, plot.guides, theme, geometry);
}

} // namespace contactscope
