#include "ui/widgets/fact_strip.h"

#include "ui/widgets/plain_text.h"

#include <QPainter>

#include <ranges>

namespace contactscope {

FactStrip::FactStrip()
{
    setObjectName("facts");
    QSizePolicy policy(QSizePolicy::Preferred, QSizePolicy::Preferred);
    policy.setHeightForWidth(true);
    setSizePolicy(policy);
}

void FactStrip::setEntries(std::vector<Entry> entries)
{
    m_entries = std::move(entries);
    m_textWidths.clear();
    const QFontMetrics values(valueFont());
    QStringList spoken;
    for (const Entry& entry : m_entries) {
        m_textWidths.push_back(std::max(fontMetrics().horizontalAdvance(entry.label),
                                        values.horizontalAdvance(entry.value)));
        spoken << entry.label + ": " + entry.value;
    }
    setAccessibleName(spoken.join("; "));
    if (heightForWidth(width()) != height()) {
        updateGeometry();
    }
    update();
}

QFont FactStrip::valueFont() const
{
    QFont bold = font();
    bold.setBold(true);
    return bold;
}

std::vector<QRect> FactStrip::placesAt(int width) const
{
    const QFontMetrics values(valueFont());
    std::vector<QRect> places;
    QPoint next;
    for (const int needed : m_textWidths) {
        // In coarse steps, so that neighbours stay put while a value changes.
        const QSize size((needed / 16 + 2) * 16, 2 * values.height() + 6);
        if (next.x() > 0 && next.x() + needed > width) {
            next = {0, next.y() + size.height()};
        }
        places.emplace_back(next, size);
        next.rx() += size.width();
    }
    return places;
}

int FactStrip::heightForWidth(int width) const
{
    return m_entries.empty() ? 0 : placesAt(width).back().bottom() + 1;
}

void FactStrip::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    const Theme theme = themeOf(*this);
    const std::vector<QRect> places = placesAt(width());
    for (const auto& [entry, cell] : std::views::zip(m_entries, places)) {
        const QRect place = cell.adjusted(0, 2, 0, -3);
        painter.setOpacity(entry.outdated ? 0.35 : 1);
        painter.setFont(font());
        painter.setPen(theme.muted);
        painter.drawText(place, Qt::AlignTop | Qt::TextSingleLine, entry.label);
        painter.setFont(valueFont());
        painter.setPen(theme.text);
        painter.drawText(place, Qt::AlignBottom | Qt::TextSingleLine, entry.value);
    }
}

} // namespace contactscope
