#pragma once

#include "core/graph/igraph_calls.h"
#include "core/report/plot.h"

#include <memory>

namespace contactscope {

template <typename Item>
using SharedList = std::shared_ptr<const std::vector<Item>>;

template <typename Item>
[[nodiscard]] SharedList<Item> share(std::vector<Item> items)
{
    return std::make_shared<const std::vector<Item>>(std::move(items));
}

/// Consecutive rows of a heat map that belong together.
struct Band {
    std::string name;
    double from = 0;
    double to = 0;
};

/// A square matrix, coloured by value.
struct HeatMap {
    /// Row by row. A missing value stays blank.
    Numbers cells;
    /// What each row, and the column of the same number, stands for.
    std::vector<std::string> names;
    std::vector<Band> bands;
    std::string rowLabel;
    std::string columnLabel;
    Axis scale;
};

struct NetworkDrawing {
    /// Within the unit square.
    SharedList<Point> places;
    SharedList<Pair> edges;
    /// For each edge, as a share of the widest. With `targetWidths`, for its source's half only.
    Numbers widths;
    Numbers targetWidths{};
    /// One row for each person, label first.
    Table people{};
    /// For each person, a position in `groupNames`, or Attribute::unknown.
    SharedList<std::uint32_t> groups{};
    std::vector<std::string> groupNames{};
    /// If set, these colour the people instead of the groups. Missing values are left pale.
    Numbers shades{};
    Axis shadeScale{};
    /// They get a ring.
    std::vector<PersonId> marked{};
    std::string markLabel{};
    /// Arrows drawn over everything else.
    std::vector<Pair> route{};
    /// The part that is shown.
    Point centre{0.5, 0.5};
    double zoom = 1;
};

} // namespace contactscope
