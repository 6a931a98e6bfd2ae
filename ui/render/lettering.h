#pragma once

#include <QPainter>
#include <QStringList>

#include <string>

#include "ui/render/scale.h"

/// Plain text in the figure font. Nothing in it is ever taken as markup.
namespace contactscope {

inline constexpr double lineHeight = 16;

[[nodiscard]] double textWidth(const std::string& text);
[[nodiscard]] double widestLabel(const Ticks& ticks);

/// Breaks at blanks, and within a word only if it is wider than a line.
[[nodiscard]] QStringList wrapText(const std::string& text, double width, bool bold = false);

/// One line, centred on the anchor's height, that starts, ends or has its middle there.
/// Past `room` it is shortened with an ellipsis.
void drawLabel(QPainter& painter, QPointF anchor, Qt::AlignmentFlag alignment,
               const std::string& text, double room = 1e6);

/// The same, reading upwards.
void drawUprightLabel(QPainter& painter, QPointF anchor, Qt::AlignmentFlag alignment,
                      const std::string& text, double room = 1e6);

} // namespace contactscope
