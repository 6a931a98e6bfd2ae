#pragma once

#include "core/contacts/contact_network.h"

#include "core/reach/source_sample.h"
#include <optional>
#include <vector>

namespace contactscope {

/// Accessibility, person by person. Nobody counts as reaching themselves here. With a
/// sample, only the paths from its people count.
struct PersonReach {
    std::vector<std::uint32_t> reaches;
    std::vector<std::uint32_t> reachedBy;
    /// When each has reached half of the others.
    std::vector<std::optional<Duration>> halfAt;
    /// Row by row, from source to target: the mean first arrival of a cell's connected pairs.
    std::vector<std::optional<Duration>> arrivals;
};

/// `rowOf` pools the people into `rows` rows and columns, so memory does not grow with N².
/// Cost: that of accessibility(), and one step for each connected pair.
[[nodiscard]] PersonReach personReach(const ContactNetwork& network, Duration delta,
                                      const std::vector<std::uint32_t>& rowOf, std::size_t rows,
                                      const Progress& progress = {}, SourceSample sample = {});

} // namespace contactscope
