#pragma once

#include "core/base/text.h"
#include "ui/render/theme.h"

#include <QLabel>
#include <QPushButton>

/// Qt guesses whether a text is HTML. These keep users' text as text.
namespace contactscope {

/// For text that changes with every frame. A QLabel would lay it out six times to find a width
/// that it likes, and this one takes the width that it is given.
class ChangingLabel : public QLabel {
public:
    using QLabel::QLabel;

    [[nodiscard]] QSize sizeHint() const override { return minimumSizeHint(); }
    [[nodiscard]] QSize minimumSizeHint() const override
    {
        return {minimumWidth(), fontMetrics().height()};
    }
};

template <typename Label = QLabel>
[[nodiscard]] QLabel* plainLabel(const QString& text = {}, const char* name = "")
{
    auto* const label = new Label(text);
    label->setObjectName(name);
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    return label;
}

/// Rich text, which also makes a long tooltip wrap.
[[nodiscard]] inline QString toolTipOf(const QString& text)
{
    return "<qt>" + text.toHtmlEscaped().replace('\n', "<br>") + "</qt>";
}

/// For buttons and menus, where & would mark a shortcut.
[[nodiscard]] inline QString menuTextOf(QString text)
{
    return text.replace('&', "&&");
}

template <typename OnClick>
[[nodiscard]] QPushButton* makeButton(const QString& text, const char* name, const OnClick& onClick)
{
    auto* const button = new QPushButton(text);
    button->setObjectName(name);
    button->setAutoDefault(false);
    QObject::connect(button, &QPushButton::clicked, button, onClick);
    return button;
}

[[nodiscard]] inline QLabel* headingLabel(const QString& text, double scale = 1)
{
    QLabel* const label = plainLabel(text);
    QFont font = label->font();
    font.setBold(true);
    font.setPointSizeF(font.pointSizeF() * scale);
    label->setFont(font);
    return label;
}

[[nodiscard]] inline Theme themeOf(const QWidget& widget)
{
    return widget.palette().color(QPalette::Base).lightness() < 128 ? Theme::dark()
                                                                    : Theme::light();
}

} // namespace contactscope
