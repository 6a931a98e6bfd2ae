#pragma once

#include "core/contacts/contact_network.h"
#include "core/paths/path_counts.h"

namespace contactscope {

/// Counts every sequence of 1 to `maxLength` arcs in which each leaves the head of the one before,
/// later but within δ. Exact up to 2⁵³, and to rounding beyond. If a count or the total would pass
/// the range of a double, the list ends before that length. Cost: O(arcs × maxLength).
[[nodiscard]] PathCounts allPaths(const ContactNetwork& network, Duration delta,
                                  std::size_t maxLength, const Progress& progress = {});

} // namespace contactscope
