#pragma once

#include "core/settings/params.h"

namespace contactscope {

/// The size and look of an exported figure.
struct FigureOptions {
    ParamSpec width{.key = "width",
                    .label = "Width (mm)",
                    .help = "The figure's width in millimetres: 85 for one column, 180 for two",
                    .kind = ParamKind::Real,
                    .initial = "180",
                    .least = 50,
                    .most = 600};
    ParamSpec height{.key = "height",
                     .label = "Height (mm)",
                     .help =
                         "The figure's height in millimetres. By default it follows from the width",
                     .kind = ParamKind::Real,
                     .least = 30,
                     .most = 1200};
    ParamSpec dpi{.key = "dpi",
                  .label = "Dots per inch",
                  .help = "The resolution of a PNG",
                  .kind = ParamKind::Integer,
                  .initial = "300",
                  .least = 50,
                  .most = 1200};
    ParamSpec fontSize{.key = "font-size",
                       .label = "Font size (pt)",
                       .help = "The size of all text in print",
                       .kind = ParamKind::Real,
                       .initial = "8",
                       .least = 4,
                       .most = 24};
    ParamSpec transparent{.key = "transparent",
                          .label = "Transparent background",
                          .help = "Leave out the white background",
                          .kind = ParamKind::Flag,
                          .initial = "false"};

    [[nodiscard]] ParamSpecs all() const { return {width, height, dpi, fontSize, transparent}; }
};

inline const FigureOptions& figureOptions()
{
    static const FigureOptions options;
    return options;
}

} // namespace contactscope
