#include "core/contacts/selection.h"

#include "core/contacts/aggregated_graph.h"

namespace contactscope {
namespace {

/// For each contact, whether its spell lasts long enough.
std::vector<bool> inLongSpells(const ContactNetwork& network, Duration least,
                               const Progress& progress)
{
    const Timeline& contacts = network.contacts();
    const auto& graph = network.index<AggregatedGraph>(progress);
    const Duration tick = network.gaps().least;
    std::vector<std::uint32_t> spellOf(contacts.size());
    std::vector<Duration> lengths;
    std::vector<std::pair<Duration, std::uint32_t>> latest(graph.edges.size(),
                                                           {Duration::min(), 0});
    Pacer pacer(progress, contacts.size());
    for (std::size_t step = 0; step < contacts.steps(); ++step) {
        for (auto i = contacts.pairs.offsets[step]; i < contacts.pairs.offsets[step + 1]; ++i) {
            auto& [time, spell] = latest[graph.edgeOfContact[i]];
            if (std::exchange(time, contacts.times[step]) != contacts.times[step] - tick) {
                spell = static_cast<std::uint32_t>(lengths.size());
                lengths.emplace_back(0);
            }
            lengths[spellOf[i] = spell] += tick;
        }
        pacer.advance(contacts.pairs[step].size());
    }
    std::vector<bool> kept(contacts.size());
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
    for (auto step = static_cast<std::size_t>(std::ranges::lower_bound(all.times, selection.from)
                                              - all.times.begin());
         step < all.steps() && all.times[step] < selection.until; ++step) {
        for (auto i = all.pairs.offsets[step]; i < all.pairs.offsets[step + 1]; ++i) {
            if (const Pair pair = all.pairs.items[i];
                stays(pair.source) && stays(pair.target) && (longEnough.empty() || longEnough[i])) {
                kept.pairs.items.push_back(pair);
                newId[pair.source] = newId[pair.target] = 1;
            }
        }
        kept.closeStep(all.times[step]);
        pacer.advance(all.pairs[step].size());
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

} // namespace contactscope
