#include "ui/render/series_chart.h"

#include "ui/render/series_outline.h"

#include <QAreaSeries>
#include <QChart>
#include <QCoreApplication>
#include <QGraphicsLayout>
#include <QGraphicsScene>
#include <QLineSeries>
#include <QPicture>
#include <QThread>
#include <QValueAxis>

#include <QScopeGuard>
#include <array>
#include <future>
#include <numbers>

namespace contactscope {
namespace {

/// A series as it is drawn: a line, or with `lower` the area down to that.
struct Stroke {
    Polyline upper;
    QPen pen;
    Polyline lower{};
    QColor fill{};
};

/// A bare chart whose coordinates are those of the drawing. Its own titles, legend and axis labels
/// are not used: they take users' text as HTML, cut labels short and fail on log axes.
class BareChart {
public:
    /// There is one, on the GUI thread, since making it takes longer than drawing a small chart.
    static BareChart& instance()
    {
        // Never destroyed, since a scene cannot be once the application has gone.
        static auto* const chart = new BareChart;
        return *chart;
    }

    BareChart()
    {
        m_scene.setItemIndexMethod(QGraphicsScene::NoIndex);
        m_scene.addItem(m_chart);
        m_chart->legend()->hide();
        m_chart->setBackgroundVisible(false);
        m_chart->setMargins({});
        m_chart->layout()->setContentsMargins(0, 0, 0, 0);
        m_chart->setMinimumSize(1, 1);
        for (const auto& [axis, side] : {std::pair{m_x, Qt::AlignBottom}, {m_y, Qt::AlignLeft}}) {
            axis->setVisible(false);
            m_chart->addAxis(axis, side);
        }
    }

    void paint(QPainter& painter, const std::vector<Stroke>& strokes, const Scale& x,
               const Scale& y)
    {
        // A little room around the axes, so that a curve along their edge keeps its full width.
        const QRectF area =
            QRectF(QPointF(x.from, y.to), QPointF(x.to, y.from)).adjusted(-2, -2, 2, 2);
        const QRectF own({}, area.size());
        m_x->setRange(area.left(), area.right());
        m_y->setRange(-area.bottom(), -area.top());
        m_chart->resize(own.size());
        m_chart->setPlotArea(own);
        m_chart->layout()->activate();
        const auto clear = qScopeGuard([this] { m_chart->removeAllSeries(); });
        for (const Stroke& stroke : strokes) {
            add(stroke);
        }
        m_chart->layout()->activate();
        m_scene.render(&painter, area, own, Qt::IgnoreAspectRatio);
    }

private:
    void add(const Stroke& stroke)
    {
        if (stroke.lower.empty()) {
            QLineSeries* const line = lineOf(stroke.upper, nullptr);
            attach(line);
            line->setPen(stroke.pen);
            return;
        }
        auto* const area = new QAreaSeries;
        area->setUpperSeries(lineOf(stroke.upper, area));
        area->setLowerSeries(lineOf(stroke.lower, area));
        attach(area);
        area->setBrush(stroke.fill);
        area->setPen(stroke.pen);
    }

    static QLineSeries* lineOf(Polyline points, QObject* owner)
    {
        for (QPointF& point : points) {
            point.setY(-point.y());
        }
        auto* const line = new QLineSeries(owner);
        line->replace(points);
        return line;
    }

    void attach(QAbstractSeries* series)
    {
        m_chart->addSeries(series);
        series->attachAxis(m_x);
        series->attachAxis(m_y);
    }

