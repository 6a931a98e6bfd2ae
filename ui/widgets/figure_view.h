#pragma once

#include "core/report/report.h"
#include "ui/jobs/job_runner.h"
#include "ui/render/figure_painter.h"

#include <QPixmap>
#include <QWidget>

#include <optional>

class QMenu;

namespace contactscope {

/// What all figures on screen share: a cached picture, a menu, and a faded look while out of date.
/// All but small plots are drawn off the GUI thread, and the last picture stands in meanwhile.
class FigureView : public QWidget {
    Q_OBJECT

public:
    explicit FigureView(JobMonitor& jobs);

    /// A view for this kind of figure.
    [[nodiscard]] static FigureView* makeFor(const Figure& figure, JobMonitor& jobs);

    /// The figure lives in the report. Zoom and the like carry over from the last one.
    void setFigure(const ReportPtr& report, const Figure& figure);
    [[nodiscard]] const Figure& figure() const { return *m_figure; }
    /// As the user has zoomed and arranged it. This is what gets drawn and exported.
    [[nodiscard]] virtual Figure arranged() const { return figure(); }
    [[nodiscard]] virtual Figure forExport() const { return arranged(); }
    /// Where the last painting put things.
    [[nodiscard]] const FigureGeometry& places() const { return m_places; }

    void setFaded(bool faded);
    /// Whether the picture on screen is that of the current figure.
    [[nodiscard]] bool showsLatest() const { return m_askedSize.isValid() && !m_renderer.busy(); }
    /// The shared δ in seconds, for figures that have it as an axis.
    virtual void setDeltaCursor(std::optional<double> /*seconds*/) {}

Q_SIGNALS:
    void exportAsked();
    void deltaDragged(double seconds);
    void timeSelected(double fromSeconds, double untilSeconds);

protected:
    void paintEvent(QPaintEvent* event) override;
    void changeEvent(QEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

    /// Call when arranged() has changed.
    virtual void redraw();

    /// Drawn over the picture at every repaint, so it must be cheap.
    virtual void paintOverlay(QPainter& /*painter*/) {}
    virtual void extendMenu(QMenu& /*menu*/) {}
    void showReadOut(QPoint globalPlace, const QStringList& lines);

    FigureGeometry m_places; // NOLINT(*-non-private-*)

private:
    void renderPicture();

    std::shared_ptr<const Figure> m_figure;
    QImage m_picture;
    /// In pixels. Invalid once the picture is out of date.
    QSize m_askedSize;
    std::size_t m_changes = 0;
    /// Shown in place of the picture.
    QString m_failure;
    JobRunner m_renderer;
    JobRunner m_copier;
    bool m_faded = false;
};

} // namespace contactscope
