#pragma once

#include "core/contacts/contact_network.h"

#include <functional>

namespace contactscope {

enum class NullModel {
    /// Timestamps are permuted among the contacts. Who meets whom, how often, and overall
    /// activity stay.
    Times,
    /// The contents of whole timestamps are permuted. Who meets at the same moment stays.
    Snapshots,
    /// Whole histories are permuted among the pairs. The unweighted graph and the bursts stay.
    Timelines
};

/// Depends only on the seed and the replicate. Contacts that become identical merge.
[[nodiscard]] NetworkPtr shuffled(const ContactNetwork& network, NullModel model,
                                  std::uint64_t seed, std::size_t replicate,
                                  const Progress& progress = {});

struct Replicates {
    NullModel model = NullModel::Times;
    std::uint64_t seed = 1;
    std::size_t count = 0;
};

/// Measures each replicate, on all cores, holding only as many networks as there are cores, or two
/// if they are large.
/// `soFar` is given the measurements that are done, a few times a second and never twice at once.
/// The result is in replicate order.
using Measurements = std::vector<std::vector<double>>;
[[nodiscard]] Measurements measureReplicates(
    const ContactNetwork& network, const Replicates& replicates, const Progress& progress,
    const std::function<std::vector<double>(const ContactNetwork&, const Progress&)>& measure,
    const std::function<void(const Measurements&)>& soFar = {});

} // namespace contactscope
