#pragma once

#include "core/contacts/shuffle.h"

#include <functional>

namespace contactscope {

/// With fewer, no p-value is as low as 0.05.
inline constexpr std::size_t leastShuffles = 19;

struct Replicates {
    NullModel model = NullModel::Spells;
    std::uint64_t seed = 1;
    std::size_t count = 0;
};

/// One list of values for each replicate, in order.
using Measurements = std::vector<std::vector<double>>;
using Measure = std::function<std::vector<double>(const ContactNetwork&, const Progress&)>;

/// Measures shuffles of the network. It holds only as many as there are cores, or two if they are
/// large. `soFar` sees the first measurements a few times a second.
[[nodiscard]] Measurements
measureReplicates(const ContactNetwork& network, const Replicates& replicates,
                  const Progress& progress, const Measure& measure,
                  const std::function<void(const Measurements&)>& soFar = {});

} // namespace contactscope
