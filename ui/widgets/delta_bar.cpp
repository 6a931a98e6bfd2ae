#include "ui/widgets/delta_bar.h"

#include "core/analyses/common.h"
#include "core/base/input_error.h"
#include "core/contacts/delta_grid.h"
#include "ui/widgets/plain_text.h"

#include <QComboBox>
#include <QHBoxLayout>
#include <QLineEdit>
#include <QPainter>
#include <QSlider>
#include <QStyle>

namespace contactscope {
namespace {

constexpr int sliderSteps = 1000;
constexpr std::array namedDeltas{"min", "avg", "max"};

} // namespace

DeltaBar::DeltaBar(Workspace& workspace)
    : m_workspace(workspace), m_slider(new QSlider(Qt::Horizontal)), m_box(new QLineEdit),
      m_direction(new QComboBox)
{
    m_slider->setObjectName("deltaSlider");
    m_slider->setAccessibleName(tr("Longest wait δ"));
    m_slider->setToolTip(toolTipOf(toQString(deltaParam().help)));
    m_slider->setRange(0, sliderSteps);
    m_slider->setSingleStep(10);
    m_slider->setPageStep(100);
    setFocusProxy(m_slider);
    m_box->setObjectName("deltaBox");
    m_box->setAccessibleName(tr("δ as text"));
    m_box->setToolTip(m_slider->toolTip());
    m_box->setFixedWidth(90);
    m_direction->setObjectName("direction");
    m_direction->addItems({"mutual", "one-way"});
    m_direction->setToolTip(
        toolTipOf(tr("Mutual: a contact can carry something both ways.\n"
                     "One-way: only from the first person listed to the second.")));
    auto* const directionLabel = new QLabel(tr("&Contacts:"));
    directionLabel->setBuddy(m_direction);

    auto* const row = new QHBoxLayout(this);
    row->setContentsMargins(10, 6, 10, 14);
    row->addWidget(headingLabel("δ", 1.3));
    row->addWidget(m_slider, 1);
    row->addWidget(m_box);
    row->addSpacing(16);
    row->addWidget(directionLabel);
    row->addWidget(m_direction);

    connect(m_slider, &QSlider::actionTriggered, this, [this](int action) {
        if (action == QSlider::SliderSingleStepAdd || action == QSlider::SliderSingleStepSub) {
            stepBy(action == QSlider::SliderSingleStepAdd ? 1 : -1);
        } else if (const NetworkPtr network = m_workspace.leadingNetwork()) {
            m_workspace.setDelta(draggedDelta(m_scale.value(m_slider->sliderPosition()), *network));
        }
    });
    connect(m_box, &QLineEdit::editingFinished, this, &DeltaBar::takeTypedDelta);
    connect(m_direction, &QComboBox::activated, this, [this] {
        const Direction direction = directionNamed(m_direction->currentText().toStdString());
        m_workspace.change([&](ViewSettings& settings) { settings.direction = direction; });
    });
    connect(&workspace, &Workspace::changed, this, &DeltaBar::showSettings);
    showSettings();
}

std::string DeltaBar::draggedDelta(double seconds, const ContactNetwork& network)
{
    for (const char* name : namedDeltas) {
        if (std::abs(std::log(seconds / toSeconds(resolveDelta(name, network)))) < 0.025) {
            return name;
        }
    }
    return spellDuration(roundDuration(seconds));
}

int DeltaBar::positionOf(Duration delta) const
{
    return qRound(
        m_scale.position(std::clamp(toSeconds(delta), m_scale.range.low, m_scale.range.high)));
}

/// A key press always moves to another value, even where the round values lie far apart.
void DeltaBar::stepBy(int direction)
{
    const NetworkPtr network = m_workspace.leadingNetwork();
    for (int at = m_slider->sliderPosition(); network && at >= 0 && at <= sliderSteps;
         at += direction) {
        if (const std::string next = draggedDelta(m_scale.value(at), *network);
            next != m_workspace.settings().delta) {
            m_workspace.setDelta(next);
            return;
        }
    }
}

void DeltaBar::takeTypedDelta()
{
    if (!m_box->isModified()) {
        return;
    }
    const std::string text = m_box->text().trimmed().toLower().toStdString();
    try {
        deltaParam().check(text);
        m_workspace.setDelta(text);
        Q_EMIT m_workspace.problem({});
    } catch (const UsageError& error) {
        Q_EMIT m_workspace.problem(error.what());
    }
    showSettings();
}

void DeltaBar::showSettings()
{
    const NetworkPtr network = m_workspace.leadingNetwork();
    const ViewSettings& settings = m_workspace.settings();
    setEnabled(network != nullptr);
    m_direction->setCurrentText(toQString(nameOf(settings.direction)));
    if (!network) {
        m_box->clear();
        return;
    }
    const double least = network->gaps().least > Duration{0} ? toSeconds(network->gaps().least) : 1;
    const Range range{least, std::max(toSeconds(sweepEnd(*network)), 10 * least)};
    m_scale = {range, true, 0, sliderSteps};
    const Duration delta = resolveDelta(settings.delta, *network);
    if (!m_slider->isSliderDown()) {
        m_slider->setValue(positionOf(delta));
    }
    // Each dataset has a δ_avg of its own, so a comparison shows the name.
    if (parseDuration(settings.delta)) {
        m_box->setText(toQString(spellDuration(delta)));
    } else {
        m_box->setText(
            toQString(m_workspace.ticked().size() > 1 ? settings.delta : describe(delta)));
    }
    update();
}

void DeltaBar::paintEvent(QPaintEvent* /*event*/)
{
    const NetworkPtr network = m_workspace.leadingNetwork();
    if (!network) {
        return;
    }
    QPainter painter(this);
    QFont small = font();
    small.setPointSizeF(small.pointSizeF() * 0.85);
    painter.setFont(small);
    painter.setPen(themeOf(*this).muted);
    const int handle = style()->pixelMetric(QStyle::PM_SliderLength, nullptr, m_slider);
    int freeFrom = 0;
    for (const char* name : namedDeltas) {
        const Duration delta = resolveDelta(name, *network);
        const int x = m_slider->x() + handle / 2
                      + positionOf(delta) * (m_slider->width() - handle) / sliderSteps;
        const int top = m_slider->geometry().bottom();
        const int half = painter.fontMetrics().horizontalAdvance(name) / 2;
        const int left = std::max(x - half, freeFrom);
        painter.drawLine(x, top, x, top + 4);
        painter.drawText(left, top + 4 + painter.fontMetrics().ascent(), name);
        freeFrom = left + 2 * half + 6;
    }
}

} // namespace contactscope
