#pragma once

#include "core/contacts/contact_network.h"

namespace contactscope {

/// A link of the higher-order network G^(k): a distinct sub-path with k arcs.
struct Transition {
    /// Its part in the log-likelihood that order k gains over order 1.
    double gain;
    double count;
    /// Of its last person: after the whole history, and after only the one before.
    double probability;
    double firstOrder;
    /// Where its k + 1 people start in HigherOrderNetwork::people.
    std::size_t firstPerson;
};

struct HigherOrderNetwork {
    std::uint64_t nodes = 0;
    std::uint64_t links = 0;
    /// By falling gain, then falling count, then people.
    std::vector<Transition> listed;
    std::vector<PersonId> people;
};

/// G^(order) of the `first` paths, with the `mostListed` links that gain the most.
/// Cost: O(arcs × order), and a sort of those.
[[nodiscard]] HigherOrderNetwork higherOrderNetwork(const ContactNetwork& network, Duration delta,
                                                    std::size_t order, std::size_t mostListed,
                                                    const Progress& progress = {});

} // namespace contactscope
