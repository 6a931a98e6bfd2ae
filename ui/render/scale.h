#pragma once

#include "core/report/plot.h"

#include <algorithm>
#include <functional>
#include <string>
#include <vector>

namespace contactscope {

/// Maps an axis's values to a stretch of the drawing, and back.
struct Scale {
    Range range;
    bool log = false;
    double from = 0;
    double to = 1;

    [[nodiscard]] bool accepts(double value) const
    {
        return std::isfinite(value) && (!log || value > 0);
    }
    [[nodiscard]] double position(double value) const
    {
        return from
               + (to - from) * (warp(value) - warp(range.low))
                     / (warp(range.high) - warp(range.low));
    }
    [[nodiscard]] double value(double place) const
    {
        const double warped =
            warp(range.low) + (place - from) / (to - from) * (warp(range.high) - warp(range.low));
        return log ? std::pow(10, warped) : warped;
    }

private:
    [[nodiscard]] double warp(double number) const { return log ? std::log10(number) : number; }
};

struct Tick {
    double value;
    std::string label;
};

struct Ticks {
    std::vector<Tick> marks;
    /// The axis's label, with the unit if the marks lack it.
    std::string title;
};

/// Round ticks in human units: as many as fit if each takes `room(label)` along the axis.
[[nodiscard]] Ticks ticksFor(const Axis& axis, const Scale& scale,
                             const std::function<double(const std::string&)>& room);

/// A range with some extent that holds the data: out to round numbers if `rounded`.
[[nodiscard]] Range rangeAround(Range data, const Axis& axis, bool rounded);

/// A value on this axis, for a read-out.
[[nodiscard]] std::string describeOn(const Axis& axis, double value);

} // namespace contactscope
