#include "core/contacts/selection.h"

#include "core/contacts/spell_walk.h"

namespace contactscope {
namespace {

/// For each contact, whether its spell lasts long enough.
std::vector<bool> inLongSpells(const ContactNetwork& network, Duration least,
                               const Progress& progress)
{
    std::vector<std::uint32_t> spellOf(network.contacts().size());
    std::vector<Duration> lengths;
    std::vector<std::uint32_t> openSpell(network.index<AggregatedGraph>(progress).edges.size());
    walkSpells(network, progress,
               [&](std::uint32_t contact, std::uint32_t edge, std::optional<Duration> silence) {
                   if (silence != Duration{0}) {
                       openSpell[edge] = static_cast<std::uint32_t>(lengths.size());
                       lengths.emplace_back(0);
                   }
                   lengths[spellOf[contact] = openSpell[edge]] += network.gaps().least;
               });
    std::vector<bool> kept(spellOf.size());
    for (std::size_t i = 0; i < kept.size(); ++i) {
        kept[i] = lengths[spellOf[i]] >= least;
    }
    return kept;
}

NetworkPtr applySelection(const ContactNetwork& network, const Selection& selection,
                          const Progress& progress)
{
    const Timeline& all = network.contacts();
    const std::vector<bool> longEnough = selection.leastSpell > Duration{0}
                                             ? inLongSpells(network, selection.leastSpell, progress)
                                             : std::vector<bool>{};
    const auto stays = [&](PersonId person) {
        return selection.people.empty() || selection.people[person];
    };
    Timeline kept;
    std::vector<PersonId> newId(network.personCount(), 0);
    Pacer pacer(progress, all.size());
    for (std::size_t snapshot = all.snapshotsBefore(selection.from);
         snapshot < all.snapshots() && all.times[snapshot] < selection.until; ++snapshot) {
        for (auto i = all.pairs.offsets[snapshot]; i < all.pairs.offsets[snapshot + 1]; ++i) {
            if (const Pair pair = all.pairs.items[i];
                stays(pair.source) && stays(pair.target) && (longEnough.empty() || longEnough[i])) {
                kept.pairs.items.push_back(pair);
                newId[pair.source] = newId[pair.target] = 1;
            }
        }
        kept.closeSnapshot(all.times[snapshot]);
        pacer.advance(all.pairs[snapshot].size());
    }
    std::vector<PersonId> remaining;
    for (PersonId person = 0; person < newId.size(); ++person) {
        if (std::exchange(newId[person], remaining.size()) == 1) {
            remaining.push_back(person);
        }
    }
    for (Pair& pair : kept.pairs.items) {
        pair = {newId[pair.source], newId[pair.target]};
    }
    return std::make_shared<const ContactNetwork>(
        std::make_shared<const People>(network.people().subset(remaining)),
        std::make_shared<const Timeline>(std::move(kept)), network.direction(),
        network.clockOrigin());
}

struct LatestSelection {
    LatestSelection(const ContactNetwork& /*network*/, const Progress& /*progress*/) {}

    Latest<Selection, ContactNetwork> result;
};

} // namespace

NetworkPtr select(const ContactNetwork& network, const Selection& selection,
                  const Progress& progress)
{
    return network.index<LatestSelection>().result.get(
        selection, progress, [&] { return applySelection(network, selection, progress); });
}

NetworkPtr latestSelectionOf(const ContactNetwork& network)
{
    return network.index<LatestSelection>().result.peek();
}

} // namespace contactscope
