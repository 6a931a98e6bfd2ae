#pragma once

#include "core/contacts/contact_network.h"

namespace contactscope {

/// About `contacts` of the network's contacts, from eight periods: one at a random place in each
/// eighth of the contacts. An encounter belongs to the period in which it starts and is never cut,
/// so very long ones can make the sample far larger or smaller, or empty.
[[nodiscard]] NetworkPtr sampleOfPeriods(const ContactNetwork& network, std::size_t contacts,
                                         std::uint64_t seed, const Progress& progress = {});

} // namespace contactscope
