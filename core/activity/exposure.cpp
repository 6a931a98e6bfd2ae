#include "core/activity/exposure.h"

#include "core/contacts/contact_time.h"
#include <ranges>

namespace contactscope {

PairHistories historiesOfSources(const ContactNetwork& network, Period period,
                                 const std::vector<Duration>& sinceOf, const Progress& progress)
{
    const Timeline& contacts = network.contacts();
    std::vector<std::pair<Pair, Duration>> found;
    Pacer pacer(progress, contacts.size());
    for (std::size_t snapshot = period.first; snapshot < period.end; ++snapshot) {
        const Duration now = contacts.times[snapshot];
        for (const Pair pair : contacts.pairs[snapshot]) {
            if (now >= sinceOf[pair.source]) {
                found.emplace_back(pair, now);
            }
            if (network.isMutual() && now >= sinceOf[pair.target]) {
                found.emplace_back(pair.reversed(), now);
            }
        }
        pacer.advance(contacts.pairs[snapshot].size());
    }
    std::ranges::sort(found, [&](const auto& left, const auto& right) {
        pacer.advance();
        return left < right;
    });
    PairHistories histories;
    for (const auto ofPair : found | std::views::chunk_by([](const auto& a, const auto& b) {
                                 return a.first == b.first;
                             })) {
        histories.pairs.push_back(ofPair.front().first);
        histories.times.items.append_range(ofPair | std::views::values);
        histories.times.offsets.push_back(static_cast<std::uint32_t>(histories.times.items.size()));
    }
    return histories;
}

PairHistories historiesOfAll(const ContactNetwork& network, Period period, const Progress& progress)
{
    const Timeline& contacts = network.contacts();
    const auto& graph = network.index<AggregatedGraph>(progress.slice(0, 0.6));
    const std::size_t first = contacts.pairs.offsets[period.first];
    GroupCursor snapshots(contacts.pairs, period.first);
    PairHistories histories;
    histories.times = groupBy(
        contacts.pairs.offsets[period.end] - first, graph.edges.size(),
        [&](std::size_t i) { return graph.edgeOfContact[first + i]; },
        [&](std::size_t i) { return contacts.times[snapshots.groupOf(first + i)]; },
        progress.slice(0.6, 1));
    for (std::size_t edge = 0; edge < graph.edges.size(); ++edge) {
        if (!histories.times[edge].empty()) {
            histories.pairs.push_back(graph.edges[edge]);
        }
    }
    std::vector<std::uint32_t>& offsets = histories.times.offsets;
    offsets.erase(std::ranges::unique(offsets).begin(), offsets.end());
    return histories;
}

std::vector<TimedEncounter> encountersAt(std::span<const Duration> times,
                                         const Recording& recording)
{
    std::vector<TimedEncounter> encounters;
    for (const auto run : times | std::views::chunk_by([&](Duration before, Duration after) {
                              return after - before <= recording.longestPause();
                          })) {
        encounters.push_back(
            {run.front(), recording.stepsIn(run.back() - run.front()) * recording.step});
    }
    return encounters;
}

Exposure exposureAt(std::span<const Duration> times, const Recording& recording, Duration window)
{
    Exposure exposure{.first = times.front(), .last = times.back()};
    // The second meter trails the first by the window, and takes back what that one added.
    EncounterMeter entering;
    EncounterMeter leaving;
    auto oldest = times.begin();
    std::int64_t total = 0;
    std::int64_t left = 0;
    std::int64_t mostWithin = 0;
    std::int64_t ongoing = 0;
    std::int64_t longest = 0;
    for (const Duration now : times) {
        const ContactShare share = entering.add(now, recording);
        exposure.encounters += share.startsEncounter ? 1 : 0;
        total += share.steps;
        ongoing = share.steps + (share.startsEncounter ? 0 : ongoing);
        longest = std::max(longest, ongoing);
        for (; now - *oldest >= window; ++oldest) {
            left += leaving.add(*oldest, recording).steps;
        }
        mostWithin = std::max(mostWithin, total - left);
    }
    exposure.minutes = recording.minutesIn(total);
    exposure.minutesWithin = recording.minutesIn(mostWithin);
    exposure.longestMinutes = recording.minutesIn(longest);
    return exposure;
}

} // namespace contactscope
