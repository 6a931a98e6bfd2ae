#pragma once

#include "core/paths/hand_ons.h"

#include <map>
#include <vector>

/// The definitions, written out as plainly as possible and sharing no code with the product.
namespace contactscope::brute {

struct Arc {
    Duration time;
    PersonId from;
    PersonId to;

    friend auto operator<=>(const Arc&, const Arc&) = default;
};

using Path = std::vector<PersonId>;

[[nodiscard]] std::vector<Arc> arcsOf(const ContactNetwork& network);
[[nodiscard]] bool follows(const Arc& later, const Arc& earlier, Duration delta);

/// Drawn ties are broken by the product's draw, which has tests of its own.
[[nodiscard]] std::vector<Path> firstPaths(const ContactNetwork& network, Duration delta,
                                           FirstRule rule = {});
/// Entry l − 1 counts the paths with l arcs, up to the longest.
[[nodiscard]] std::vector<double> countByLength(const std::vector<Path>& paths);
[[nodiscard]] std::vector<double> allPathCounts(const ContactNetwork& network, Duration delta,
                                                std::size_t maxLength);

struct Reach {
    Duration firstArrival;
    std::size_t fewestArcs;
};

/// Everyone else whom a source reaches, by paths that start at `from` or later.
[[nodiscard]] std::map<PersonId, Reach> reachFrom(const std::vector<Arc>& arcs, PersonId source,
                                                  Duration delta, Duration from = {});
[[nodiscard]] std::uint64_t staticPairs(const ContactNetwork& network);

} // namespace contactscope::brute
