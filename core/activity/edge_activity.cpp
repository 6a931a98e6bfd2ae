#include "core/activity/edge_activity.h"

#include "core/contacts/aggregated_graph.h"

namespace contactscope {

std::vector<ActiveBin> edgeActivity(const ContactNetwork& network, const TimeBins& bins,
                                    const Progress& progress)
{
    const Timeline& contacts = network.contacts();
    // A bin that holds one timestamp at most cannot meet a pair twice.
    const AggregatedGraph* const graph =
        bins.longest() > network.gaps().least ? &network.index<AggregatedGraph>(progress) : nullptr;
    std::vector<std::uint32_t> lastCountedIn(graph ? graph->edges.size() : 0, 0);
    std::vector<ActiveBin> active;
    active.reserve(std::min<std::size_t>(contacts.snapshots(),
                                         bins.binOf(network.start() + network.span()) + 1));
    Pacer pacer(progress, contacts.size());
    for (std::size_t snapshot = 0; snapshot < contacts.snapshots(); ++snapshot) {
        const std::int64_t index = bins.binOf(contacts.times[snapshot]);
        if (active.empty() || active.back().index != index) {
            active.push_back({index, 0});
        }
        const std::uint32_t begin = contacts.pairs.offsets[snapshot];
        const std::uint32_t end = contacts.pairs.offsets[snapshot + 1];
        if (graph) {
            const auto mark = static_cast<std::uint32_t>(active.size());
            for (std::uint32_t contact = begin; contact < end; ++contact) {
                const auto before =
                    std::exchange(lastCountedIn[graph->edgeOfContact[contact]], mark);
                active.back().pairs += before == mark ? 0 : 1;
            }
        } else {
            active.back().pairs = end - begin;
        }
        pacer.advance(end - begin);
    }
    return active;
}

} // namespace contactscope
