#include "ui/render/colour_scale.h"
#include "ui/render/lettering.h"
#include "ui/render/picture_painter.h"

#include <QPaintEngine>

namespace contactscope {
namespace {

constexpr double longestBandLabel = 90;

void paintCells(QPainter& painter, QRectF area, const HeatMap& map, const ColourScale& colours,
                const Theme& theme)
{
    const int side = static_cast<int>(map.names.size());
    QImage image(side, side, QImage::Format_RGB32);
    for (int cell = 0; cell < side * side; ++cell) {
        const double value = (*map.cells)[cell];
        image.setPixel(cell % side, cell / side,
                       colours.shows(value) ? colours.colourOf(value) : theme.background.rgb());
    }
    const QSize pixels = painter.deviceTransform().mapRect(area).size().toSize();
    const bool raster = painter.paintEngine()->type() == QPaintEngine::Raster;
    // Viewers blur an image with one pixel for each cell, so it is enlarged beforehand. Where it
    // must shrink, it is averaged, or single cells would vanish.
    const int enlarged = side * (1200 / side + 1);
    const QSize size = raster ? pixels : QSize(enlarged, enlarged);
    painter.drawImage(area, image.scaled(size, Qt::IgnoreAspectRatio,
                                         size.width() < side ? Qt::SmoothTransformation
                                                             : Qt::FastTransformation));
}

} // namespace

void paintContent(QPainter& painter, QRectF frame, const HeatMap& map, const Theme& theme,
                  FigureGeometry& geometry, const Progress& /*progress*/)
{
    const ColourScale colours(map.scale, *map.cells);
    const auto count = static_cast<double>(map.names.size());
    double labelWidth = 0;
    for (const Band& band : map.bands) {
        labelWidth = std::max(labelWidth, std::min(textWidth(band.name) + 1, longestBandLabel));
    }
    const double left = lineHeight + labelWidth + 6;
    const double roughSide = std::min(frame.height() - 2 * lineHeight, frame.width() - left - 70);
    const bool upright =
        std::ranges::adjacent_find(map.bands,
                                   [&](const Band& a, const Band& b) {
                                       return (b.to - a.from) / count * roughSide
                                              < textWidth(a.name) + textWidth(b.name) + 10;
                                   })
        != map.bands.end();
    const double below =
        lineHeight + 4 + (upright ? labelWidth : std::min(labelWidth * 9, lineHeight));
    const double right = 10 + colours.barWidth(std::max(roughSide * 0.8, 40.0));
    const double side = std::max(
        20.0, std::min(frame.height() - below - lineHeight / 2, frame.width() - left - right));
    const QRectF area =
        geometry.content = {frame.left() + left + (frame.width() - left - right - side) / 2,
                            frame.top() + lineHeight / 2, side, side};
    geometry.x = {{0, count}, false, area.left(), area.right()};
    geometry.y = {{0, count}, false, area.top(), area.bottom()};
    paintCells(painter, area, map, colours, theme);

    // Offsets along the side, up to which a label has been placed.
    double rowsTaken = -lineHeight;
    double columnsTaken = -longestBandLabel;
    for (const Band& band : map.bands) {
        const double from = band.from / count * side;
        const double middle = (band.from + band.to) / 2 / count * side;
        painter.setPen(QPen(theme.muted, 0.5));
        painter.drawLine(QLineF(area.left(), area.top() + from, area.right(), area.top() + from));
        painter.drawLine(QLineF(area.left() + from, area.top(), area.left() + from, area.bottom()));
        painter.setPen(theme.text);
        if (middle - figureFontUnits / 2.0 >= rowsTaken) {
            drawLabel(painter, {area.left() - 4, area.top() + middle}, Qt::AlignRight, band.name,
                      labelWidth);
            rowsTaken = middle + figureFontUnits / 2.0;
        }
        const double half =
            upright ? figureFontUnits / 2.0 : std::min(textWidth(band.name), labelWidth) / 2 + 2;
        if (middle - half >= columnsTaken) {
            if (upright) {
                drawUprightLabel(painter, {area.left() + middle, area.bottom() + 4}, Qt::AlignRight,
                                 band.name, labelWidth);
            } else {
                drawLabel(painter, {area.left() + middle, area.bottom() + 2 + lineHeight / 2},
                          Qt::AlignHCenter, band.name, labelWidth);
            }
            columnsTaken = middle + half;
        }
    }
    painter.setPen(QPen(theme.text, 1));
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(area);
    drawLabel(painter, {area.center().x(), area.bottom() + below - lineHeight / 2},
              Qt::AlignHCenter, map.columnLabel, frame.width());
    drawUprightLabel(painter, {area.left() - left + lineHeight * 0.4, area.center().y()},
                     Qt::AlignHCenter, map.rowLabel, frame.height());
    colours.paintBar(painter, area.topRight() + QPointF(10, 0), side, theme);
}

} // namespace contactscope
