#include "core/reach/accessibility.h"

#include "core/base/parallel.h"

#include <oneapi/tbb/enumerable_thread_specific.h>

#include <algorithm>

namespace contactscope {

Accessibility accessibility(const ContactNetwork& network, Duration delta, const Progress& progress,
                            const ListenerFactory& listenerFor)
{
    delta = delta >= network.span() ? unlimited : delta;
    const Progress indexing = progress.slice(0, 0.05);
    const auto& components = network.index<Components>(indexing);
    const auto& contacts = delta == unlimited
                               ? network.index<InformativeContacts>(indexing).byComponent
                               : network.index<ComponentContacts>(indexing).byComponent;
    const std::vector<SourceBlock> blocks = sourceBlocks(components, sourcesPerBlock);
    const std::vector<Duration>& times = network.contacts().times;

    tbb::enumerable_thread_specific<std::vector<std::uint64_t>> newPairs(times.size(), 0);
    const Progress inner = progress.cancelOnly();
    parallelFor(blocks.size(), progress.slice(0.05, 1), [&](std::size_t i) {
        const SourceBlock block = blocks[i];
        const Spread spread{
            .contacts = contacts[block.component],
            .times = times,
            .memberCount = static_cast<std::uint32_t>(components.members[block.component].size()),
            .block = block,
            .mutual = network.isMutual(),
            .delta = delta};
        spreadSources(spread, newPairs.local(), listenerFor ? listenerFor(block) : nullptr, inner);
    });

    Accessibility growth{std::vector<std::uint64_t>(times.size())};
    std::uint64_t pairs = network.personCount();
    for (std::size_t step = 0; step < times.size(); ++step) {
        for (const std::vector<std::uint64_t>& part : newPairs) {
            pairs += part[step];
        }
        growth.pairsByStep[step] = pairs;
    }
    return growth;
}

std::optional<Duration> timeToConnect(const ContactNetwork& network, const Accessibility& growth,
                                      unsigned percent)
{
    const std::uint64_t all = network.personCount() * network.personCount();
    const auto reached = std::ranges::lower_bound(growth.pairsByStep, (all * percent + 99) / 100);
    if (reached == growth.pairsByStep.end()) {
        return std::nullopt;
    }
    const auto step = static_cast<std::size_t>(reached - growth.pairsByStep.begin());
    return network.contacts().times[step] - network.start();
}

} // namespace contactscope
