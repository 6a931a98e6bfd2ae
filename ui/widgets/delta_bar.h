#pragma once

#include "ui/render/scale.h"
#include "ui/workspace.h"

#include <QWidget>

class QComboBox;
class QLineEdit;
class QSlider;

namespace contactscope {

/// The δ of all pages, as a logarithmic slider and a box, and the direction switch.
class DeltaBar : public QWidget {
    Q_OBJECT

public:
    explicit DeltaBar(Workspace& workspace);

    /// A δ dragged to, as round text: min, avg or max if it is near one of them.
    [[nodiscard]] static std::string draggedDelta(double seconds, const ContactNetwork& network);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void showSettings();
    void stepBy(int direction);
    void takeTypedDelta();
    [[nodiscard]] int positionOf(Duration delta) const;

    Workspace& m_workspace;
    QSlider* m_slider;
    QLineEdit* m_box;
    QComboBox* m_direction;
    Scale m_scale;
};

} // namespace contactscope
