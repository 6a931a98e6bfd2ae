#pragma once

#include "core/base/enum_names.h"
#include "core/base/lazy.h"
#include "core/contacts/arcs.h"
#include "core/contacts/people.h"

#include "core/contacts/recording.h"
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <typeindex>

namespace contactscope {

enum class Direction {
    /// A contact gives the arcs i→j and j→i.
    Mutual,
    /// A contact gives the one arc that is listed.
    OneWay
};

template <>
inline constexpr auto enumNames<Direction> =
    spelled<Direction>({{Direction::Mutual, "mutual"}, {Direction::OneWay, "one-way"}});

/// The gaps between consecutive distinct timestamps. All are zero with fewer than two of them.
struct TimeGaps {
    Duration least{0};
    /// Rounded down to a nanosecond, which changes no comparison with a gap.
    Duration mean{0};
    Duration greatest{0};
    /// Their greatest common divisor: results can change only at multiples of it.
    Duration resolution{0};
    /// The default δ: the mean gap, but long enough for a conversation to go on from scan to scan.
    Duration usualDelta{0};
};

/// All but `usualDelta`.
[[nodiscard]] TimeGaps measureGaps(std::span<const Duration> times);

/// Who met whom and when. Immutable, so any number of threads may share one.
class ContactNetwork {
public:
    /// `contacts` must be tidy, with the lower id first in each pair if they are mutual.
    ContactNetwork(std::shared_ptr<const People> people, std::shared_ptr<const Timeline> contacts,
                   Direction direction, const Recording& recording);

    [[nodiscard]] const People& people() const { return *m_people; }
    [[nodiscard]] std::size_t personCount() const { return m_people->size(); }
    [[nodiscard]] const Timeline& contacts() const { return *m_contacts; }
    [[nodiscard]] Direction direction() const { return m_direction; }
    [[nodiscard]] bool isMutual() const { return m_direction == Direction::Mutual; }
    [[nodiscard]] const TimeGaps& gaps() const { return m_gaps; }
    /// The time of the first contact. Zero, unless this is a selection from a longer recording.
    [[nodiscard]] Duration start() const;
    /// T: from the first contact to the last.
    [[nodiscard]] Duration span() const;
    [[nodiscard]] const Recording& recording() const { return m_recording; }
    [[nodiscard]] const std::optional<Clock>& clock() const { return m_recording.clock; }
    /// Whether there is a step, and all times are a whole number of steps apart.
    [[nodiscard]] bool liesOnStepGrid() const
    {
        return m_recording.step > Duration{0}
               && m_gaps.resolution % m_recording.step == Duration{0};
    }

    [[nodiscard]] Arcs arcs() const { return {*m_contacts, isMutual()}; }

    /// The same people with other contacts, which are made tidy here.
    [[nodiscard]] std::shared_ptr<const ContactNetwork>
    withContacts(Timeline contacts, const Progress& progress = {}) const;

    /// A structure that does not depend on δ, built at most once from (network, progress). A type
    /// with a default constructor, such as Latest, starts empty and serves as a cache.
    template <typename Index>
    [[nodiscard]] const Index& index(const Progress& progress = {}) const
    {
        return *built<Index>(m_slots, progress);
    }

    /// Uses the other network's index as this one's. Call it before any other thread has this one.
    template <typename Index>
    void inheritIndex(const ContactNetwork& other, const Progress& progress) const
    {
        (void)other.index<Index>(progress);
        m_slots[typeid(Index)] = other.slotFor(other.m_slots, typeid(Index));
    }

    /// Like index(), for a structure that is as large as the network and serves only one kind of
    /// search, so that it is worth releasing.
    template <typename Index>
    [[nodiscard]] std::shared_ptr<const Index> searchIndex(const Progress& progress = {}) const
    {
        return built<Index>(m_searchSlots, progress);
    }

    /// Hands the search indexes to the caller. They are freed once the result is dropped and no
    /// search uses them, and are built again when asked for.
    [[nodiscard]] std::shared_ptr<const void> releaseSearchIndexes() const;

private:
    using Slots = std::map<std::type_index, std::shared_ptr<const Lazy<void>>>;

    [[nodiscard]] std::shared_ptr<const Lazy<void>> slotFor(Slots& among,
                                                            std::type_index type) const;

    template <typename Index>
    std::shared_ptr<const Index> built(Slots& among, const Progress& progress) const
    {
        return std::static_pointer_cast<const Index>(
            slotFor(among, typeid(Index))->get(progress, [&] {
                if constexpr (std::default_initializable<Index>) {
                    return std::make_shared<const Index>();
                } else {
                    return std::make_shared<const Index>(*this, progress);
                }
            }));
    }

    std::shared_ptr<const People> m_people;
    std::shared_ptr<const Timeline> m_contacts;
    Direction m_direction;
    Recording m_recording;
    TimeGaps m_gaps;
    mutable std::mutex m_slotsMutex;
    mutable Slots m_slots;
    mutable Slots m_searchSlots;
};

using NetworkPtr = std::shared_ptr<const ContactNetwork>;

} // namespace contactscope
