#pragma once

#include "ui/jobs/job_runner.h"
#include "ui/widgets/figure_view.h"

namespace contactscope {

/// A network to pan, zoom, read off and rearrange.
class NetworkView : public FigureView {
    Q_OBJECT

public:
    explicit NetworkView(JobMonitor& jobs);

    [[nodiscard]] Figure arranged() const override;

protected:
    void redraw() override;
    void paintOverlay(QPainter& painter) override;

    void extendMenu(QMenu& menu) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    [[nodiscard]] const NetworkDrawing& drawing() const
    {
        return std::get<NetworkDrawing>(figure().content);
    }
    [[nodiscard]] QPointF placeOf(PersonId person) const;
    [[nodiscard]] std::optional<PersonId> personAt(QPointF place) const;
    /// Keeps the point under `fixed` in place while zooming, then moves everything by `shift`.
    void moveView(QPointF fixed, double factor, QPointF shift = {});
    void resetView();

    /// The layout that the arrangement belongs to, and that layout with people moved.
    SharedList<Point> m_layout;
    SharedList<Point> m_moved;

    std::optional<PersonId> m_held;
    QPointF m_lastMouse;
    bool m_dragged = false;
};

} // namespace contactscope
