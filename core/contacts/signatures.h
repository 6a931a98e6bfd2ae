#pragma once

#include "core/contacts/contact_network.h"

namespace contactscope {

/// A number for each person that comes from their contacts alone, so that random draws need not
/// depend on names. It is a hash of the snapshots in which they have contacts. People whom that
/// does not tell apart also take in their partners' hashes, round after round.
///
/// No two people have the same. Names decide only between those who could swap places without
/// changing the network. Cost: O(contacts), and a bounded search among those who are alike.
struct Signatures {
    Signatures(const ContactNetwork& network, const Progress& progress);

    std::vector<std::uint64_t> ofPerson;
};

} // namespace contactscope
