#pragma once

#include "core/report/table.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <ranges>
#include <string>
#include <vector>

namespace contactscope {

/// Evenly spaced cells of a column, scaled. Nothing is copied.
struct Values {
    Values() = default;
    Values(const Column& column)
        : data(column.numbers), count(column.size()) {} // NOLINT(*-explicit-*)
    explicit Values(std::vector<double> own)
        : data(std::make_shared<const std::vector<double>>(std::move(own))), count(data->size())
    {
    }

    [[nodiscard]] double operator[](std::size_t i) const
    {
        return (*data)[first + i * stride] * scale + shift;
    }

    /// Of ascending values, how many are at most this.
    [[nodiscard]] std::size_t countUpTo(double value) const
    {
        const auto all = std::views::iota(0UZ, count);
        return static_cast<std::size_t>(
            std::ranges::partition_point(all, [&](std::size_t i) { return (*this)[i] <= value; })
            - all.begin());
    }

    [[nodiscard]] std::size_t countBelow(double value) const
    {
        return countUpTo(std::nextafter(value, -INFINITY));
    }

    /// `howMany` cells, `step` apart, from `start` on.
    [[nodiscard]] Values slice(std::size_t start, std::size_t howMany, std::size_t step = 1) const
    {
        Values part = *this;
        part.first = first + start * stride;
        part.stride = stride * step;
        part.count = howMany;
        return part;
    }

    Numbers data;
    std::size_t count = 0;
    std::size_t first = 0;
    std::size_t stride = 1;
    double scale = 1;
    double shift = 0;
};

struct Range {
    double low = 0;
    double high = 1;

    friend bool operator==(const Range&, const Range&) = default;
};

/// What any value widens.
inline constexpr Range emptyRange{std::numeric_limits<double>::infinity(),
                                  -std::numeric_limits<double>::infinity()};

/// The smallest range that holds both.
[[nodiscard]] constexpr Range unionOf(Range a, Range b)
{
    return {std::min(a.low, b.low), std::max(a.high, b.high)};
}

/// What a click or drag along an axis can mean to the window.
enum class AxisRole { Plain, LongestWait, Time };

struct Axis {
    std::string label;
    Unit unit = Unit::Number;
    bool log = false;
    AxisRole role = AxisRole::Plain;
    /// The range to show. Without it, the data decides. An x axis may cut data off, and any other
    /// widens to hold it.
    std::optional<Range> range{};
    /// With it, seconds are shown as times on this clock.
    std::optional<Clock> clock{};
    /// Ticks that have a name instead of their number.
    std::map<double, std::string> tickNames{};
    /// The ends that a user has set, which nothing moves.
    std::optional<double> fixedLow{};
    std::optional<double> fixedHigh{};

    /// The range with those ends, unless that would leave nothing.
    [[nodiscard]] Range withFixedEnds(Range natural) const
    {
        const auto end = [&](std::optional<double> fixed, double own) {
            return fixed && (*fixed > 0 || !log) ? *fixed : own;
        };
        const Range fixed{end(fixedLow, natural.low), end(fixedHigh, natural.high)};
        // Any closer, and doubles could no longer tell the ticks apart.
        const bool isWide =
            fixed.high - fixed.low > 1e-9 * std::max(std::abs(fixed.high), std::abs(fixed.low))
            && std::isfinite(fixed.high - fixed.low);
        return isWide && fixed.low < natural.high && fixed.high > natural.low ? fixed : natural;
    }
};

enum class SeriesStyle {
    Line,
    /// Each value holds until the next x.
    Steps,
    /// The same, filled down to the axis.
    FilledSteps,
    Bars,
    Points,
    LinePoints,
    /// Filled between y and yHigh.
    Band
};

/// Names a curve against δ, so that another analysis can give its exact value at one δ.
struct CurveId {
    std::string quantity{};
    /// In a comparison.
    std::string dataset{};

    friend bool operator==(const CurveId&, const CurveId&) = default;
};

struct CurvePoint {
    CurveId curve;
    double x = 0;
    double y = 0;
};

struct Series {
    /// For the legend. A series with no name has no entry.
    std::string name;
    SeriesStyle style = SeriesStyle::Line;
    /// Ascending.
    Values x;
    Values y;
    /// Picks the colour, the dashes and the marker together, so series differ in grey as well.
    std::size_t paletteIndex = 0;
    Values yHigh{};
    /// Where the last step ends, or the width of a bar.
    std::optional<double> extent{};
    bool hidden = false;
    CurveId id{};
};

/// A labelled line across the plot.
struct Guide {
    std::string label;
    double value = 0;
    bool vertical = false;
};

struct Plot {
    Axis x;
    Axis y;
    std::vector<Series> series;
    std::vector<Guide> guides{};
    /// Whether the first series of several datasets can share one plot. If not, they are tiled.
    bool overlays = false;
};

} // namespace contactscope
