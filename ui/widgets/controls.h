#pragma once

#include <QComboBox>
#include <QScrollArea>
#include <QToolButton>

/// Qt's own widgets, set up as several pages and dialogs need them.
namespace contactscope {

/// Has no frame, and scrolls only if the content does not fit.
[[nodiscard]] inline QScrollArea* makeScroller(QWidget* content)
{
    auto* const scroller = new QScrollArea;
    scroller->setWidget(content);
    scroller->setWidgetResizable(true);
    scroller->setFrameShape(QFrame::NoFrame);
    return scroller;
}

/// A scroller of fixed width that moves only up and down.
[[nodiscard]] inline QScrollArea* makeSidePane(QWidget* content, int width)
{
    QScrollArea* const pane = makeScroller(content);
    pane->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    pane->setFixedWidth(width);
    return pane;
}

/// An empty box that shows `placeholder` until a preset is chosen.
[[nodiscard]] inline QComboBox* makePresetBox(const QString& accessibleName,
                                              const QString& placeholder)
{
    auto* const box = new QComboBox;
    box->setObjectName("preset");
    box->setAccessibleName(accessibleName);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setPlaceholderText(placeholder);
    return box;
}

[[nodiscard]] inline QToolButton* makeCloseButton(const QString& accessibleName)
{
    auto* const button = new QToolButton;
    button->setText("✕");
    button->setAutoRaise(true);
    button->setAccessibleName(accessibleName);
    return button;
}

} // namespace contactscope
