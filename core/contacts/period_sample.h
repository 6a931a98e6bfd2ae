#pragma once

#include "core/contacts/contact_network.h"

namespace contactscope {

/// About `contacts` of the network's, in eight periods: one at a random place in each eighth of
/// the recording. An encounter belongs to the period in which it starts, and is never cut.
[[nodiscard]] NetworkPtr sampleOfPeriods(const ContactNetwork& network, std::size_t contacts,
                                         std::uint64_t seed, const Progress& progress = {});

} // namespace contactscope
