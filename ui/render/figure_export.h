#pragma once

#include "core/report/report.h"
#include "core/settings/figure_options.h"

#include <QByteArray>
#include <QImage>

#include <functional>
#include <vector>

namespace contactscope {

[[nodiscard]] bool isFigureFormat(const std::string& extension);

/// One figure, or several as lettered panels. These throw UsageError if the size leaves no room
/// for the panels or the image would be too large.
[[nodiscard]] QImage renderImage(const std::vector<Figure>& figures, const FigureOptions& options,
                                 const Progress& progress = {});

/// The same picture, as large as fits in `box`.
[[nodiscard]] QImage renderPreview(const std::vector<Figure>& figures, const FigureOptions& options,
                                   QSize box, const Progress& progress = {});

[[nodiscard]] std::string toPng(const QImage& image);

/// The bytes of a "png", "svg" or "pdf" file.
[[nodiscard]] std::string renderFile(const std::vector<Figure>& figures,
                                     const FigureOptions& options, const std::string& extension,
                                     const Progress& progress = {});

} // namespace contactscope
