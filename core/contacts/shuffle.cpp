#include "core/contacts/shuffle.h"

#include "core/base/random.h"
#include "core/contacts/aggregated_graph.h"
#include "core/contacts/encounters.h"
#include "core/contacts/runs.h"
#include "core/contacts/signatures.h"
#include <hwy/contrib/sort/vqsort.h>
#include <ranges>

namespace contactscope {
namespace {

/// The encounters, ready to be moved. Those with one start are in an order that ignores names.
struct MovableEncounters {
    MovableEncounters(const ContactNetwork& network, const Progress& progress)
    {
        const Timeline& contacts = network.contacts();
        const Encounters found(network, progress);
        const std::vector<Pair>& edges = network.index<AggregatedGraph>().edges;
        const std::vector<std::uint64_t>& signatures = network.index<Signatures>(progress).ofPerson;
        const auto keyOf = [&](std::uint32_t encounter) {
            const auto [i, j] = edges[found.all[encounter].edge];
            return scramble(signatures[i])
                   + (network.isMutual() ? scramble(signatures[j]) : signatures[j]);
        };
        Groups<std::uint32_t> byStart = groupBy(
            found.all.size(), contacts.snapshots(),
            [&](std::size_t i) { return found.all[i].first; },
            [](std::size_t i) { return static_cast<std::uint32_t>(i); }, progress);
        std::vector<std::uint32_t> placeOf(found.all.size());
        std::vector<std::pair<std::uint64_t, std::uint32_t>> keyed;
        Pacer pacer(progress, found.all.size());
        for (std::size_t snapshot = 0; snapshot < byStart.size(); ++snapshot) {
            keyed.clear();
            for (const std::uint32_t encounter : byStart[snapshot]) {
                keyed.emplace_back(keyOf(encounter), encounter);
            }
            std::ranges::sort(keyed);
            for (const std::uint32_t encounter : keyed | std::views::values) {
                placeOf[encounter] = static_cast<std::uint32_t>(runs.size());
                runs.push_back({contacts.times[snapshot], edges[found.all[encounter].edge], 0});
            }
            pacer.advance(keyed.size());
        }
        for (const std::uint32_t encounter : found.ofContact) {
            ++runs[placeOf[encounter]].contacts;
        }
        if (!network.liesOnStepGrid()) {
            ofContact =
                found.ofContact
                | std::views::transform([&](std::uint32_t encounter) { return placeOf[encounter]; })
                | std::ranges::to<std::vector>();
        }
    }

    std::vector<Run> runs;
    /// For each contact, its run. Only if contacts are not simply a step apart.
    std::vector<std::uint32_t> ofContact;
};

/// Each contact keeps its distance from its encounter's start.
Timeline moveOffGrid(const Timeline& contacts, const MovableEncounters& encounters, Random& random,
                     const Progress& progress)
{
    const std::vector<std::uint32_t> donorOf = random.permutation(encounters.runs.size());
    // The time is the high half of each, and the pair the low half.
    std::vector<hwy::uint128_t> moved;
    moved.reserve(contacts.size());
    Pacer pacer(progress, contacts.size());
    for (std::size_t snapshot = 0; snapshot < contacts.snapshots(); ++snapshot) {
        for (const Pair pair : contacts.pairs[snapshot]) {
            const std::uint32_t run = encounters.ofContact[moved.size()];
            const Duration offset = contacts.times[snapshot] - encounters.runs[run].start;
            const Duration start = encounters.runs[donorOf[run]].start;
            moved.push_back(
                {pair.key(), static_cast<std::uint64_t>(
                                 (start + std::min(offset, unlimited - start)).count())});
        }
        pacer.advance(contacts.pairs[snapshot].size());
    }
    hwy::Sorter()(moved.data(), moved.size(), hwy::SortAscending{});
    Timeline timeline;
    timeline.reserve(moved.size(), moved.size());
    for (const auto sameTime :
         moved | std::views::chunk_by([](const auto& a, const auto& b) { return a.hi == b.hi; })) {
        for (const hwy::uint128_t& contact : sameTime) {
            timeline.pairs.items.push_back(Pair::ofKey(contact.lo));
        }
        timeline.closeSnapshot(Duration{static_cast<std::int64_t>(sameTime.front().hi)});
    }
    return timeline;
}

Timeline moveEncounters(const ContactNetwork& network, Random& random, const Progress& progress)
{
    const auto encounters = network.searchIndex<MovableEncounters>(progress);
    if (!encounters->ofContact.empty()) {
        return moveOffGrid(network.contacts(), *encounters, random, progress);
    }
    std::vector<Run> runs = encounters->runs;
    random.shuffle(runs, progress);
    for (auto [run, slot] : std::views::zip(runs, encounters->runs)) {
        run.start = slot.start;
    }
    return timelineOfRuns(runs, network.recording().step, progress);
}

} // namespace

NetworkPtr shuffled(const ContactNetwork& network, NullModel model, std::uint64_t seed,
                    std::size_t replicate, const Progress& progress)
{
    const Timeline& original = network.contacts();
    Random random(seed, replicate);
    Timeline moved;
    if (model == NullModel::Spells) {
        moved = moveEncounters(network, random, progress);
    } else if (model == NullModel::Snapshots) {
        moved.pairs.items.reserve(original.size());
        for (const std::uint32_t snapshot : random.permutation(original.snapshots())) {
            moved.pairs.items.insert(moved.pairs.items.end(), original.pairs[snapshot].begin(),
                                     original.pairs[snapshot].end());
            moved.pairs.offsets.push_back(static_cast<std::uint32_t>(moved.size()));
        }
        moved.times = original.times;
    } else if (model == NullModel::Times) {
        moved = original;
        random.shuffle(moved.pairs.items, progress);
    } else {
        const auto& graph = network.index<AggregatedGraph>(progress);
        std::vector<Pair> edges = graph.edges;
        random.shuffle(edges, progress);
        moved = original;
        std::ranges::transform(graph.edgeOfContact, moved.pairs.items.begin(),
                               [&](std::uint32_t edge) { return edges[edge]; });
    }
    NetworkPtr replica = network.withContacts(std::move(moved), progress);
    replica->inheritIndex<Signatures>(network, progress);
    return replica;
}

} // namespace contactscope
