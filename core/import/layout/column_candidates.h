#pragma once

#include "core/import/layout/column_checks.h"

#include <cmath>
#include <tuple>

namespace contactscope {

/// A column that could hold the times.
struct TimeCandidate {
    std::size_t column;
    TimeSigns signs;
    /// A column that could hold the ends.
    std::optional<std::size_t> end{};
    /// Labels that are listed smaller one first also follow each other, but not closely.
    bool endIsClose = false;

    [[nodiscard]] bool hasEndBeside() const { return end == column + 1; }
    [[nodiscard]] bool startsIntervals() const { return hasEndBeside() && endIsClose; }
    [[nodiscard]] bool isSound() const
    {
        return !signs.likeWeight && (!signs.constant || signs.isClock);
    }
    [[nodiscard]] auto merit() const
    {
        return std::tuple{isSound(),     signs.isClock, hasEndBeside(),
                          signs.stepped, signs.inOrder, !signs.constant};
    }
};

/// Two columns that could hold the people.
struct PeopleCandidate {
    std::size_t first;
    std::size_t second;
    PeopleSigns signs;
    /// What the other columns offer, best first.
    std::vector<TimeCandidate> times{};
    /// They hold times, measures or the classes of another pair, or mostly one label twice.
    bool absurd = false;
    /// The header calls both by a word for people or their labels.
    bool named = false;
    /// One of them looks like a running count of each pair's meetings.
    bool oneCounts = false;
    bool smallerFirst = false;

    [[nodiscard]] bool has(std::size_t column) const { return column == first || column == second; }
    [[nodiscard]] bool sideBySide() const { return second == first + 1; }
    [[nodiscard]] const TimeCandidate& time() const { return times.front(); }
    [[nodiscard]] bool isSortedList() const
    {
        return smallerFirst && signs.sharing >= 0.3 && time().signs.inOrder;
    }
    /// t i j, i j t, and the same with an end after the time.
    [[nodiscard]] bool isWellKnown() const
    {
        const std::size_t afterTimes = time().hasEndBeside() ? 2 : 1;
        return sideBySide()
               && (first == 0 ? time().column == 2 : time().column == 0 && first == afterTimes);
    }
    [[nodiscard]] auto merit() const
    {
        return std::tuple{!absurd,
                          named,
                          !oneCounts,
                          signs.passes(),
                          time().signs.isClock,
                          time().startsIntervals(),
                          isSortedList(),
                          std::lround(5 * signs.sharing),
                          time().isSound(),
                          signs.alike,
                          signs.few,
                          time().signs.stepped,
                          sideBySide(),
                          isWellKnown()};
    }
};

/// Whether `rival` is no match for `best`, so that the user need not be asked.
[[nodiscard]] bool outdoes(const PeopleCandidate& best, const PeopleCandidate& rival);
[[nodiscard]] bool outdoes(const TimeCandidate& best, const TimeCandidate& rival);

} // namespace contactscope
