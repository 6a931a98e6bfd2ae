#include "core/contacts/aggregated_graph.h"

#include <algorithm>

namespace contactscope {

AggregatedGraph::AggregatedGraph(const ContactNetwork& network, const Progress& progress)
{
    const std::vector<Pair>& contacts = network.contacts().pairs.items;
    Groups<std::uint32_t> bySource = groupBy(
        contacts.size(), network.personCount(), [&](std::size_t i) { return contacts[i].source; },
        [&](std::size_t i) { return contacts[i].target; }, progress.slice(0, 0.4));

    // Each target in bySource is replaced by its edge, and then read back in timeline order.
    std::vector<std::uint32_t> scratch(network.personCount(), 0);
    std::vector<PersonId> partners;
    const Progress naming = progress.slice(0.4, 1);
    Pacer pacer(naming, 2 * contacts.size());
    for (PersonId source = 0; source < bySource.size(); ++source) {
        partners.clear();
        for (const PersonId target : bySource[source]) {
            if (scratch[target]++ == 0) {
                partners.push_back(target);
            }
        }
        std::ranges::sort(partners);
        for (const PersonId target : partners) {
            contactCounts.push_back(scratch[target]);
            scratch[target] = static_cast<std::uint32_t>(edges.size());
            edges.push_back({source, target});
        }
        for (auto i = bySource.offsets[source]; i < bySource.offsets[source + 1]; ++i) {
            bySource.items[i] = scratch[bySource.items[i]];
        }
        for (const PersonId target : partners) {
            scratch[target] = 0;
        }
        pacer.advance(bySource[source].size());
    }
    edgeOfContact.reserve(contacts.size());
    for (const Pair contact : contacts) {
        edgeOfContact.push_back(bySource.items[bySource.offsets[contact.source]++]);
        pacer.advance();
    }
}

} // namespace contactscope
