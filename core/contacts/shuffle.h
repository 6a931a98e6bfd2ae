#pragma once

#include "core/contacts/contact_network.h"

#include <functional>

namespace contactscope {

enum class NullModel {
    /// Start times are permuted among the encounters. Who meets whom, how often and for how long
    /// stay, and so does the daily rhythm.
    Spells,
    /// Timestamps are permuted among the contacts. Who meets whom, how often, and overall
    /// activity stay.
    Times,
    /// The contents of whole timestamps are permuted. Who meets at the same moment stays.
    Snapshots,
    /// Whole histories are permuted among the pairs. The unweighted graph and the bursts stay.
    Timelines
};

template <>
inline constexpr auto enumNames<NullModel> =
    spelled<NullModel>({{NullModel::Spells, "spells"},
                        {NullModel::Times, "times"},
                        {NullModel::Snapshots, "snapshots"},
                        {NullModel::Timelines, "timelines"}});

/// Depends only on the seed and the replicate; under `Spells`, not on names either. Contacts that
/// become identical merge.
[[nodiscard]] NetworkPtr shuffled(const ContactNetwork& network, NullModel model,
                                  std::uint64_t seed, std::size_t replicate,
                                  const Progress& progress = {});

} // namespace contactscope
