#pragma once

#include "core/reach/components.h"

namespace contactscope {

/// How many of the first `count` hold, where those come first. It takes no branch that could be
/// mispredicted.
[[nodiscard]] std::size_t countLeading(std::size_t count, const auto& holds)
{
    std::size_t first = 0;
    for (; count > 1; count -= count / 2) {
        first += count / 2 * static_cast<std::size_t>(holds(first + count / 2 - 1));
    }
    return first + static_cast<std::size_t>(count == 1 && holds(first));
}

/// The contacts as an outbreak goes through them: by component, since it never leaves one, and by
/// person. Cost: O(contacts), and 44 bytes for each.
struct SpreadIndex {
    SpreadIndex(const ContactNetwork& network, const Progress& progress);

    /// A contact through which a person can infect.
    struct [[gnu::packed, gnu::aligned(4)]] Arc {
        Duration::rep nanoseconds;
        PersonId target;

        /// From a copy, since no reference may bind to a packed member.
        [[nodiscard]] Duration time() const { return Duration(Duration::rep{nanoseconds}); }
    };

    /// In one cache line, all that most cases need.
    struct alignas(32) Person {
        /// The times of their first and last arc.
        Duration first = unlimited;
        Duration last = Duration::min();
        std::uint32_t firstArc = 0;
        std::uint32_t arcCount = 0;
        /// From `first` on, their time is cut into slices of 2^sliceBits ns, about one for every
        /// four arcs.
        std::uint32_t firstSlice = 0;
        std::uint32_t sliceBits = 0;
    };

    /// Those of one component, in time order.
    struct Contacts {
        std::span<const Pair> pairs;
        const Duration* times = nullptr;

        [[nodiscard]] std::size_t size() const { return pairs.size(); }
        [[nodiscard]] Duration timeOf(std::size_t contact) const { return times[contact]; }
        [[nodiscard]] Duration span() const { return timeOf(size() - 1) - timeOf(0); }
        [[nodiscard]] std::size_t countUpTo(Duration time) const
        {
            return countLeading(size(), [&](std::size_t i) { return timeOf(i) <= time; });
        }
    };

    [[nodiscard]] Contacts contactsOf(std::uint32_t component) const
    {
        return {contacts[component], times.data() + contacts.offsets[component]};
    }

    [[nodiscard]] std::span<const Arc> arcsOf(const Person& person) const
    {
        return {arcs.data() + person.firstArc, person.arcCount};
    }

    /// How many of their arcs are at this time or before. It may miss up to `slack` of them.
    [[nodiscard]] std::size_t arcsUpTo(const Person& person, Duration time, double slack = 0) const
    {
        if (time >= person.last) {
            return person.arcCount;
        }
        const std::uint32_t* const slice =
            &arcsBeforeSlice[person.firstSlice
                             + (std::max((time - person.first).count(), Duration::rep{0})
                                >> person.sliceBits)];
        if (slice[1] - slice[0] <= slack) {
            return slice[0];
        }
        const Arc* const inSlice = &arcs[person.firstArc + slice[0]];
        return slice[0] + countLeading(slice[1] - slice[0], [&](std::size_t i) {
                   return inSlice[i].time() <= time;
               });
    }

    /// For each component in time order, and the time of each.
    Groups<Pair> contacts;
    std::vector<Duration> times;
    std::vector<Person> people;
    std::vector<Arc> arcs;
    std::vector<std::uint32_t> arcsBeforeSlice;

private:
    void listByComponent(const ContactNetwork& network, const Progress& progress);
    void listByPerson(const ContactNetwork& network, const Progress& progress);
};

} // namespace contactscope
