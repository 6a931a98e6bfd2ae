#include "core/reach/accessibility.h"

#include "core/base/parallel.h"

#include <oneapi/tbb/enumerable_thread_specific.h>

#include "core/base/estimate.h"
#include "core/base/random.h"
#include <algorithm>

namespace contactscope {

namespace {

void forEachSpread(const ContactNetwork& network, Duration delta, std::uint32_t width,
                   SourceSample sample, const Progress& progress,
                   const std::function<void(const Spread&, const Progress&)>& search)
{
    const auto& components = network.index<Components>(progress.cancelOnly());
    delta = delta >= network.span() ? unlimited : delta;
    std::shared_ptr<const ContactsByComponent> contacts;
    if (delta == unlimited) {
        contacts = network.searchIndex<InformativeContacts>(progress.cancelOnly());
    } else {
        contacts = network.searchIndex<ComponentContacts>(progress.cancelOnly());
    }
    const Groups<std::uint32_t> sources = sample.within(components);
    const std::vector<SourceBlock> blocks = sourceBlocks(sources, width);
    const Progress inner = progress.cancelOnly();
    parallelFor(blocks.size(), progress, [&](std::size_t i) {
        const std::uint32_t component = blocks[i].component;
        search({contacts->byComponent[component], network.contacts().times,
                static_cast<std::uint32_t>(components.members[component].size()), component,
                sources[component].subspan(blocks[i].first, blocks[i].count), network.isMutual(),
                delta},
               inner);
    });
}

struct ComponentSizes {
    ComponentSizes(const ContactNetwork& network, const Progress& progress)
    {
        const auto& components = network.index<Components>(progress);
        contacts.resize(components.members.size());
        for (const Pair pair : network.contacts().pairs.items) {
            ++contacts[components.componentOf[pair.source]];
        }
    }

    std::vector<std::uint32_t> contacts;
};

/// For each random group of the sources.
using GroupCounts = std::array<std::vector<double>, SourceSample::groups>;

std::size_t randomGroupOf(PersonId person)
{
    return scramble(person) % SourceSample::groups;
}

struct Distances {
    GroupCounts pairsByLength;
    std::vector<double> closeness;
};

/// For each thread and each member of a component, 1 / arcs of the paths that reach them.
using TargetTallies = tbb::enumerable_thread_specific<std::vector<Tally>>;

/// Its paths are those of the network, backwards.
struct ReversedTime {
    ReversedTime(const ContactNetwork& forward, const Progress& progress)
    {
        const Timeline& contacts = forward.contacts();
        Timeline backward;
        backward.reserve(contacts.snapshots(), contacts.size());
        Pacer pacer(progress, SIZE_MAX);
        for (std::size_t snapshot = contacts.snapshots(); snapshot-- > 0;) {
            for (const Pair pair : contacts.pairs[snapshot]) {
                backward.pairs.items.push_back(forward.isMutual() ? pair : pair.reversed());
            }
            backward.closeSnapshot(contacts.times.back() - contacts.times[snapshot]);
            pacer.advance(contacts.pairs[snapshot].size());
        }
        network = forward.withContacts(std::move(backward), progress);
    }

