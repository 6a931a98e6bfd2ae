#pragma once

#include "core/paths/ties.h"
#include <vector>

namespace contactscope {

/// What the `first` rule leaves open.
struct FirstRule {
    Ties ties = Ties::Drawn;
    /// An arc never hands on straight back to its own source.
    bool noReturns = false;

    friend bool operator==(const FirstRule&, const FirstRule&) = default;
};

/// The `first` rule's links between arcs, before any δ cuts them. An arc hands on to the first
/// later arc that leaves its head. Cost: O(arcs).
struct HandOns {
    static constexpr ArcId none = UINT32_MAX;

    HandOns(const ContactNetwork& network, FirstRule rule, const Progress& progress);

    /// The network keeps those of the latest rule, as a search index.
    [[nodiscard]] static std::shared_ptr<const HandOns>
    of(const ContactNetwork& network, FirstRule rule, const Progress& progress);

    /// For each arc, the arc that it hands on to, or `none`.
    std::vector<ArcId> next;
    /// For each arc, one more than the latest arc that hands on to it, or 0.
    std::vector<ArcId> afterPrevious;
};

} // namespace contactscope