    QGraphicsScene m_scene;
    QChart* m_chart = new QChart;
    QValueAxis* m_x = new QValueAxis;
    QValueAxis* m_y = new QValueAxis;
};

QPicture recordOnGuiThread(std::vector<Stroke> strokes, const Scale& x, const Scale& y,
                           const Progress& progress)
{
    // The task owns all that it reads, because a cancelled caller does not wait for it.
    const auto task =
        std::make_shared<std::packaged_task<std::string()>>([strokes = std::move(strokes), x, y] {
            QPicture record;
            QPainter painter(&record);
            painter.setRenderHint(QPainter::Antialiasing);
            BareChart::instance().paint(painter, strokes, x, y);
            painter.end();
            // As bytes, since a QPicture holds a QObject that belongs to this thread.
            return std::string(record.data(), record.size());
        });
    std::future<std::string> record = task->get_future();
    if (QThread::currentThread() == QCoreApplication::instance()->thread()) {
        (*task)();
    } else {
        QMetaObject::invokeMethod(
            QCoreApplication::instance(), [task] { (*task)(); }, Qt::QueuedConnection);
    }
    while (record.wait_for(std::chrono::milliseconds(5)) != std::future_status::ready) {
        progress.checkpoint();
    }
    const std::string bytes = record.get();
    QPicture picture;
    picture.setData(bytes.data(), static_cast<uint>(bytes.size()));
    return picture;
}

} // namespace

QPolygonF markerShape(std::size_t paletteIndex, QPointF centre, double scale)
{
    struct Shape {
        int corners;
        double turn;
        double radius;
    };
    static constexpr std::array<Shape, 6> shapes{
        {{12, 0, 3}, {4, 0.5, 3.8}, {3, 0, 4.2}, {4, 0, 3.9}, {3, 0.5, 4.2}, {5, 0, 3.6}}};
    const Shape shape = shapes.at(paletteIndex % shapes.size());
    QPolygonF polygon;
    for (int corner = 0; corner < shape.corners; ++corner) {
        const double angle = 2 * std::numbers::pi * (corner + shape.turn) / shape.corners;
        polygon << centre + scale * shape.radius * QPointF(std::sin(angle), -std::cos(angle));
    }
    return polygon;
}

QColor fillColour(const Series& series, const Theme& theme)
{
    QColor fill = theme.colour(series.paletteIndex);
    fill.setAlphaF(series.style == SeriesStyle::Band ? 0.3F : 1.0F);
    return fill;
}

void paintSeries(QPainter& painter, const std::vector<Series>& allSeries, const Scale& x,
                 const Scale& y, const Theme& theme, const Progress& progress)
{
    std::vector<Stroke> strokes;
    std::vector<const Series*> marked;
    for (const Series& series : allSeries) {
        if (series.hidden) {
            continue;
        }
        if (series.style == SeriesStyle::Bars || series.style == SeriesStyle::FilledSteps) {
            if (const Polyline outline = outlineOf(series, x, y); !outline.empty()) {
                // The edge keeps a peak visible that is narrower than a pixel.
                const QPen edge = series.style == SeriesStyle::Bars
                                      ? QPen(Qt::NoPen)
                                      : QPen(theme.colour(series.paletteIndex), 0.6);
                const double base =
                    series.style == SeriesStyle::Bars ? outline.front().y() : y.from;
                strokes.push_back({outline,
                                   edge,
                                   {{outline.front().x(), base}, {outline.back().x(), base}},
                                   fillColour(series, theme)});
            }
        } else if (series.style == SeriesStyle::Band) {
            const auto upper = curveOf(series, series.yHigh, x, y);
            const auto lower = curveOf(series, series.y, x, y);
            if (!upper.empty() && !lower.empty()) {
                strokes.push_back(
                    {upper.front(), Qt::NoPen, lower.front(), fillColour(series, theme)});
            }
        } else {
            if (series.style != SeriesStyle::Points) {
                for (const Polyline& line : curveOf(series, series.y, x, y)) {
                    strokes.push_back({line, theme.pen(series.paletteIndex)});
                }
            }
            if (series.style == SeriesStyle::Points || series.style == SeriesStyle::LinePoints
                || series.x.count == 1) {
                marked.push_back(&series);
            }
        }
    }
    const QPicture record = recordOnGuiThread(std::move(strokes), x, y, progress);
    painter.save();
    // Qt scales a record by the device's resolution, which must have no say here.
    painter.scale(static_cast<double>(record.logicalDpiX()) / painter.device()->logicalDpiX(),
                  static_cast<double>(record.logicalDpiY()) / painter.device()->logicalDpiY());
    painter.setBrush(Qt::NoBrush); // A dashed series is filled with whatever brush it finds.
    painter.drawPicture(0, 0, record);
    painter.restore();

    // A scatter series makes a scene item of every marker, and cuts those on the edge in half.
    painter.setPen(Qt::NoPen);
    for (const Series* series : marked) {
        painter.setBrush(theme.colour(series->paletteIndex));
        for (const QPointF point : markerPlacesOf(*series, x, y)) {
            painter.drawPolygon(markerShape(series->paletteIndex, point));
        }
    }
}

} // namespace contactscope
