#include "ui/render/series_chart.h"

#include "ui/render/trace.h"

#include <QAreaSeries>
#include <QChart>
#include <QGraphicsLayout>
#include <QGraphicsScene>
#include <QLineSeries>
#include <QValueAxis>

#include <array>
#include <numbers>

namespace contactscope {
namespace {

/// A bare chart whose coordinates are those of the drawing. Its own titles, legend and axis labels
/// are not used: they take users' text as HTML, cut labels short and fail on log axes.
class BareChart {
public:
    BareChart(const Scale& x, const Scale& y) : m_area(QPointF(x.from, y.to), QPointF(x.to, y.from))
    {
        // A little room around the axes, so that a curve along their edge keeps its full width.
        m_area.adjust(-2, -2, 2, 2);
        m_scene.setItemIndexMethod(QGraphicsScene::NoIndex);
        m_scene.addItem(m_chart);
        m_chart->legend()->hide();
        m_chart->setBackgroundVisible(false);
        m_chart->setMargins({});
        m_chart->layout()->setContentsMargins(0, 0, 0, 0);
        m_x->setRange(m_area.left(), m_area.right());
        m_y->setRange(-m_area.bottom(), -m_area.top());
        for (const auto& [axis, side] : {std::pair{m_x, Qt::AlignBottom}, {m_y, Qt::AlignLeft}}) {
            axis->setVisible(false);
            m_chart->addAxis(axis, side);
        }
    }

    void addLine(const Polyline& points, const QPen& pen)
    {
        QLineSeries* const line = lineOf(points, nullptr);
        add(line);
        line->setPen(pen);
    }

    void addArea(const Polyline& upper, const Polyline& lower, const QColor& fill, const QPen& edge)
    {
        auto* const area = new QAreaSeries;
        area->setUpperSeries(lineOf(upper, area));
        area->setLowerSeries(lineOf(lower, area));
        add(area);
        area->setBrush(fill);
        area->setPen(edge);
    }

    void paint(QPainter& painter)
    {
        const QRectF own({}, m_area.size());
        m_chart->setMinimumSize(1, 1);
        m_chart->resize(own.size());
        m_chart->layout()->activate();
        m_chart->setPlotArea(own);
        m_chart->layout()->activate();
        painter.setBrush(Qt::NoBrush); // A dashed series is filled with whatever brush it finds.
        m_scene.render(&painter, m_area, own, Qt::IgnoreAspectRatio);
    }

private:
    static QLineSeries* lineOf(Polyline points, QObject* owner)
    {
        for (QPointF& point : points) {
            point.setY(-point.y());
        }
        auto* const line = new QLineSeries(owner);
        line->replace(points);
        return line;
    }

    void add(QAbstractSeries* series)
    {
        m_chart->addSeries(series);
        series->attachAxis(m_x);
        series->attachAxis(m_y);
    }

    QRectF m_area;
    QGraphicsScene m_scene;
    QChart* m_chart = new QChart;
    QValueAxis* m_x = new QValueAxis;
    QValueAxis* m_y = new QValueAxis;
};

} // namespace

QPolygonF markerShape(std::size_t look, QPointF centre, double scale)
{
    struct Shape {
        int corners;
        double turn;
        double radius;
    };
    static constexpr std::array<Shape, 6> shapes{
        {{12, 0, 3}, {4, 0.5, 3.8}, {3, 0, 4.2}, {4, 0, 3.9}, {3, 0.5, 4.2}, {5, 0, 3.6}}};
    const Shape shape = shapes.at(look % shapes.size());
    QPolygonF polygon;
    for (int corner = 0; corner < shape.corners; ++corner) {
        const double angle = 2 * std::numbers::pi * (corner + shape.turn) / shape.corners;
        polygon << centre + scale * shape.radius * QPointF(std::sin(angle), -std::cos(angle));
    }
    return polygon;
}

QColor fillColour(const Series& series, const Theme& theme)
{
    QColor fill = theme.colour(series.look);
    fill.setAlphaF(series.style == SeriesStyle::Band ? 0.3F : 1.0F);
    return fill;
}

void paintSeries(QPainter& painter, const std::vector<Series>& allSeries, const Scale& x,
                 const Scale& y, const Theme& theme)
{
    BareChart chart(x, y);
    std::vector<const Series*> marked;
    for (const Series& series : allSeries) {
        if (series.hidden) {
            continue;
        }
        if (series.style == SeriesStyle::Bars || series.style == SeriesStyle::FilledSteps) {
            if (const Polyline outline = traceOutline(series, x, y); !outline.empty()) {
                // The edge keeps a peak visible that is narrower than a pixel.
                const QPen edge = series.style == SeriesStyle::Bars
                                      ? QPen(Qt::NoPen)
                                      : QPen(theme.colour(series.look), 0.6);
                const double base =
                    series.style == SeriesStyle::Bars ? outline.front().y() : y.from;
                chart.addArea(outline, {{outline.front().x(), base}, {outline.back().x(), base}},
                              fillColour(series, theme), edge);
            }
        } else if (series.style == SeriesStyle::Band) {
            const auto upper = traceCurve(series, series.yHigh, x, y);
            const auto lower = traceCurve(series, series.y, x, y);
            if (!upper.empty() && !lower.empty()) {
                chart.addArea(upper.front(), lower.front(), fillColour(series, theme), Qt::NoPen);
            }
        } else {
            if (series.style != SeriesStyle::Points) {
                for (const Polyline& line : traceCurve(series, series.y, x, y)) {
                    chart.addLine(line, theme.pen(series.look));
                }
            }
            if (series.style == SeriesStyle::Points || series.style == SeriesStyle::LinePoints
                || series.x.count == 1) {
                marked.push_back(&series);
            }
        }
    }
    chart.paint(painter);
    // A scatter series makes a scene item of every marker, and cuts those on the edge in half.
    painter.setPen(Qt::NoPen);
    for (const Series* series : marked) {
        painter.setBrush(theme.colour(series->look));
        for (const QPointF point : traceMarkers(*series, x, y)) {
            painter.drawPolygon(markerShape(series->look, point));
        }
    }
}

} // namespace contactscope
