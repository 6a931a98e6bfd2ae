#include "core/outbreak/group_mixing.h"

#include "core/contacts/aggregated_graph.h"

#include <map>

namespace contactscope {

GroupMixing::GroupMixing(const ContactNetwork& network, const std::vector<std::uint32_t>& groups,
                         const Progress& progress)
    : groupOf(groups)
{
    groupOf.resize(network.personCount());
    members = membersByGroup(groupOf, std::ranges::max(groupOf) + 1);
    std::vector<std::map<std::uint32_t, std::uint64_t>> arcs(members.size());
    const auto& graph = network.index<AggregatedGraph>(progress);
    Pacer pacer(progress, graph.edges.size());
    for (const auto [edge, count] : std::views::zip(graph.edges, graph.contactCounts)) {
        arcs[groupOf[edge.source]][groupOf[edge.target]] += count;
        if (network.isMutual()) {
            arcs[groupOf[edge.target]][groupOf[edge.source]] += count;
        }
        pacer.advance();
    }
    for (const auto& ofGroup : arcs) {
        auto& own = partners.emplace_back();
        std::uint64_t sum = 0;
        for (const auto& [other, count] : ofGroup) {
            own.emplace_back(sum += count, other);
        }
    }
}

double GroupMixing::contactsOf(PersonId person) const
{
    const auto& own = partners[groupOf[person]];
    return own.empty() ? 0
                       : static_cast<double>(own.back().first)
                             / static_cast<double>(members[groupOf[person]].size());
}

PersonId GroupMixing::drawPartner(PersonId person, Draws& draws) const
{
    const auto& own = partners[groupOf[person]];
    const std::uint64_t arc = draws.below(own.back().first);
    const std::uint32_t group = std::ranges::upper_bound(own, std::pair{arc, UINT32_MAX})->second;
    const std::span<const PersonId> people = members[group];
    const PersonId drawn = people[draws.below(people.size() - (group == groupOf[person] ? 1 : 0))];
    return drawn == person ? people.back() : drawn;
}

} // namespace contactscope
