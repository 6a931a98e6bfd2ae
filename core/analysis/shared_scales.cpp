#include "core/analysis/shared_scales.h"

namespace contactscope {
namespace {

/// The least range that holds all that it was shown, and the axes that are to have it.
class CommonRange {
public:
    void join(Axis& axis)
    {
        if (axis.role != AxisRole::Time && !axis.clock) {
            m_axes.push_back(&axis);
            if (axis.range) {
                include(axis.range->low);
                include(axis.range->high);
            }
        }
    }
    void include(double value)
    {
        if (!m_axes.empty() && std::isfinite(value) && (value > 0 || !m_axes.back()->log)) {
            m_range = unionOf(m_range, {value, value});
        }
    }
    void include(const Values& values, double margin = 0)
    {
        for (std::size_t i = 0; i < values.count; ++i) {
            include(values[i] - margin);
            include(values[i] + margin);
        }
    }
    void apply() const
    {
        for (Axis* const axis : m_axes) {
            axis->range = m_range.low < m_range.high ? m_range : axis->range;
        }
    }

private:
    std::vector<Axis*> m_axes;
    Range m_range = emptyRange;
};

struct ScaleSharer {
    CommonRange across;
    CommonRange values;

    void operator()(Plot& plot)
    {
        across.join(plot.x);
        values.join(plot.y);
        for (const Series& series : plot.series) {
            const bool isBars = series.style == SeriesStyle::Bars;
            across.include(series.x, isBars ? series.extent.value_or(1) / 2 : 0);
            across.include(isBars ? missing : series.extent.value_or(missing));
            values.include(series.y);
            values.include(series.yHigh);
        }
    }
    void operator()(HeatMap& map)
    {
        values.join(map.scale);
        values.include(0);
        for (const double cell : *map.cells) {
            values.include(cell);
        }
    }
    void operator()(RowChart& chart)
    {
        values.join(chart.x);
        for (const RowMark& mark : *chart.marks) {
            values.include(mark.from);
            values.include(mark.to);
        }
    }
    /// All parts have one layout already.
    void operator()(NetworkDrawing& /*drawing*/) {}
};

} // namespace

void shareScales(std::span<Figure> figures)
{
    ScaleSharer sharer;
    for (Figure& figure : figures) {
        std::visit(sharer, figure.content);
    }
    sharer.across.apply();
    sharer.values.apply();
}

} // namespace contactscope
