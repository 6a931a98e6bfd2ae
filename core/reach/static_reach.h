#pragma once

#include "core/contacts/contact_network.h"

namespace contactscope {

/// The ordered pairs that a path joins in the aggregated graph, each person with themselves
/// included. Cost: O(contacts) if mutual; one-way, also O(people / 512) passes over the links
/// between strongly connected components.
struct StaticReach {
    StaticReach(const ContactNetwork& network, const Progress& progress);

    std::uint64_t pairs = 0;
};

} // namespace contactscope
