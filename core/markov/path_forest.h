#pragma once

#include "core/base/grouping.h"
#include "core/paths/ties.h"

namespace contactscope {

/// An arc, among those that leave one person.
struct Departure {
    static constexpr std::uint32_t none = UINT32_MAX;

    PersonId target;
    /// The departure that it hands on to, or `none`.
    std::uint32_t next;
    /// The paths that are handed on to it. With none, one path starts here.
    std::uint32_t inherited;

    [[nodiscard]] std::uint32_t paths() const { return std::max(inherited, 1U); }
};

/// The `first` paths at one δ. They share tails, so each arc is weighted by the paths through it
/// and none is listed. The links are those of HandOns, cut at δ and ordered by person. They are
/// found afresh, because for a shuffled network that index would cost more than the fit.
/// Cost: O(arcs).
struct PathForest {
    PathForest(const ContactNetwork& network, Duration delta, Ties ties,
               const Progress& progress = {});

    /// The share of the hand-ons that go straight back, as in A → B → A. NaN if there are none.
    [[nodiscard]] double shareOfReturns() const;

    /// By the person who is left, in time order. Of simultaneous ones, the chosen one comes first.
    Groups<Departure> departures;
    /// The sum of log P(v₀) over the paths, where P is a person's share of all visits.
    double startLikelihood = 0;
};

} // namespace contactscope
