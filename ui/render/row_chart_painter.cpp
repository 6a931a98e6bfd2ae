#include "ui/render/axis_painter.h"
#include "ui/render/picture_painter.h"

namespace contactscope {
namespace {

constexpr double tallestRow = 44;

Range rangeOf(const RowChart& chart)
{
    const bool isTime = chart.x.role == AxisRole::Time;
    Range all = chart.x.range.value_or(isTime ? emptyRange : Range{0, 0});
    for (const RowMark& mark : *chart.marks) {
        all = unionOf(all, {mark.from, mark.to});
    }
    for (const Guide& guide : chart.guides) {
        all = unionOf(all, {guide.value, guide.value});
    }
    return chart.x.withFixedEnds(rangeAround(all, chart.x, !isTime));
}

/// `place` is as tall as a bar.
void paintMark(QPainter& painter, const RowMark& mark, QRectF place, double rowHeight,
               const Theme& theme)
{
    const QColor colour = theme.colour(mark.paletteIndex);
    const double middle = place.center().y();
    switch (mark.style) {
    case MarkStyle::Bar:
        place.setWidth(std::max(place.width(), 1.2)); // A brief encounter must still show.
        painter.fillRect(place, colour);
        break;
    case MarkStyle::Box:
        painter.fillRect(place, theme.background);
        painter.setPen(QPen(colour, std::min(1.0, rowHeight / 8)));
        painter.setBrush(QColor(colour.red(), colour.green(), colour.blue(), 80));
        painter.drawRect(place);
        break;
    case MarkStyle::Whisker:
        painter.setPen(QPen(theme.text, 1));
        painter.drawLine(QLineF(place.left(), middle, place.right(), middle));
        break;
    case MarkStyle::Tick:
        painter.setPen(QPen(theme.text, 2, Qt::SolidLine, Qt::FlatCap));
        painter.drawLine(place.topLeft(), place.bottomLeft());
        break;
    case MarkStyle::Link:
        painter.setPen(QPen(theme.muted, std::min(1.0, 0.3 + rowHeight / 12)));
        painter.drawLine(QLineF(
            place.left(), middle, place.left(),
            middle
                + rowHeight
                      * (static_cast<double>(mark.otherRow) - static_cast<double>(mark.row))));
        break;
    case MarkStyle::Dot:
        painter.setPen(QPen(theme.text, 1));
        painter.setBrush(theme.background);
        painter.drawEllipse(QPointF(place.left(), middle), 2.6, 2.6);
        break;
    }
}

} // namespace

void paintContent(QPainter& painter, QRectF frame, const RowChart& chart, const Theme& theme,
                  FigureGeometry& geometry, const Progress& progress)
{
    double nameWidth = 0;
    for (const std::string& name : chart.names) {
        nameWidth = std::max(nameWidth, std::min(textWidth(name) + 1, 0.4 * frame.width()));
    }
    const auto rows = static_cast<double>(chart.names.size());
    const double top = frame.top() + (chart.guides.empty() ? 2 : lineHeight);
    const double rowHeight = std::min(tallestRow, (frame.bottom() - bottomAxisHeight - top) / rows);
    frame.setBottom(top + rows * rowHeight + bottomAxisHeight);
    const QRectF area = geometry.content = {frame.left() + nameWidth + 8, top,
                                            frame.width() - nameWidth - 16, rows * rowHeight};
    const Scale& x = geometry.x = {rangeOf(chart), false, area.left(), area.right()};
    const Scale& y = geometry.y = {{0, rows}, false, area.top(), area.bottom()};

    // In low rows the names shrink, down to 60%. Beyond that, only every nth is shown.
    const double shrunk = std::clamp(rowHeight / figureFontUnits, 0.6, 1.0);
    const auto every =
        static_cast<std::size_t>(std::ceil(shrunk * figureFontUnits / rowHeight - 1e-9));
    for (std::size_t row = 0; row < chart.names.size(); row += every) {
        const double middle = y.position(static_cast<double>(row) + 0.5);
        painter.setPen(QPen(theme.grid, 1));
        painter.drawLine(QLineF(area.left(), middle, area.right(), middle));
        painter.save();
        painter.setPen(theme.text);
        painter.translate(area.left() - 6, middle);
        painter.scale(shrunk, shrunk);
        drawLabel(painter, {}, Qt::AlignRight, chart.names[row], nameWidth / shrunk);
        painter.restore();
    }
    Pacer pacer(progress, chart.marks->size());
    QRectF last;
    for (const RowMark& mark : *chart.marks) {
        const double middle = y.position(static_cast<double>(mark.row) + 0.5);
        if (mark.to < x.range.low || mark.from > x.range.high) {
            continue;
        }
        const QRectF place(
            QPointF(x.position(std::max(mark.from, x.range.low)), middle - 0.34 * rowHeight),
            QPointF(x.position(std::min(mark.to, x.range.high)), middle + 0.34 * rowHeight));
        // Of thousands of encounters, most would only cover the one before.
        if (mark.style != MarkStyle::Bar || place.top() != last.top()
            || place.right() > last.right() + 0.2) {
            paintMark(painter, mark, last = place, rowHeight, theme);
        }
        pacer.advance();
    }
    paintBottomAxis(painter, frame, chart.x, theme, geometry);
    painter.drawLine(area.bottomLeft(), area.bottomRight());
    FigureGeometry withHeadroom = geometry;
    withHeadroom.content.setTop(frame.top());
    paintGuides(painter, chart.guides, theme, withHeadroom);
}

} // namespace contactscope
