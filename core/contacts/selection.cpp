#include "core/contacts/selection.h"

#include "core/base/parallel.h"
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

bool allows(const Criteria& criteria, Pair pair)
{
    return (criteria.among.empty() || (criteria.among[pair.source] && criteria.among[pair.target]))
           && (criteria.involving.empty() || criteria.involving[pair.source]
               || criteria.involving[pair.target]);
}

NetworkPtr applySelection(const ContactNetwork& network, const Selection& selection,
                          const Progress& progress)
{
    const Timeline& all = network.contacts();
    Criteria bounds;
    for (const Criteria& criteria : selection) {
        bounds.from = std::max(bounds.from, criteria.from);
        bounds.until = std::min(bounds.until, criteria.until);
        bounds.leastEncounter = std::max(bounds.leastEncounter, criteria.leastEncounter);
    }
    const std::vector<bool> longEnough =
        bounds.leastEncounter > Duration{0}
            ? inLongEncounters(network, bounds.leastEncounter, progress)
            : std::vector<bool>{};
    const auto recursAt = [&](Duration time) {
        return std::ranges::all_of(selection, [&](const Criteria& criteria) {
            return !criteria.recurrence
                   || criteria.recurrence->holds(network.clock()->wallAt(time));
        });
    };
    Timeline kept;
    std::vector<PersonId> newId(network.personCount(), 0);
    Pacer pacer(progress, all.size());
    const Period period = all.between(bounds.from, bounds.until);
    for (std::size_t snapshot = period.first; snapshot < period.end; ++snapshot) {
        pacer.advance(all.pairs[snapshot].size());
        if (!recursAt(all.times[snapshot])) {
            continue;
        }
        for (auto i = all.pairs.offsets[snapshot]; i < all.pairs.offsets[snapshot + 1]; ++i) {
            const Pair pair = all.pairs.items[i];
            if (std::ranges::all_of(selection,
                                    [&](const Criteria& each) { return allows(each, pair); })
                && (longEnough.empty() || longEnough[i])) {
                kept.pairs.items.push_back(pair);
                newId[pair.source] = newId[pair.target] = 1;
            }
        }
        kept.closeSnapshot(all.times[snapshot]);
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

    /// A single selection and its split into parts are in use together, so each has its own cache.
    Latest<std::vector<Selection>, std::vector<NetworkPtr>> one;
    Latest<std::vector<Selection>, std::vector<NetworkPtr>> several;
};

} // namespace

std::vector<NetworkPtr> select(const ContactNetwork& network,
                               const std::vector<Selection>& selections, const Progress& progress)
{
    const auto& latest = network.index<LatestSelection>();
    return *(selections.size() == 1 ? latest.one : latest.several).get(selections, progress, [&] {
        std::vector<NetworkPtr> parts(selections.size());
        parallelFor(parts.size(), progress, [&](std::size_t part) {
            parts[part] = applySelection(network, selections[part], progress.cancelOnly());
        });
        return std::make_shared<const std::vector<NetworkPtr>>(std::move(parts));
    });
}

std::vector<NetworkPtr> latestSelectionsOf(const ContactNetwork& network)
{
    const auto& latest = network.index<LatestSelection>();
    std::vector<NetworkPtr> all;
    for (const auto& parts : {latest.one.peek(), latest.several.peek()}) {
        all.append_range(parts ? *parts : std::vector<NetworkPtr>{});
    }
    return all;
}

} // namespace contactscope
