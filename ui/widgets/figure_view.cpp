#include "ui/widgets/figure_view.h"

#include "ui/render/figure_export.h"
#include "ui/widgets/picture_views.h"
#include "ui/widgets/plain_text.h"
#include "ui/widgets/plot_view.h"

#include <QClipboard>
#include <QContextMenuEvent>
#include <QGuiApplication>
#include <QMenu>
#include <QToolTip>

namespace contactscope {

FigureView::FigureView()
{
    setMinimumSize(280, 220);
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setAttribute(Qt::WA_OpaquePaintEvent);
}

FigureView* FigureView::makeFor(const Figure& figure, JobMonitor& jobs)
{
    if (std::holds_alternative<Plot>(figure.content)) {
        return new PlotView;
    }
    if (std::holds_alternative<HeatMap>(figure.content)) {
        return new HeatMapView;
    }
    return new NetworkView(jobs);
}

void FigureView::setFigure(const ReportPtr& report, const Figure& figure)
{
    if (m_figure.get() != &figure) {
        m_figure = {report, &figure};
        setAccessibleName(qs(figure.title));
        setAccessibleDescription(qs(figure.subtitle));
        redraw();
    }
}

void FigureView::setFaded(bool faded)
{
    if (std::exchange(m_faded, faded) != faded) {
        update();
    }
}

void FigureView::redraw()
{
    m_pictureIsCurrent = false;
    update();
}

void FigureView::paintPicture(QPainter& painter)
{
    const QSize pixels = size() * devicePixelRatioF();
    if (!m_pictureIsCurrent || m_picture.size() != pixels) {
        if (m_picture.size() != pixels) {
            m_picture = QPixmap(pixels);
            m_picture.setDevicePixelRatio(devicePixelRatioF());
        }
        m_picture.fill(themeOf(*this).background);
        QPainter onPicture(&m_picture);
        m_places = paintFigure(onPicture, rect(), arranged(), themeOf(*this));
        m_pictureIsCurrent = true;
    }
    painter.drawPixmap(0, 0, m_picture);
}

void FigureView::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    paintPicture(painter);
    painter.setRenderHint(QPainter::Antialiasing);
    paintOverlay(painter);
    if (m_faded) {
        QColor veil = themeOf(*this).background;
        veil.setAlpha(170);
        painter.fillRect(rect(), veil);
    }
    if (hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange)) {
        painter.setPen(QPen(palette().highlight(), 2));
        painter.setBrush(Qt::NoBrush);
        painter.drawRect(rect().adjusted(1, 1, -1, -1));
    }
}

void FigureView::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange && m_figure) {
        redraw();
    }
}

void FigureView::contextMenuEvent(QContextMenuEvent* event)
{
    auto* const menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(tr("&Copy picture"), this, [this] {
        QGuiApplication::clipboard()->setImage(renderImage({forExport()}, {{"width", "140"}}));
    });
    menu->addAction(tr("&Export…"), this, &FigureView::exportAsked);
    menu->addSeparator();
    extendMenu(*menu);
    menu->popup(event->globalPos());
}

void FigureView::showReadOut(QPoint globalPlace, const QStringList& lines)
{
    if (lines.empty()) {
        QToolTip::hideText();
    } else {
        QToolTip::showText(globalPlace, "<nobr>" + toolTipOf(lines.join('\n')) + "</nobr>", this);
    }
}

} // namespace contactscope
