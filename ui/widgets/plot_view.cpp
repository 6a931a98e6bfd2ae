#include "ui/widgets/plot_view.h"

#include "ui/render/plot_painter.h"
#include "ui/render/series_outline.h"
#include "ui/widgets/plain_text.h"

#include <QMenu>
#include <QMouseEvent>

namespace contactscope {
namespace {

constexpr double grabDistance = 7;

/// The point that the mouse means: the nearest, or on steps the highest within a pixel.
std::size_t pointAt(const Series& series, const Scale& scale, double x)
{
    const std::size_t after = series.x.countBelow(scale.value(x));
    std::size_t best = after > 0 ? after - 1 : 0;
    if (holdsValue(series)) {
        const std::size_t end = series.x.countBelow(scale.value(x + 1));
        for (std::size_t i = after; i < end; ++i) {
            best = series.y[i] > series.y[best] ? i : best;
        }
    } else if (after < series.x.count
               && scale.position(series.x[after]) - x < x - scale.position(series.x[best])) {
        best = after;
    }
    return best;
}

} // namespace

void PlotView::setDeltaCursor(std::optional<double> seconds)
{
    if (std::exchange(m_cursor, seconds) != seconds && plot().x.role == AxisRole::LongestWait) {
        update();
    }
}

std::optional<double> PlotView::cursorPlace() const
{
    const Scale& x = m_places.x;
    if (!m_cursor || plot().x.role != AxisRole::LongestWait || *m_cursor < x.range.low
        || *m_cursor > x.range.high) {
        return std::nullopt;
    }
    return x.position(*m_cursor);
}

double PlotView::withinAxes(double x) const
{
    return std::clamp(x, m_places.x.from, m_places.x.to);
}

void PlotView::paintOverlay(QPainter& painter)
{
    const QRectF& area = m_places.content;
    if (const auto x = cursorPlace()) {
        const QColor colour = themeOf(*this).text;
        painter.setPen(QPen(colour, 1.5));
        painter.drawLine(QLineF(*x, area.top(), *x, area.bottom()));
        painter.setBrush(colour);
        painter.drawPolygon(
            QPolygonF({{*x - 4, area.top() - 5}, {*x + 4, area.top() - 5}, {*x, area.top() + 1}}));
    }
    if (m_drag == Drag::Band) {
        QColor band = palette().highlight().color();
        band.setAlpha(70);
        painter.fillRect(
            QRectF(QPointF(m_dragFrom, area.top()), QPointF(m_dragTo, area.bottom())).normalized(),
            band);
    }
}

void PlotView::extendMenu(QMenu& menu)
{
    const auto addToggle = [&](const QString& text, bool byDefault,
                               std::optional<Answer> FigureEdits::* member) {
        const bool isLog =
            (edits().*member).value_or(byDefault ? Answer::Yes : Answer::No) == Answer::Yes;
        QAction* const action = menu.addAction(text, this, [=, this] {
            changeEdits([&](FigureEdits& own) {
                own.*member = isLog == byDefault ? std::optional{isLog ? Answer::No : Answer::Yes}
                                                 : std::nullopt;
            });
        });
        action->setCheckable(true);
        action->setChecked(isLog);
    };
    if (!plot().x.clock) {
        addToggle(tr("Logarithmic &x"), plot().x.log, &FigureEdits::xLog);
    }
    addToggle(tr("Logarithmic &y"), plot().y.log, &FigureEdits::yLog);
    if (plot().x.role == AxisRole::Time) {
        menu.addAction(tr("&Select the time shown"), this, [this] {
            Q_EMIT timeSelected(m_places.x.range.low, m_places.x.range.high);
        });
    }
    menu.addAction(tr("&Reset zoom"), this, &PlotView::resetZoom)->setEnabled(isZoomed());
}

QStringList PlotView::readOut(double x) const
{
    QStringList lines;
    std::string lastPlace;
    for (const Series& series : plot().series) {
        if (series.x.count == 0 || std::ranges::contains(edits().hiddenSeries, series.name)) {
            continue;
        }
        const std::size_t i = pointAt(series, m_places.x, x);
        if (series.style == SeriesStyle::Bars
            && std::abs(series.x[i] - m_places.x.value(x)) > series.extent.value_or(1) / 2) {
            continue;
        }
        if (const std::string place = describeOn(plot().x, series.x[i]);
            std::exchange(lastPlace, place) != place) {
            lines << toQString(plot().x.label + ": " + place);
        }
        const std::string upper =
            series.yHigh.count > 0 ? " to " + describeOn(plot().y, series.yHigh[i]) : "";
        lines << toQString((series.name.empty() ? plot().y.label : series.name) + ": "
                           + describeOn(plot().y, series.y[i]) + upper);
    }
    return lines;
}

void PlotView::mousePressEvent(QMouseEvent* event)
{
    if (event->button() != Qt::LeftButton) {
        return;
    }
    for (const auto& [name, place] : m_places.legend) {
        if (place.contains(event->position())) {
            changeEdits([clicked = name](FigureEdits& own) {
                if (std::erase(own.hiddenSeries, clicked) == 0) {
                    own.hiddenSeries.push_back(clicked);
                }
            });
            return;
        }
    }
    if (m_places.content.adjusted(-grabDistance, -grabDistance, grabDistance, 0)
            .contains(event->position())) {
        m_dragFrom = m_dragTo = withinAxes(event->position().x());
        m_drag = std::abs(cursorPlace().value_or(-100) - m_dragFrom) < grabDistance ? Drag::Cursor
                                                                                    : Drag::Band;
    }
}

void PlotView::mouseMoveEvent(QMouseEvent* event)
{
    const double x = event->position().x();
    m_dragTo = withinAxes(x);
    if (m_drag == Drag::Cursor) {
        Q_EMIT deltaDragged(m_places.x.value(m_dragTo));
    } else if (m_drag == Drag::Band) {
        update();
    } else {
        const bool inside = m_places.content.contains(event->position());
        setCursor(inside && std::abs(cursorPlace().value_or(-100) - x) < grabDistance
                      ? Qt::SizeHorCursor
                      : Qt::ArrowCursor);
        showReadOut(event->globalPosition().toPoint(), inside ? readOut(x) : QStringList{});
    }
}

void PlotView::mouseReleaseEvent(QMouseEvent* event)
{
    m_dragTo = withinAxes(event->position().x());
    if (std::exchange(m_drag, Drag::None) == Drag::Band) {
        const auto [left, right] = std::minmax(m_dragFrom, m_dragTo);
        if (right - left > 4 && event->modifiers().testFlag(Qt::ShiftModifier)
            && plot().x.role == AxisRole::Time) {
            Q_EMIT timeSelected(m_places.x.value(left), m_places.x.value(right));
        } else if (right - left > 4) {
            zoomTo(left, right);
        }
        update();
    }
}

void PlotView::mouseDoubleClickEvent(QMouseEvent* event)
{
    if (m_places.content.contains(event->position())) {
        resetZoom();
    } else {
        mousePressEvent(event);
    }
}

void PlotView::wheelEvent(QWheelEvent* event)
{
    if (m_places.content.contains(event->position())
        && (isZoomed() || event->angleDelta().y() > 0)) {
        zoomAround(event->position().x(), std::pow(0.7, event->angleDelta().y() / 120.0));
    } else {
        event->ignore();
    }
}

void PlotView::keyPressEvent(QKeyEvent* event)
{
    const QRectF& area = m_places.content;
    const double shift = area.width() / (event->key() == Qt::Key_Left ? -5 : 5);
    switch (event->key()) {
    case Qt::Key_Plus:
    case Qt::Key_Equal:
        zoomAround(area.center().x(), 0.5);
        break;
    case Qt::Key_Minus:
        zoomAround(area.center().x(), 2);
        break;
    case Qt::Key_Left:
    case Qt::Key_Right:
        zoomTo(area.left() + shift, area.right() + shift);
        break;
    case Qt::Key_0:
    case Qt::Key_Home:
        resetZoom();
        break;
    default:
        FigureView::keyPressEvent(event);
    }
}

void PlotView::zoomAround(double x, double factor)
{
    zoomTo(x + (m_places.x.from - x) * factor, x + (m_places.x.to - x) * factor);
}

void PlotView::zoomTo(double left, double right)
{
    if (m_places.content.isEmpty()) {
        return;
    }
    Scale& scale = m_places.x;
    const Range full = fullRange(std::get<Plot>(arranged().content));
    const double first = scale.position(full.low);
    const double last = scale.position(full.high);
    if (right - left >= last - first) {
        resetZoom();
        return;
    }
    const double shift = std::max(0.0, first - left) - std::max(0.0, right - last);
    const Range next{scale.value(left + shift), scale.value(right + shift)};
    // Any closer, and doubles could no longer tell the ticks apart.
    if (next.high - next.low > std::max(1e-9 * std::abs(next.high), 1e-9)) {
        scale.range = next;
        changeEdits(
            [&](FigureEdits& own) {
                own.xFrom = {next.low};
                own.xTo = {next.high};
            },
            true);
    }
}

void PlotView::resetZoom()
{
    changeEdits([](FigureEdits& own) { own.xFrom = own.xTo = std::nullopt; }, true);
}

} // namespace contactscope
