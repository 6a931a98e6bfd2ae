#include "ui/appearance.h"

#include "ui/render/theme.h"

#include <QApplication>
#include <QIcon>
#include <QPainter>
#include <QPalette>
#include <QProxyStyle>
#include <QSettings>
#include <QStyleOption>

namespace contactscope {
namespace {

/// A click on a slider's groove goes straight to that place.
class WindowStyle : public QProxyStyle {
public:
    WindowStyle() : QProxyStyle("Fusion") {}

    /// Fusion's own frame is darker than the window, and so cannot be seen in the dark theme.
    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override
    {
        QProxyStyle::drawPrimitive(element, option, painter, widget);
        if (element == PE_IndicatorCheckBox && darkThemeIsOn()) {
            painter->save();
            painter->setPen(Theme::dark().muted);
            painter->setBrush(Qt::NoBrush);
            painter->drawRect(option->rect.adjusted(0, 0, -1, -1));
            painter->restore();
        }
    }

    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* result) const override
    {
        return hint == SH_Slider_AbsoluteSetButtons
                   ? int{Qt::LeftButton}
                   : QProxyStyle::styleHint(hint, option, widget, result);
    }
};

void applyPalette(bool dark)
{
    const Theme theme = dark ? Theme::dark() : Theme::light();
    const QColor window = dark ? QColor(0x2b2f34) : QColor(0xf3f4f6);
    QPalette palette(dark ? QColor(0x3a3f46) : QColor(0xeceef1), window);
    palette.setColor(QPalette::Base, theme.background);
    palette.setColor(QPalette::AlternateBase, window);
    palette.setColor(QPalette::Highlight, QColor(0x0072b2));
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::PlaceholderText, dark ? QColor(0xa0a5ac) : QColor(0x6a6f76));
    palette.setColor(QPalette::Link, theme.colour(0));
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
        palette.setColor(role, theme.text);
        palette.setColor(QPalette::Disabled, role, QColor(0x8c9096));
    }
    QApplication::setPalette(palette);
}

} // namespace

void setUpApplication()
{

    QApplication::setOrganizationName("contactscope");
    QApplication::setApplicationName("contactscope");
    QApplication::setApplicationDisplayName("Contactscope");
    QApplication::setApplicationVersion(CONTACTSCOPE_VERSION);
    QApplication::setDesktopFileName("org.contactscope.Contactscope");
    QApplication::setWindowIcon(QIcon(":/resources/contactscope.svg"));
    const bool desktopIsDark = darkThemeIsOn();
    QApplication::setStyle(new WindowStyle);
    applyPalette(QSettings().value("darkTheme", desktopIsDark).toBool());
}

bool darkThemeIsOn()
{
    return QApplication::palette().color(QPalette::Base).lightness() < 128;
}

void setDarkTheme(bool dark)
{
    QSettings().setValue("darkTheme", dark);
    applyPalette(dark);
}

} // namespace contactscope
