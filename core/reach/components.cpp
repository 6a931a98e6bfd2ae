#include "core/reach/components.h"
#include "core/graph/graph.h"

namespace contactscope {
namespace {

constexpr PersonId nobody = UINT32_MAX;

/// `keep(pair)` chooses; `endSnapshot(pairs)` follows each timestamp.
template <typename Keep, typename EndSnapshot>
std::vector<LocalContacts> distribute(const ContactNetwork& network, const Progress& progress,
                                      bool keepsAll, const Keep& keep,
                                      const EndSnapshot& endSnapshot)
{
    const auto& components = network.index<Components>(progress.cancelOnly());
    const Timeline& contacts = network.contacts();
    std::vector<LocalContacts> lists(components.members.size());
    // Reserved, because a list that grows by copying needs its memory twice.
    const auto largest = std::ranges::max(
        indices(lists.size()), {}, [&](std::uint32_t i) { return components.members[i].size(); });
    if (keepsAll && 2 * components.members[largest].size() > network.personCount()) {
        lists[largest].pairs.reserve(contacts.size());
        lists[largest].snapshots.reserve(contacts.snapshots());
    }
    Pacer pacer(progress, contacts.size());
    for (std::uint32_t snapshot = 0; snapshot < contacts.snapshots(); ++snapshot) {
        const std::span<const Pair> pairs = contacts.pairs[snapshot];
        for (const Pair pair : pairs) {
            if (keep(pair)) {
                LocalContacts& own = lists[components.componentOf[pair.source]];
                own.pairs.push_back(
                    {components.localId[pair.source], components.localId[pair.target]});
                if (own.snapshots.empty() || own.snapshots.back().snapshot != snapshot) {
                    own.snapshots.push_back({snapshot, 0});
                }
                own.snapshots.back().end = static_cast<std::uint32_t>(own.pairs.size());
            }
        }
        endSnapshot(pairs);
        pacer.advance(pairs.size());
    }
    return lists;
}

} // namespace

Components::Components(const ContactNetwork& network, const Progress& progress)
{
    const std::size_t people = network.personCount();
    componentOf = connectedComponents(people, network.contacts().pairs.items, progress);
    std::vector<std::uint32_t> sizes(std::ranges::max(componentOf) + 1);
    for (const std::uint32_t component : componentOf) {
        localId.push_back(sizes[component]++);
    }
    members = membersByGroup(componentOf, sizes.size());
}

ComponentContacts::ComponentContacts(const ContactNetwork& network, const Progress& progress)
{
    byComponent = distribute(
        network, progress, true, [](Pair) { return true; }, [](std::span<const Pair>) {});
}

InformativeContacts::InformativeContacts(const ContactNetwork& network, const Progress& progress)
{
    // toldAll[u] = v: everything that has reached u has reached v as well.
    std::vector<PersonId> toldAll(network.personCount(), nobody);
    std::vector<Pair> kept;
    const bool mutual = network.isMutual();
    const auto keep = [&](Pair pair) {
        if (toldAll[pair.source] == pair.target
            && (!mutual || toldAll[pair.target] == pair.source)) {
            return false;
        }
        kept.push_back(pair);
        return true;
    };
    const auto endSnapshot = [&](std::span<const Pair>) {
        for (const Pair pair : kept) {
            toldAll[pair.source] = pair.target;
            if (mutual) {
                toldAll[pair.target] = pair.source;
            }
        }
        // What is heard from a third person during this timestamp has not been passed on.
        const auto hear = [&](PersonId listener, PersonId speaker) {
            toldAll[listener] = toldAll[listener] == speaker ? speaker : nobody;
        };
        for (const Pair pair : kept) {
            hear(pair.target, pair.source);
            if (mutual) {
                hear(pair.source, pair.target);
            }
        }
        kept.clear();
    };
    byComponent = distribute(network, progress, false, keep, endSnapshot);
}

std::vector<SourceBlock> sourceBlocks(const Groups<PersonId>& sources, std::uint32_t width)
{
    std::vector<SourceBlock> blocks;
    for (std::uint32_t component = 0; component < sources.size(); ++component) {
        const auto size = static_cast<std::uint32_t>(sources[component].size());
        for (std::uint32_t first = 0; first < size; first += width) {
            blocks.push_back({component, first, std::min(width, size - first)});
        }
    }
    return blocks;
}

double Components::pairs() const
{
    double pairs = 0;
    for (std::size_t component = 0; component < members.size(); ++component) {
        pairs += std::pow(members[component].size(), 2);
    }
    return pairs;
}

} // namespace contactscope
