#include "core/outbreak/spread_index.h"

#include "core/contacts/workload.h"

#include <bit>

namespace contactscope {
namespace {

/// Gives the time of each contact, when it is asked for them in order.
auto timeFinder(const Timeline& contacts)
{
    return [&contacts, snapshots = GroupCursor(contacts.pairs)](std::size_t contact) mutable {
        return contacts.times[snapshots.groupOf(contact)];
    };
}

} // namespace

SpreadIndex::SpreadIndex(const ContactNetwork& network, const Progress& progress)
    : people(network.personCount())
{
    sideBySide(
        network, [&] { listByPerson(network, progress); },
        [&] { listByComponent(network, progress.cancelOnly()); });
}

void SpreadIndex::listByComponent(const ContactNetwork& network, const Progress& progress)
{
    const std::vector<Pair>& pairs = network.contacts().pairs.items;
    const auto& components = network.index<Components>(progress);
    const auto componentOf = [&](std::size_t i) { return components.componentOf[pairs[i].source]; };
    auto timeAt = timeFinder(network.contacts());
    contacts = groupBy(
        pairs.size(), components.members.size(), componentOf,
        [&](std::size_t i) { return pairs[i]; }, progress);
    times = groupBy(
                pairs.size(), components.members.size(), componentOf,
                [&](std::size_t i) { return timeAt(i); }, progress)
                .items;
}

void SpreadIndex::listByPerson(const ContactNetwork& network, const Progress& progress)
{
    const std::vector<Pair>& pairs = network.contacts().pairs.items;
    const std::size_t twice = network.isMutual() ? 1 : 0;
    const auto arcAt = [&](std::size_t arc) {
        return (arc & twice) == 0 ? pairs[arc >> twice] : pairs[arc >> twice].reversed();
    };
    auto timeAt = timeFinder(network.contacts());
    Groups<Arc> bySource = groupBy(
        pairs.size() << twice, people.size(), [&](std::size_t arc) { return arcAt(arc).source; },
        [&](std::size_t arc) { return Arc{timeAt(arc >> twice).count(), arcAt(arc).target}; },
        progress.slice(0, 0.8));
    const Progress slicing = progress.slice(0.8, 1);
    Pacer pacer(slicing, bySource.items.size());
    for (std::size_t person = 0; person < people.size(); ++person) {
        const std::span<const Arc> own = bySource[person];
        if (own.empty()) {
            continue;
        }
        const Duration first = own.front().time();
        const Duration last = own.back().time();
        const auto sliceBits = static_cast<std::uint32_t>(std::bit_width(
            static_cast<std::uint64_t>((last - first).count()) / (own.size() / 3 + 1)));
        const std::size_t firstSlice = arcsBeforeSlice.size();
        people[person] = {first,
                          last,
                          bySource.offsets[person],
                          static_cast<std::uint32_t>(own.size()),
                          static_cast<std::uint32_t>(firstSlice),
                          sliceBits};
        for (std::uint32_t i = 0; i < own.size(); ++i) {
            arcsBeforeSlice.resize(firstSlice + ((own[i].time() - first).count() >> sliceBits) + 1,
                                   i);
        }
        arcsBeforeSlice.push_back(static_cast<std::uint32_t>(own.size()));
        pacer.advance(own.size());
    }
    arcs = std::move(bySource.items);
}

} // namespace contactscope