    NetworkPtr network;
};

Distances measureAllDistances(const ContactNetwork& network, Duration delta, SourceSample sample,
                              const Progress& progress, TargetTallies* byTarget = nullptr)
{
    const Groups<PersonId>& members = network.index<Components>(progress.cancelOnly()).members;
    std::vector<double> byMember(network.personCount());
    tbb::enumerable_thread_specific<GroupCounts> perThread;

    forEachSpread(
        network, delta, sourcesPerDistanceBlock, sample, progress,
        [&](const Spread& spread, const Progress& inner) {
            const auto countsOf = [&](std::uint32_t source) -> std::vector<double>& {
                return perThread.local()[randomGroupOf(members[spread.component][source])];
            };
            const std::size_t first = members.offsets[spread.component];
            measureDistances(
                spread,
                {countsOf, std::span(byMember).subspan(first),
                 byTarget ? std::span(byTarget->local()).subspan(first) : std::span<Tally>{}},
                inner);
        });
    Distances all{{}, byMember};
    for (const GroupCounts& part : perThread) {
        for (auto [total, counts] : std::views::zip(all.pairsByLength, part)) {
            addTo(total, counts);
        }
    }
    for (const auto [person, value] : std::views::zip(members.items, byMember)) {
        all.closeness[person] = value;
    }
    return all;
}

PathCounts scaledUp(std::vector<double> byLength, const GroupCounts& byGroup,
                    const ContactNetwork& network, SourceSample sample)
{
    const std::size_t people = network.personCount();
    std::array<double, SourceSample::groups> sourcesOf{};
    for (const PersonId source : sample.among(people)) {
        ++sourcesOf[randomGroupOf(source)];
    }
    std::array<double, SourceSample::groups> totals{};
    std::ranges::transform(byGroup, totals.begin(), sumOf);
    PathCounts::Intervals intervals{
        sample.ratio(totals, sourcesOf, people).times(static_cast<double>(people)), {}};
    for (std::size_t i = 0; i < byLength.size(); ++i) {
        std::array<double, SourceSample::groups> own{};
        std::ranges::transform(byGroup, own.begin(), [i](const std::vector<double>& counts) {
            return i < counts.size() ? counts[i] : 0;
        });
        intervals.shares.push_back(sample.ratio(own, totals, people));
        byLength[i] *= static_cast<double>(people) / static_cast<double>(sample.size);
    }
    PathCounts counts = PathCounts::of(std::move(byLength));
    counts.intervals = std::move(intervals);
    return counts;
}

} // namespace

double searchCost(const ContactNetwork& network, std::uint32_t width, const Progress& progress)
{
    const Groups<PersonId>& members = network.index<Components>(progress).members;
    double rows = 0;
    for (const auto [component, contacts] :
         network.index<ComponentSizes>(progress).contacts | std::views::enumerate) {
        rows += contacts * std::ceil(static_cast<double>(members[component].size()) / width);
    }
    return rows * (network.isMutual() ? 2 : 1);
}

double distanceCost(const ContactNetwork& network, const Progress& progress)
{
    return searchCost(network, sourcesPerDistanceBlock, progress)
           + network.index<Components>().pairs();
}

PathCounts shortestPaths(const ContactNetwork& network, Duration delta, const Progress& progress,
                         SourceSample sample)
{
    const GroupCounts byGroup = measureAllDistances(network, delta, sample, progress).pairsByLength;
    std::vector<double> byLength;
    for (const std::vector<double>& counts : byGroup) {
        addTo(byLength, counts);
    }
    return sample.isEverybody() ? PathCounts::of(byLength)
                                : scaledUp(byLength, byGroup, network, sample);
}

std::vector<double> closeness(const ContactNetwork& network, Duration delta,
                              const Progress& progress)
{
    return measureAllDistances(network, delta, {}, progress).closeness;
}

std::vector<Estimate> estimateCloseness(const ContactNetwork& network, Duration delta,
                                        SourceSample targets, const Progress& progress)
{
    const auto reversed = network.searchIndex<ReversedTime>(progress.cancelOnly());
    TargetTallies perThread(network.personCount());
    measureAllDistances(*reversed->network, delta, targets, progress, &perThread);
    std::vector<Tally> tallies(network.personCount());
    for (const std::vector<Tally>& part : perThread) {
        addTo(tallies, part);
    }
    std::vector<TermSums> sums(tallies.size());
    for (const auto [person, tally] :
         std::views::zip(reversed->network->index<Components>().members.items, tallies)) {
        sums[person] = tally.inUnitsOf(DistanceSums::one);
    }
    return targets.totals(sums);
}

std::vector<std::uint64_t> pairsByDelta(const ContactNetwork& network,
                                        const std::vector<Duration>& deltas,
                                        const Progress& progress, SourceSample sample)
{
    // The number never falls as δ grows, so between two equal results there is nothing to compute.
    std::vector<std::uint64_t> pairs(deltas.size());
    std::vector<std::size_t> due{0};
    if (deltas.size() > 1) {
        due.push_back(deltas.size() - 1);
    }
    std::vector<std::pair<std::size_t, std::size_t>> gaps{{0, deltas.size() - 1}};
    for (std::size_t done = 0; !due.empty();) {
        // A search needs little memory, and a small sample leaves a core idle.
        parallelFor(due.size(), progress.cancelOnly(), [&](std::size_t i) {
            pairs[due[i]] =
                accessibility(network, deltas[due[i]], progress.cancelOnly(), sample).pairs();
        });
        progress.checkpoint(done += due.size(), deltas.size());
        due.clear();
        for (const auto& [low, high] : std::exchange(gaps, {})) {
            if (pairs[low] == pairs[high]) {
                std::ranges::fill(std::span(pairs).subspan(low, high - low), pairs[high]);
            } else if (high - low > 1) {
                const std::size_t middle = due.emplace_back((low + high) / 2);
                gaps.insert(gaps.end(), {{low, middle}, {middle, high}});
            }
        }
    }
    return pairs;
}

Accessibility accessibility(const ContactNetwork& network, Duration delta, const Progress& progress,
                            SourceSample sample, const ListenerFactory& listenerFor)
{
    const std::span<const Duration> times = network.contacts().times;
    tbb::enumerable_thread_specific<std::vector<std::uint64_t>> newPairs(times.size(), 0);
    forEachSpread(network, delta, sourcesPerBlock, sample, progress,
                  [&](const Spread& spread, const Progress& inner) {
                      spreadSources(spread, newPairs.local(),
                                    listenerFor ? listenerFor(spread) : nullptr, inner);
                  });

    Accessibility growth{std::vector<std::uint64_t>(times.size())};
    std::uint64_t pairs = sample.sizeAmong(network.personCount());
    for (std::size_t snapshot = 0; snapshot < times.size(); ++snapshot) {
        for (const std::vector<std::uint64_t>& part : newPairs) {
            pairs += part[snapshot];
        }
        growth.pairsBySnapshot[snapshot] = pairs;
    }
    return growth;
}

std::optional<Duration> timeToConnect(const ContactNetwork& network, const Accessibility& growth,
                                      unsigned percent, SourceSample sample)
{
    const std::uint64_t all = sample.sizeAmong(network.personCount()) * network.personCount();
    const auto reached =
        std::ranges::lower_bound(growth.pairsBySnapshot, (all * percent + 99) / 100);
    if (reached == growth.pairsBySnapshot.end()) {
        return std::nullopt;
    }
    const auto snapshot = static_cast<std::size_t>(reached - growth.pairsBySnapshot.begin());
    return network.contacts().times[snapshot] - network.start();
}

} // namespace contactscope
