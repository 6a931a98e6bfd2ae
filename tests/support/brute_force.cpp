#include "tests/support/brute_force.h"

#include <algorithm>
#include <set>

namespace contactscope::brute {

std::vector<Arc> arcsOf(const ContactNetwork& network)
{
    std::vector<Arc> arcs;
    const Timeline& contacts = network.contacts();
    for (std::size_t snapshot = 0; snapshot < contacts.snapshots(); ++snapshot) {
        for (const Pair pair : contacts.pairs[snapshot]) {
            arcs.push_back({contacts.times[snapshot], pair.source, pair.target});
            if (network.isMutual()) {
                arcs.push_back({contacts.times[snapshot], pair.target, pair.source});
            }
        }
    }
    std::ranges::sort(arcs);
    return arcs;
}

bool follows(const Arc& later, const Arc& earlier, Duration delta)
{
    return later.from == earlier.to && later.time > earlier.time
           && later.time - earlier.time <= delta;
}

std::vector<Path> firstPaths(const ContactNetwork& network, Duration delta, FirstRule rule)
{
    std::vector<Arc> arcs = arcsOf(network);
    if (rule.ties == Ties::Drawn) {
        const std::vector<Standing> standings = breakTies(network, rule.ties, true, {});
        std::map<Arc, int> placeOf;
        for (std::size_t snapshot = 0; snapshot < network.contacts().snapshots(); ++snapshot) {
            network.arcs().forEachAt(snapshot, [&](ArcId arc, Pair pair) {
                placeOf[{network.contacts().times[snapshot], pair.source, pair.target}] =
                    standings[arc] == Standing::Other ? 3 : std::to_underlying(standings[arc]);
            });
        }
        std::ranges::stable_sort(arcs, {},
                                 [&](const Arc& arc) { return std::pair{arc.time, placeOf[arc]}; });
    }
    const auto next = [&](const Arc& arc) {
        return std::ranges::find_if(arcs, [&](const Arc& later) {
            return follows(later, arc, delta) && !(rule.noReturns && later.to == arc.from);
        });
    };
    std::set<Arc> handedTo;
    for (const Arc& arc : arcs) {
        if (const auto later = next(arc); later != arcs.end()) {
            handedTo.insert(*later);
        }
    }
    std::vector<Path> paths;
    for (auto start = arcs.begin(); start != arcs.end(); ++start) {
        if (!handedTo.contains(*start)) {
            Path& path = paths.emplace_back(1, start->from);
            for (auto arc = start; arc != arcs.end(); arc = next(*arc)) {
                path.push_back(arc->to);
            }
        }
    }
    return paths;
}

std::vector<double> countByLength(const std::vector<Path>& paths)
{
    std::vector<double> counts;
    for (const Path& path : paths) {
        counts.resize(std::max(counts.size(), path.size() - 1));
        ++counts[path.size() - 2];
    }
    return counts;
}

std::vector<double> allPathCounts(const ContactNetwork& network, Duration delta,
                                  std::size_t maxLength)
{
    const std::vector<Arc> arcs = arcsOf(network);
    std::vector<double> counts(maxLength);
    const std::function<void(const Arc&, std::size_t)> walk = [&](const Arc& last,
                                                                  std::size_t length) {
        ++counts[length - 1];
        for (const Arc& arc : arcs) {
            if (length < maxLength && follows(arc, last, delta)) {
                walk(arc, length + 1);
            }
        }
    };
    for (const Arc& arc : arcs) {
        walk(arc, 1);
    }
    return counts;
}

std::map<PersonId, Reach> reachFrom(const std::vector<Arc>& arcs, PersonId source, Duration delta,
                                    Duration from)
{
    std::map<PersonId, Reach> reached;
    std::multimap<PersonId, std::pair<Arc, std::size_t>> arrivals;
    for (const Arc& arc : arcs) {
        std::size_t fewest = arc.from == source && arc.time >= from ? 1 : SIZE_MAX;
        for (auto [it, end] = arrivals.equal_range(arc.from); it != end; ++it) {
            fewest = follows(arc, it->second.first, delta) ? std::min(fewest, it->second.second + 1)
                                                           : fewest;
        }
        if (fewest != SIZE_MAX) {
            arrivals.insert({arc.to, {arc, fewest}});
            Reach& reach = reached.try_emplace(arc.to, Reach{arc.time, fewest}).first->second;
            reach.fewestArcs = std::min(reach.fewestArcs, fewest);
        }
    }
    reached.erase(source);
    return reached;
}

std::uint64_t staticPairs(const ContactNetwork& network)
{
    std::vector<std::set<PersonId>> neighbours(network.personCount());
    for (const Arc& arc : arcsOf(network)) {
        neighbours[arc.from].insert(arc.to);
    }
    std::uint64_t pairs = 0;
    for (PersonId source = 0; source < network.personCount(); ++source) {
        std::set<PersonId> seen{source};
        for (std::vector<PersonId> open{source}; !open.empty();) {
            const PersonId person = open.back();
            open.pop_back();
            std::ranges::copy_if(neighbours[person], std::back_inserter(open),
                                 [&](PersonId next) { return seen.insert(next).second; });
        }
        pairs += seen.size();
    }
    return pairs;
}

} // namespace contactscope::brute
