#include "ui/render/plot_painter.h"

#include "ui/render/lettering.h"
#include "ui/render/series_chart.h"
#include "ui/render/series_outline.h"

#include <algorithm>

namespace contactscope {
namespace {

constexpr double tickLength = 4;

template <typename ExtentOf>
Range unionOver(const Plot& plot, const ExtentOf& extentOf)
{
    Range all{std::numeric_limits<double>::infinity(), -std::numeric_limits<double>::infinity()};
    for (const Series& series : plot.series) {
        if (!series.hidden) {
            const Range own = extentOf(series);
            all = {std::min(all.low, own.low), std::max(all.high, own.high)};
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
            data = {std::min(data.low, value), std::max(data.high, value)};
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
    return rangeAround(data, plot.y, true);
}

void paintGuides(QPainter& painter, const Plot& plot, const Theme& theme,
                 const FigureGeometry& geometry)
{
    const QRectF& area = geometry.content;
    std::vector<QRectF> labels;
    for (const Guide& guide : plot.guides) {
        const Scale& scale = guide.vertical ? geometry.x : geometry.y;
        if (!scale.accepts(guide.value) || guide.value < scale.range.low
            || guide.value > scale.range.high * (1 + 1e-9)) {
            continue;
        }
        const double at = scale.position(guide.value);
        painter.setPen(QPen(theme.muted, 1, Qt::DashLine));
        painter.drawLine(guide.vertical ? QLineF(at, area.top(), at, area.bottom())
                                        : QLineF(area.left(), at, area.right(), at));
        QRectF label(0, 0, textWidth(guide.label) + 8, lineHeight);
        if (guide.vertical) {
            label.moveTopLeft(
                {at + label.width() > area.right() ? at - label.width() : at, area.top()});
        } else {
            label.moveTopLeft({area.left() + 2, at - lineHeight});
        }
        while (std::ranges::any_of(labels,
                                   [&](const QRectF& other) { return other.intersects(label); })) {
            label.translate(0, lineHeight);
        }
        labels.push_back(label);
        drawLabel(painter, label.center(), Qt::AlignHCenter, guide.label);
    }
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
    x = {rangeFits ? *plot.x.range : fullRange(plot), plot.x.log};
    // The label of a level stands above it, which may be above the axes.
    const bool hasLevel = !std::ranges::all_of(plot.guides, &Guide::vertical);
    y = {yRangeOf(plot, x), plot.y.log, frame.bottom() - 2 * lineHeight - tickLength - 2,
         frame.top() + (hasLevel ? lineHeight - 2 : lineHeight / 2)};
    const Ticks yTicks = ticksFor(plot.y, y, [](const std::string&) { return 1.25 * lineHeight; });
    const QStringList yTitle = wrapText(yTicks.title, frame.height());
    x.from = frame.left() + lineHeight * static_cast<double>(yTitle.size()) + widestLabel(yTicks)
             + 2 * tickLength + 2;
    x.to = frame.right() - 8;
    const Ticks xTicks =
        ticksFor(plot.x, x, [](const std::string& label) { return textWidth(label) + 12; });
    const QRectF area = geometry.content = QRectF(QPointF(x.from, y.to), QPointF(x.to, y.from));

    for (const Tick& tick : yTicks.marks) {
        const double at = y.position(tick.value);
        painter.setPen(QPen(theme.grid, 1));
        painter.drawLine(QLineF(area.left(), at, area.right(), at));
        painter.setPen(QPen(theme.text, 1));
        painter.drawLine(QLineF(area.left() - tickLength - 1, at, area.left() - 1.5, at));
        drawLabel(painter, {area.left() - tickLength - 3, at}, Qt::AlignRight, tick.label);
    }
    painter.setPen(QPen(theme.text, 1));
    for (const Tick& tick : xTicks.marks) {
        const double at = x.position(tick.value);
        painter.drawLine(QLineF(at, area.bottom(), at, area.bottom() + tickLength));
        const double middle = std::min(at, frame.right() + 6 - textWidth(tick.label) / 2);
        drawLabel(painter, {middle, area.bottom() + tickLength + lineHeight / 2 + 1},
                  Qt::AlignHCenter, tick.label);
    }
    const double titleMiddle =
        std::min(area.center().x(),
                 std::max(frame.center().x(), frame.right() - textWidth(xTicks.title) / 2));
    drawLabel(painter, {titleMiddle, frame.bottom() - lineHeight / 2}, Qt::AlignHCenter,
              xTicks.title, frame.width());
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
    paintGuides(painter, plot, theme, geometry);
}

} // namespace contactscope
