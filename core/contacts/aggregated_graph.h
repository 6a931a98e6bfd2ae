#pragma once

#include "core/contacts/contact_network.h"

#include <vector>

namespace contactscope {

/// The network without its times: the distinct pairs that ever meet. Cost: O(contacts + people).
struct AggregatedGraph {
    AggregatedGraph(const ContactNetwork& network, const Progress& progress);

    /// Sorted. A mutual pair stands once, with the lower id first.
    std::vector<Pair> edges;
    /// For each edge, how many contacts it has.
    std::vector<std::uint32_t> contactCounts;
    /// For each contact, in timeline order, its edge.
    std::vector<std::uint32_t> edgeOfContact;
};

} // namespace contactscope
