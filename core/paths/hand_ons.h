#pragma once

#include "core/contacts/contact_network.h"

#include <vector>

namespace contactscope {

/// The `first` rule's links between arcs, before any δ cuts them. An arc hands on to the first
/// later arc that leaves its head; among simultaneous ones, to the first in sort order.
/// Cost: O(arcs).
struct HandOns {
    static constexpr ArcId none = UINT32_MAX;

    HandOns(const ContactNetwork& network, const Progress& progress);

    /// For each arc, the arc that it hands on to, or `none`.
    std::vector<ArcId> next;
    /// For each arc, one more than the latest arc that hands on to it, or 0.
    std::vector<ArcId> afterPrevious;
};

} // namespace contactscope
