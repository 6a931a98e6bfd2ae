#include "core/activity/edge_activity.h"

#include "core/contacts/aggregated_graph.h"

namespace contactscope {

std::vector<ActiveBin> edgeActivity(const ContactNetwork& network, Duration binWidth,
                                    const Progress& progress)
{
    const Timeline& contacts = network.contacts();
    // A bin that holds one timestamp at most cannot meet a pair twice.
    const AggregatedGraph* const graph =
        binWidth > network.gaps().least ? &network.index<AggregatedGraph>(progress) : nullptr;
    std::vector<std::uint32_t> lastCountedIn(graph ? graph->edges.size() : 0, 0);
    std::vector<ActiveBin> bins;
    bins.reserve(std::min<std::size_t>(contacts.snapshots(), network.span() / binWidth + 1));
    Pacer pacer(progress, contacts.size());
    for (std::size_t snapshot = 0; snapshot < contacts.snapshots(); ++snapshot) {
        const std::int64_t index = (contacts.times[snapshot] - network.start()) / binWidth;
        if (bins.empty() || bins.back().index != index) {
            bins.push_back({index, 0});
        }
        const std::uint32_t begin = contacts.pairs.offsets[snapshot];
        const std::uint32_t end = contacts.pairs.offsets[snapshot + 1];
        if (graph) {
            const auto mark = static_cast<std::uint32_t>(bins.size());
            for (std::uint32_t contact = begin; contact < end; ++contact) {
                const auto before =
                    std::exchange(lastCountedIn[graph->edgeOfContact[contact]], mark);
                bins.back().pairs += before == mark ? 0 : 1;
            }
        } else {
            bins.back().pairs = end - begin;
        }
        pacer.advance(end - begin);
    }
    return bins;
}

} // namespace contactscope
