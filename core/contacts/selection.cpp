#include "core/contacts/selection.h"

#include "core/contacts/encounters.h"

namespace contactscope {
namespace {

/// For each contact, whether its encounter lasts long enough.
std::vector<bool> inLongEncounters(const ContactNetwork& network, Duration least,
                                   const Progress& progress)
{
    const auto encounters = network.searchIndex<Encounters>(progress);
    std::vector<bool> kept(encounters->ofContact.size());
    Pacer pacer(progress, kept.size());
    for (std::size_t i = 0; i < kept.size(); ++i) {
        kept[i] = lengthOf(encounters->all[encounters->ofContact[i]], network) >= least;
        pacer.advance();
    }
    return kept;
}

NetworkPtr applySelection(const ContactNetwork& network, const Selection& selection,
                          const Progress& progress)
{
    const Timeline& all = network.contacts();
    const std::vector<bool> longEnough =
        selection.leastEncounter > Duration{0}
            ? inLongEncounters(network, selection.leastEncounter, progress)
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
        network.recording());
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
