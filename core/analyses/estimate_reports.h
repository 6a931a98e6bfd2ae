#pragma once

#include "core/base/estimate.h"
#include "core/report/report.h"

namespace contactscope {

/// "10.2 (9.9–10.5)"
[[nodiscard]] std::string describeEstimate(const Estimate& estimate, Unit unit);

/// As `key`, with `_error`, `_low` and `_high` unless it is exact.
void addEstimate(Report& report, const std::string& key, const std::string& label, Unit unit,
                 const Estimate& estimate);
/// As `key`, with `_low` and `_high` unless they are exact.
void addEstimates(Table& table, const std::string& key, const std::string& label, Unit unit,
                  const std::vector<Estimate>& estimates);

/// Lays the intervals that addEstimates made, if any, over the first series.
void addIntervalBand(Plot& plot, const Table& table, const std::string& key);

/// A bar and its interval for each row, from the table's first column and those that addEstimates
/// made.
[[nodiscard]] RowChart estimateBars(const Table& table, const std::string& key,
                                    const std::vector<std::uint32_t>& colours = {});

template <typename EstimateOf>
[[nodiscard]] std::vector<Estimate> estimatesOf(std::size_t count, const EstimateOf& estimateOf)
{
    return std::views::iota(0UZ, count) | std::views::transform(estimateOf)
           | std::ranges::to<std::vector>();
}

} // namespace contactscope
