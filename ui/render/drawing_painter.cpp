#include "ui/render/colour_scale.h"
#include "ui/render/lettering.h"
#include "ui/render/picture_painter.h"
#include "ui/render/saved_state.h"
#include "ui/render/series_chart.h"

#include <QPaintEngine>

#include "ui/render/clipping.h"
#include <array>

namespace contactscope {
namespace {

void paintEdges(QPainter& painter, const QRectF& area, const NetworkDrawing& drawing,
                const std::vector<QPointF>& points, const Theme& theme, const Progress& progress)
{
    // One call for each width is far quicker than one for each edge.
    constexpr std::size_t levels = 16;
    std::array<QList<QLineF>, levels + 1> byWidth;
    std::size_t count = 0;
    const auto add = [&](QLineF line, double width) {
        if (cutTo(area, line)) {
            byWidth.at(static_cast<std::size_t>(std::lround(std::min(width, 1.0) * levels)))
                << line;
            ++count;
        }
    };
    for (std::size_t e = 0; e < drawing.edges->size(); ++e) {
        const QLineF line(points[(*drawing.edges)[e].source], points[(*drawing.edges)[e].target]);
        if (drawing.targetWidths) {
            add({line.p1(), line.center()}, (*drawing.widths)[e]);
            add({line.center(), line.p2()}, (*drawing.targetWidths)[e]);
        } else {
            add(line, (*drawing.widths)[e]);
        }
    }
    // Wide pens are a hundred times slower than hairlines, so a crowd shows weight as darkness.
    const bool crowded = count > 2000;
    const bool raster = painter.paintEngine()->type() == QPaintEngine::Raster;
    const double pixelsPerUnit = raster ? painter.deviceTransform().m11() : 3;
    const double faintness = std::min(1.0, std::pow(2500.0 / static_cast<double>(count + 1), 0.6)
                                               * pixelsPerUnit * area.height() / 500);
    for (std::size_t level = 0; level <= levels; ++level) {
        const double share = static_cast<double>(level) / levels;
        QColor colour = theme.muted;
        colour.setAlphaF(static_cast<float>(
            crowded ? std::max(0.02, faintness * (0.1 + 0.6 * share)) : 0.25 + 0.35 * share));
        const double hairline = raster ? 0 : 0.3;
        painter.setPen(QPen(
            colour, crowded ? hairline : 0.35 + 3.4 * share * std::min(1.0, area.height() / 400),
            Qt::SolidLine, Qt::FlatCap));
        constexpr qsizetype linesAtOnce = 2000;
        for (qsizetype first = 0; first < byWidth.at(level).size(); first += linesAtOnce) {
            progress.checkpoint();
            painter.drawLines(byWidth.at(level).mid(first, linesAtOnce));
        }
    }
}

void paintMarkers(QPainter& painter, const NetworkDrawing& drawing,
                  const std::vector<QPointF>& points, const std::vector<PersonId>& visible,
                  double radius, const auto& colourOf)
{
    for (const PersonId person : visible) {
        // SVG opens a new group for every brush that is set.
        if (const QColor colour = colourOf(person); painter.brush() != colour) {
            painter.setBrush(colour);
        }
        const double own = drawing.sizes
                               ? radius * std::max(0.35, 2 * std::sqrt((*drawing.sizes)[person]))
                               : radius;
        if (own < 1.2) {
            painter.drawRect(QRectF(points[person] - QPointF(own, own), QSizeF(2 * own, 2 * own)));
        } else {
            const std::uint32_t group = drawing.groups ? (*drawing.groups)[person] : 0;
            painter.drawPolygon(
                markerShape(group == Attribute::unknown ? 0 : group, points[person], own / 3));
        }
    }
}

/// One pixel for each person of a crowd, which is far quicker than a shape.
void paintPixels(QPainter& painter, const QRectF& area, const std::vector<QPointF>& points,
                 const std::vector<PersonId>& visible, const auto& colourOf)
{
    const double scale = painter.deviceTransform().m11();
    QImage pixels((area.size() * scale).toSize() + QSize(2, 2),
                  QImage::Format_ARGB32_Premultiplied);
    pixels.fill(Qt::transparent);
    for (const PersonId person : visible) {
        pixels.setPixel(((points[person] - area.topLeft()) * scale).toPoint(),
                        colourOf(person).rgb());
    }
    painter.drawImage(QRectF(area.topLeft(), QSizeF(pixels.size()) / scale), pixels);
}

void paintRoute(QPainter& painter, const QRectF& area, const NetworkDrawing& drawing,
                const std::vector<QPointF>& points, double radius, const Theme& theme)
{
    const QColor colour = theme.colour(3);
    for (const auto [from, to] : drawing.route) {
        QLineF line(points[from], points[to]);
        line.setLength(std::max(1.0, line.length() - radius));
        QLineF wing(line.p2(), line.p1());
        wing.setLength(9);
        QPolygonF head{line.p2()};
        for (const double turn : {22.0, -44.0}) {
            wing.setAngle(wing.angle() + turn);
            head << wing.p2();
        }
        if (cutTo(area, line)) {
            painter.setPen(QPen(colour, 2, Qt::SolidLine, Qt::FlatCap));
            painter.drawLine(line);
        }
        if (area.contains(head.boundingRect())) {
            painter.setPen(Qt::NoPen);
            painter.setBrush(colour);
            painter.drawPolygon(head);
        }
    }
}

/// Names those on the route and the marked, and everyone once there is room, where they fit.
void paintNames(QPainter& painter, const QRectF& area, const NetworkDrawing& drawing,
                const std::vector<QPointF>& points, const std::vector<PersonId>& visible,
                double radius, const Theme& theme)
{
    std::vector<PersonId> named =
        drawing.marked.size() <= 2 && drawing.shades ? drawing.marked : std::vector<PersonId>{};
    for (const Pair step : drawing.route) {
        named.push_back(step.target);
    }
    if (drawing.names == NameLabels::All
        || static_cast<double>(visible.size()) < area.width() * area.height() / 6000) {
        named.append_range(visible);
    }
    // No more could fit.
    named.resize(drawing.names == NameLabels::None ? 0 : std::min<std::size_t>(named.size(), 3000));
    std::vector<QRectF> taken;
    for (const PersonId person : named) {
        const std::string& label = (*drawing.people.columns.front().texts)[person];
        QRectF place(points[person] + QPointF(radius + 3, -lineHeight / 2),
                     QSizeF(std::min(textWidth(label) + 1, 140.0), lineHeight));
        if (place.right() > area.right()) {
            place.moveRight(points[person].x() - radius - 3);
        }
        if (area.contains(points[person]) && std::ranges::none_of(taken, [&](const QRectF& other) {
                return other.intersects(place);
            })) {
            QColor backing = theme.background;
            backing.setAlpha(190);
            painter.fillRect(place.adjusted(-1, 1, 1, -1), backing);
            painter.setPen(theme.text);
            drawLabel(painter, {place.left(), place.center().y()}, Qt::AlignLeft, label,
                      place.width());
            taken.push_back(place);
        }
    }
}

} // namespace

void paintContent(QPainter& painter, QRectF frame, const NetworkDrawing& drawing,
                  const Theme& theme, FigureGeometry& geometry, const Progress& progress)
{
    std::optional<ColourScale> shades;
    if (drawing.shades) {
        shades.emplace(drawing.shadeScale, *drawing.shades, theme);
        const double height = std::min(frame.height() - lineHeight, 260.0);
        frame.setRight(frame.right() - shades->barWidth(height) - 8);
        shades->paintBar(painter, {frame.right() + 8, frame.center().y() - height / 2}, height,
                         theme);
    }
    const QRectF area = geometry.content = frame;
    // Stretched a little to the frame's shape, which a force layout bears well.
    const double side = std::min(area.width(), area.height());
    const QSizeF reach =
        (area.size().boundedTo(QSizeF(1.4 * side, 1.4 * side)) - QSizeF(20, 20)) * drawing.zoom;
    const QPointF origin =
        area.center()
        - QPointF(drawing.centre.x * reach.width(), drawing.centre.y * reach.height());
    geometry.x = {{0, 1}, false, origin.x(), origin.x() + reach.width()};
    geometry.y = {{0, 1}, false, origin.y(), origin.y() + reach.height()};
    std::vector<QPointF> points;
    points.reserve(drawing.places->size());
    for (const Point place : *drawing.places) {
        points.emplace_back(geometry.x.position(place.x), geometry.y.position(place.y));
    }
    const double radius = std::clamp(
        0.13 * side * drawing.zoom / std::sqrt(static_cast<double>(points.size())), 0.7, 6.0);
    std::vector<PersonId> visible = indices(points.size());
    std::erase_if(visible, [&](PersonId person) { return !area.contains(points[person]); });

    const auto state = savedState(painter);
    painter.setClipRect(
        area.adjusted(-8, -8, 8, 8)); // With a clip, Qt draws long lines many times faster.
    paintEdges(painter, area, drawing, points, theme, progress);
    const auto colourOf = [&, plain = theme.colour(0),
                           unshaded = theme.grid.darker(115)](PersonId person) {
        if (shades) {
            const double shade = (*drawing.shades)[person];
            return shades->shows(shade) ? QColor(shades->colourOf(shade)) : unshaded;
        }
        if (!drawing.groups) {
            return plain;
        }
        const std::uint32_t group = (*drawing.groups)[person];
        return group == Attribute::unknown ? theme.muted : theme.colour(group);
    };
    if (visible.size() > 50'000 && !drawing.sizes
        && painter.paintEngine()->type() == QPaintEngine::Raster
        && radius * painter.deviceTransform().m11() < 1) {
        paintPixels(painter, area, points, visible, colourOf);
    } else {
        painter.setPen(radius > 3 ? QPen(theme.background, 0.7) : QPen(Qt::NoPen));
        paintMarkers(painter, drawing, points, visible, radius, colourOf);
    }
    painter.setBrush(Qt::NoBrush);
    const bool few = drawing.marked.size() < 10;
    painter.setPen(QPen(theme.text, few ? 1.5 : std::min(1.2, radius / 4)));
    for (const PersonId person : drawing.marked) {
        if (area.contains(points[person]) && (few || radius >= 1.2)) {
            const double ring = std::max(1.55 * radius, few ? 5.0 : 0.0);
            painter.drawEllipse(points[person], ring, ring);
        }
    }
    paintRoute(painter, area, drawing, points, radius, theme);
    paintNames(painter, area, drawing, points, visible, radius, theme);
}

} // namespace contactscope
