#pragma once

#include "core/contacts/aggregated_graph.h"

namespace contactscope {

/// A spell is a run of one pair's contacts, each δ_min after the last. Calls
/// `visit(contact, edge, silence)` for every contact in time order. `silence` is zero within a
/// spell, the time since the last one ended at the start of another, and empty for a pair's first.
template <typename Visit>
void walkSpells(const ContactNetwork& network, const Progress& progress, const Visit& visit)
{
    constexpr std::uint32_t never = UINT32_MAX;
    const Timeline& contacts = network.contacts();
    const auto& graph = network.index<AggregatedGraph>(progress.cancelOnly());
    const Duration tick = network.gaps().least;
    std::vector<std::uint32_t> lastSnapshot(graph.edges.size(), never);
    Pacer pacer(progress, contacts.size());
    for (std::uint32_t snapshot = 0; snapshot < contacts.snapshots(); ++snapshot) {
        for (auto i = contacts.pairs.offsets[snapshot]; i < contacts.pairs.offsets[snapshot + 1];
             ++i) {
            const std::uint32_t edge = graph.edgeOfContact[i];
            const std::uint32_t last = std::exchange(lastSnapshot[edge], snapshot);
            visit(i, edge,
                  last == never
                      ? std::nullopt
                      : std::optional{contacts.times[snapshot] - contacts.times[last] - tick});
        }
        pacer.advance(contacts.pairs[snapshot].size());
    }
}

} // namespace contactscope
