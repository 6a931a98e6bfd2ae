#include "core/contacts/workload.h"

#include "core/base/parallel.h"

namespace contactscope {

bool fillsCores(const ContactNetwork& network)
{
    return network.contacts().size() > 100'000;
}

std::size_t mostPeriods(const ContactNetwork& network)
{
    return fillsCores(network)
               ? std::max<std::size_t>(1, network.arcs().size() / network.personCount() / 8)
               : 1;
}

bool passesTakeTurns(const ContactNetwork& network)
{
    return network.contacts().size() > 2'000'000;
}

void forEachPass(const ContactNetwork& network, std::size_t count, const Progress& progress,
                 const std::function<void(std::size_t)>& work)
{
    if (!passesTakeTurns(network)) {
        parallelFor(count, progress, work);
        return;
    }
    for (std::size_t i = 0; i < count; ++i) {
        work(i);
        progress.checkpoint(i + 1, count);
    }
}

void sideBySide(const ContactNetwork& network, const std::function<void()>& first,
                const std::function<void()>& second)
{
    if (fillsCores(network)) {
        parallelFor(2, {}, [&](std::size_t i) { (i == 0 ? first : second)(); });
    } else {
        first();
        second();
    }
}

} // namespace contactscope
