#include "core/analyses/estimate_reports.h"

#include "core/base/text.h"

#include <format>

namespace contactscope {

std::string describeEstimate(const Estimate& estimate, Unit unit)
{
    const auto text = [&](double value) {
        return unit == Unit::Number
                   ? describeNumber(value, 3)
                   : describeValue(unit == Unit::Count ? std::round(value) : value, unit);
    };
    if (std::isnan(estimate.low)) {
        return std::isnan(estimate.mean) ? "–" : text(estimate.mean);
    }
    return std::format("{} ({}{}{})", text(estimate.mean), text(estimate.low),
                       estimate.low < 0 ? " to " : "–", text(estimate.high));
}

void addEstimate(Report& report, const std::string& key, const std::string& label, Unit unit,
                 const Estimate& estimate)
{
    if (estimate.isExact) {
        report.summary.push_back({key, label, unit, estimate.mean});
        return;
    }
    report.summary.insert(report.summary.end(),
                          {{key, label, unit, estimate.mean, describeEstimate(estimate, unit)},
                           {key + "_error", "", unit, estimate.error},
                           {key + "_low", "", unit, estimate.low},
                           {key + "_high", "", unit, estimate.high}});
}

void addEstimates(Table& table, const std::string& key, const std::string& label, Unit unit,
                  const std::vector<Estimate>& estimates)
{
    const auto part = [&](double Estimate::* member) {
        return tabulate(estimates.size(), [&](auto i) { return estimates[i].*member; });
    };
    table.columns.emplace_back(key, label, unit, part(&Estimate::mean));
    if (!estimates.empty() && estimates.front().isExact) {
        return;
    }
    table.columns.emplace_back(key + "_low", "2.5%", unit, part(&Estimate::low));
    table.columns.emplace_back(key + "_high", "97.5%", unit, part(&Estimate::high));
}

void addIntervalBand(Plot& plot, const Table& table, const std::string& key)
{
    if (!std::ranges::contains(table.columns, key + "_low", &Column::key)) {
        return;
    }
    const Series& first = plot.series.front();
    // Beside steps, each value holds until the next x, and so needs two points.
    const std::size_t each = first.style == SeriesStyle::Steps ? 2 : 1;
    const auto spread = [&](const Values& values, std::size_t shift) {
        return Values(tabulate(each * (first.x.count - 1) + 1,
                               [&](auto i) { return values[(i + shift) / each]; }));
    };
    plot.overlays = false;
    plot.series.push_back({.name = "95% interval",
                           .style = SeriesStyle::Band,
                           .x = spread(first.x, each - 1),
                           .y = spread(table[key + "_low"], 0),
                           .paletteIndex = 2,
                           .yHigh = spread(table[key + "_high"], 0)});
}

RowChart estimateBars(const Table& table, const std::string& key,
                      const std::vector<std::uint32_t>& colours)
{
    const Column& means = table[key];
    RowChart chart{{means.label, means.unit}};
    std::vector<RowMark> marks;
    for (std::size_t row = 0; row < table.rows(); ++row) {
        const Estimate estimate{.mean = (*means.numbers)[row],
                                .low = (*table[key + "_low"].numbers)[row],
                                .high = (*table[key + "_high"].numbers)[row]};
        chart.names.push_back(table.columns.front().textAt(row));
        chart.details.push_back(means.label + ": " + describeEstimate(estimate, means.unit));
        marks.push_back({row, MarkStyle::Box, std::min(0.0, estimate.mean),
                         std::max(0.0, estimate.mean), colours.empty() ? 0 : colours[row]});
        if (!std::isnan(estimate.low)) {
            marks.push_back({row, MarkStyle::Whisker, estimate.low, estimate.high});
        }
    }
    chart.marks = share(std::move(marks));
    return chart;
}

} // namespace contactscope
