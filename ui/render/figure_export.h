#pragma once

#include "core/base/params.h"
#include "core/report/report.h"

#include <QByteArray>
#include <QImage>

#include <functional>
#include <vector>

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

[[nodiscard]] const FigureOptions& figureOptions();

[[nodiscard]] bool isFigureFormat(const std::string& extension);

/// One figure, or several as lettered panels. These run on the GUI thread, and throw UsageError
/// if the size leaves no room for the panels or the image would be too large.
[[nodiscard]] QImage renderImage(const std::vector<Figure>& figures, const ParamValues& options);

/// The same picture, as large as fits in `box`.
[[nodiscard]] QImage renderPreview(const std::vector<Figure>& figures, const ParamValues& options,
                                   QSize box);

/// Draws now, as "png", "svg" or "pdf". The returned function gives the file's bytes on any thread,
/// because compressing a PNG is slow.
[[nodiscard]] std::function<std::string()> renderFile(const std::vector<Figure>& figures,
                                                      const ParamValues& options,
                                                      const std::string& extension);

} // namespace contactscope
