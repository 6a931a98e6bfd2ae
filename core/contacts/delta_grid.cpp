#include "core/contacts/delta_grid.h"

#include "core/base/input_error.h"
#include "core/base/text.h"

#include <cmath>
#include <format>

namespace contactscope {

Duration sweepEnd(const ContactNetwork& network)
{
    const TimeGaps& gaps = network.gaps();
    return std::max(gaps.greatest,
                    gaps.least > network.span() / 100 ? network.span() : 100 * gaps.least);
}

std::vector<Duration> logGrid(const ContactNetwork& network, Duration end, std::size_t points)
{
    const TimeGaps& gaps = network.gaps();
    std::vector<Duration> grid{gaps.least};
    if (end <= gaps.least) {
        return grid;
    }
    const double ratio = toSeconds(end) / toSeconds(gaps.least);
    for (std::size_t i = 1; i + 1 < points; ++i) {
        const double power = static_cast<double>(i) / static_cast<double>(points - 1);
        const Duration round = roundDuration(toSeconds(gaps.least) * std::pow(ratio, power));
        const Duration delta = round - round % gaps.resolution;
        if (delta > grid.back() && delta < end) {
            grid.push_back(delta);
        }
    }
    grid.push_back(end);
    for (const Duration named : {gaps.mean, gaps.usualDelta}) {
        const Duration delta = named - named % gaps.resolution;
        if (delta < end && delta > gaps.least && !std::ranges::binary_search(grid, delta)) {
            grid.insert(std::ranges::lower_bound(grid, delta), delta);
        }
    }
    return grid;
}

std::vector<Duration> linearGrid(const ContactNetwork& network, Duration step)
{
    const TimeGaps& gaps = network.gaps();
    const std::int64_t count = (gaps.greatest - gaps.least) / step + 1;
    if (count > maxSweepPoints) {
        throw InputError(std::format("A step of {} gives {} values of δ; the limit is {}. Choose a "
                                     "longer step, or the default log grid.",
                                     describe(step), describeCount(static_cast<double>(count)),
                                     describeCount(maxSweepPoints)));
    }
    std::vector<Duration> grid;
    grid.reserve(static_cast<std::size_t>(count));
    for (std::int64_t i = 0; i < count; ++i) {
        grid.push_back(gaps.least + i * step);
    }
    return grid;
}

Duration firstDeltaWhere(const ContactNetwork& network, Duration low, Duration high,
                         const std::function<bool(Duration)>& holds)
{
    const Duration resolution = network.gaps().resolution;
    while (high - low > resolution) {
        const Duration middle =
            low + std::max<std::int64_t>(1, (high - low) / resolution / 2) * resolution;
        (holds(middle) ? high : low) = middle;
    }
    return high;
}

} // namespace contactscope
