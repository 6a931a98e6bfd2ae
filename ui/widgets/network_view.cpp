#include "ui/widgets/network_view.h"

#include "ui/widgets/plain_text.h"

#include <QMenu>
#include <QMouseEvent>

namespace contactscope {

NetworkView::NetworkView(JobMonitor& jobs) : FigureView(jobs) {}

Figure NetworkView::arranged() const
{
    Figure shown = FigureView::arranged();
    std::get<NetworkDrawing>(shown.content).places = m_moved;
    return shown;
}

void NetworkView::redraw()
{
    if (m_layout != drawing().places) {
        m_moved = m_layout = drawing().places;
        m_held.reset();
    }

    FigureView::redraw();
}

void NetworkView::paintOverlay(QPainter& painter)
{
    const Texts& labels = *drawing().people.columns.front().texts;
    for (PersonId person = 0; !markedPerson().empty() && person < labels.size(); ++person) {
        if (labels[person] == markedPerson()) {
            painter.setPen(QPen(palette().highlight(), 2.5));
            painter.setBrush(Qt::NoBrush);
            painter.drawEllipse(placeOf(person), 12, 12);
        }
    }
}

void NetworkView::extendMenu(QMenu& menu)
{
    menu.addAction(tr("&Reset the view"), this, [this] {
        m_moved = m_layout;
        resetView();
    });
}

QPointF NetworkView::placeOf(PersonId person) const
{
    const Point place = (*m_moved)[person];
    return {m_places.x.position(place.x), m_places.y.position(place.y)};
}

std::optional<PersonId> NetworkView::personAt(QPointF place) const
{
    std::optional<PersonId> nearest;
    double least = m_places.content.contains(place) ? 81 : 0;
    for (PersonId person = 0; person < m_moved->size(); ++person) {
        const QPointF offset = placeOf(person) - place;
        if (const double square = QPointF::dotProduct(offset, offset); square < least) {
            least = square;
            nearest = person;
        }
    }
    return nearest;
}

void NetworkView::mousePressEvent(QMouseEvent* event)
{
    m_lastMouse = event->position();
    m_held = event->button() == Qt::LeftButton ? personAt(m_lastMouse) : std::nullopt;
    m_dragged = false;
}

void NetworkView::mouseMoveEvent(QMouseEvent* event)
{
    const QPointF place = event->position();
    if (!event->buttons().testFlag(Qt::LeftButton)) {
        QStringList lines;
        if (const auto person = personAt(place)) {
            for (const Column& column : drawing().people.columns) {
                lines << toQString(column.label + ": "
                                   + (column.numbers
                                          ? describeValue((*column.numbers)[*person], column.unit)
                                          : column.shown(*person)));
            }
        }
        showReadOut(event->globalPosition().toPoint(), lines);
        return;
    }
    m_dragged |= (place - m_lastMouse).manhattanLength() > 3;
    if (m_dragged && m_held) {
        std::vector<Point> places = *m_moved;
        places[*m_held] = {m_places.x.value(place.x()), m_places.y.value(place.y())};
        m_moved = share(std::move(places));
        redraw();
    } else if (m_dragged) {
        moveView(place, 1, place - std::exchange(m_lastMouse, place));
    }
}

void NetworkView::mouseReleaseEvent(QMouseEvent* event)
{
    if (const auto person = std::exchange(m_held, std::nullopt); person && !m_dragged) {
        Q_EMIT personClicked(toQString((*drawing().people.columns.front().texts)[*person]),
                             event->modifiers().testFlag(Qt::ShiftModifier));
    }
}

void NetworkView::mouseDoubleClickEvent(QMouseEvent* /*event*/)
{
    resetView();
}

void NetworkView::wheelEvent(QWheelEvent* event)
{
    if (edits().zoom > 1 || event->angleDelta().y() > 0) {
        moveView(event->position(), std::pow(1.3, event->angleDelta().y() / 120.0));
    } else {
        event->ignore();
    }
}

void NetworkView::keyPressEvent(QKeyEvent* event)
{
    const QPointF middle = m_places.content.center();
    constexpr double step = 60;
    switch (event->key()) {
    case Qt::Key_Plus:
    case Qt::Key_Equal:
        moveView(middle, 1.5);
        break;
    case Qt::Key_Minus:
        moveView(middle, 1 / 1.5);
        break;
    case Qt::Key_Left:
        moveView(middle, 1, {step, 0});
        break;
    case Qt::Key_Right:
        moveView(middle, 1, {-step, 0});
        break;
    case Qt::Key_Up:
        moveView(middle, 1, {0, step});
        break;
    case Qt::Key_Down:
        moveView(middle, 1, {0, -step});
        break;
    case Qt::Key_0:
    case Qt::Key_Home:
        resetView();
        break;
    default:
        FigureView::keyPressEvent(event);
    }
}

void NetworkView::moveView(QPointF fixed, double factor, QPointF shift)
{
    if (m_places.content.isEmpty()) {
        return;
    }
    const double zoom = std::clamp(edits().zoom * factor, 1.0, 500.0);
    factor = zoom / edits().zoom;
    const auto moved = [&](Scale& scale, double at, double by, double middle) {
        scale.from = at + (scale.from - at) * factor + by;
        scale.to = at + (scale.to - at) * factor + by;
        return std::clamp(scale.value(middle), 0.0, 1.0);
    };
    changeEdits(
        [&](FigureEdits& own) {
            own.zoom = zoom;
            own.centreX = moved(m_places.x, fixed.x(), shift.x(), m_places.content.center().x());
            own.centreY = moved(m_places.y, fixed.y(), shift.y(), m_places.content.center().y());
        },
        true);
}

void NetworkView::resetView()
{
    changeEdits(
        [](FigureEdits& own) {
            own.zoom = 1;
            own.centreX = own.centreY = 0.5;
        },
        true);
    redraw();
}

} // namespace contactscope
