#pragma once

#include "core/contacts/contact_network.h"

#include <vector>

namespace contactscope {

struct ActiveBin {
    /// Its number among the TimeBins.
    std::int64_t index = 0;
    std::uint32_t pairs = 0;

    friend bool operator==(const ActiveBin&, const ActiveBin&) = default;
};

/// The number of distinct pairs in contact in each bin. One-way, i→j and j→i are two pairs. Silent
/// bins are left out, so empty years cost nothing. Cost: O(contacts).
[[nodiscard]] std::vector<ActiveBin>
edgeActivity(const ContactNetwork& network, const TimeBins& bins, const Progress& progress = {});

} // namespace contactscope
