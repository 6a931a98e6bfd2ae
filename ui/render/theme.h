#pragma once

#include <QColor>
#include <QFont>
#include <QPen>
#include <QString>

#include <string_view>

namespace contactscope {

struct Theme {
    QColor background;
    QColor text;
    QColor muted;
    QColor grid;

    [[nodiscard]] static Theme light();
    [[nodiscard]] static Theme dark();

    /// Okabe and Ito's colours, which people with any common colour blindness can tell apart.
    [[nodiscard]] QColor colour(std::size_t paletteIndex) const;
    /// With dashes of its own, for print in grey.
    [[nodiscard]] QPen pen(std::size_t paletteIndex) const;
};

/// Figures are laid out in units of which the font has this many. An export scales the whole
/// drawing, so the screen has no say in it.
inline constexpr int figureFontUnits = 12;

[[nodiscard]] QFont figureFont(bool bold = false);

[[nodiscard]] inline QString toQString(std::string_view text)
{
    return QString::fromUtf8(text.data(), std::ssize(text));
}

} // namespace contactscope
