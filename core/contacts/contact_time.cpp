#include "core/contacts/contact_time.h"

namespace contactscope {

std::vector<double> contactStepsByEdge(const ContactNetwork& network, Period period,
                                       const Progress& progress)
{
    const auto& graph = network.index<AggregatedGraph>(progress.cancelOnly());
    std::vector<double> steps(graph.edges.size());
    if (network.liesOnStepGrid()) {
        // Each contact is then one step, so it is enough to count them.
        const auto& offsets = network.contacts().pairs.offsets;
        for (auto i = offsets[period.first]; i < offsets[period.end]; ++i) {
            ++steps[graph.edgeOfContact[i]];
        }
    } else {
        forEachContactShare(network, period, progress,
                            [&](Duration, std::uint32_t edge, ContactShare share) {
                                steps[edge] += static_cast<double>(share.steps);
                            });
    }

    return steps;
}

} // namespace contactscope
