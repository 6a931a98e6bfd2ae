#include "core/report/report.h"

#include <algorithm>
#include <ranges>
#include <span>
#include <stdexcept>

namespace contactscope {
namespace {

template <typename Item>
const Item& withKey(const std::vector<Item>& items, const std::string& key)
{
    const auto found = std::ranges::find(items, key, &Item::key);
    if (found == items.end()) {
        throw std::out_of_range("The report has nothing called " + key + ".");
    }
    return *found;
}

/// False if the curve has that value there already.
bool insertPoint(Series& series, const CurvePoint& point)
{
    const std::size_t upTo = series.x.countUpTo(point.x);
    if (upTo > 0 && series.y[upTo - 1] == point.y) {
        return false;
    }
    const auto with = [&](const Values& values, double added) {
        return Values(tabulate(values.count + 1, [&](std::size_t i) {
            return i == upTo ? added : values[i < upTo ? i : i - 1];
        }));
    };
    series.x = with(series.x, point.x);
    series.y = with(series.y, point.y);
    return true;
}

} // namespace

std::vector<std::string> Provenance::paths() const
{
    auto all =
        otherFiles | std::views::transform(&InputFile::path) | std::ranges::to<std::vector>();
    for (const Origin& origin : inputs) {
        all.append_range(origin.paths());
    }
    return all;
}

std::optional<Report> Report::through(const std::vector<CurvePoint>& points) const
{
    std::vector<Figure> changed = figures;
    bool anyChange = false;
    for (Figure& figure : changed) {
        Plot* const plot = std::get_if<Plot>(&figure.content);
        for (Series& series : plot ? std::span(plot->series) : std::span<Series>{}) {
            const auto point = std::ranges::find(points, series.id, &CurvePoint::curve);
            anyChange |= point != points.end() && insertPoint(series, *point);
        }
    }
    if (!anyChange) {
        return std::nullopt;
    }
    Report copy = *this;
    copy.figures = std::move(changed);
    return copy;
}

const Fact& Report::fact(const std::string& key) const
{
    return withKey(summary, key);
}

const Table& Report::table(const std::string& key) const
{
    return withKey(tables, key);
}

void Report::append(const Report& other)
{
    summary.append_range(other.summary);
    tables.append_range(other.tables);
    figures.append_range(other.figures);
    warnings.append_range(other.warnings);
    provenance.settings.insert(other.provenance.settings.begin(), other.provenance.settings.end());
}

} // namespace contactscope
