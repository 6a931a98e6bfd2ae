#include "ui/render/lettering.h"

#include "core/base/text.h"
#include "ui/render/theme.h"

#include <QFontMetricsF>
#include <QTextLayout>

namespace contactscope {

double textWidth(const std::string& text)
{
    return QFontMetricsF(figureFont()).horizontalAdvance(toQString(printable(text)));
}

double widestLabel(const Ticks& ticks)
{
    double widest = 0;
    for (const Tick& tick : ticks.marks) {
        widest = std::max(widest, textWidth(tick.label));
    }
    return widest;
}

QStringList wrapText(const std::string& text, double width, bool bold)
{
    const QString plain = toQString(printable(text));
    // A short setting such as "δ = 5 min" stays on one line.
    QStringList settings = plain.split(" · ");
    for (QString& setting : settings) {
        if (settings.size() > 1 && setting.size() <= 20) {
            setting.replace(' ', QChar::Nbsp);
        }
    }
    QTextLayout layout(settings.join("\u00a0· "), figureFont(bold));
    QTextOption option;
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    layout.setTextOption(option);
    QStringList lines;
    layout.beginLayout();
    for (QTextLine line; !plain.isEmpty() && (line = layout.createLine()).isValid();) {
        line.setLineWidth(width);
        lines << plain.mid(line.textStart(), line.textLength()).trimmed();
    }
    layout.endLayout();
    return lines;
}

void drawLabel(QPainter& painter, QPointF anchor, Qt::AlignmentFlag alignment,
               const std::string& text, double room)
{
    QString shown = toQString(printable(text));
    if (alignment != Qt::AlignLeft || room < 1e6) {
        const QFontMetricsF metrics(painter.font());
        double width = metrics.horizontalAdvance(shown);
        if (width > room) {
            shown = metrics.elidedText(shown, Qt::ElideRight, room);
            width = metrics.horizontalAdvance(shown);
        }
        anchor.rx() -=
            alignment == Qt::AlignLeft ? 0 : width / (alignment == Qt::AlignRight ? 1 : 2);
    }
    painter.drawText(anchor + QPointF(0, 0.36 * figureFontUnits), shown);
}

void drawUprightLabel(QPainter& painter, QPointF anchor, Qt::AlignmentFlag alignment,
                      const std::string& text, double room)
{
    painter.save();
    painter.translate(anchor);
    painter.rotate(-90);
    drawLabel(painter, {}, alignment, text, room);
    painter.restore();
}

} // namespace contactscope
