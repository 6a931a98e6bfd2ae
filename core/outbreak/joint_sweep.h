#pragma once

#include "core/outbreak/susceptible_walk.h"

namespace contactscope {

/// Takes up to 64 runs through every contact together, each in one bit of a word. Where many are
/// infected, that costs a run less than going from case to case.
///
/// The bits mark, for each contact, the runs in which it might infect. One stream of jumps goes
/// over all the marks, and where it lands that run's Outbreak decides. Each mark has its own chance
/// to be landed on, so the runs stay independent. Paired runs must share their draws with another
/// scenario, so there each mark has its own.
class JointSweep {
public:
    struct Run {
        Outbreak* outbreak;
        std::uint32_t component;
        /// The run has already been through the contacts up to this time.
        Duration after;
    };

    JointSweep(const Epidemic& epidemic, const Progress& progress);

    /// Brings the runs to their end. They are at most the epidemic's `sweptAtOnce`.
    void finish(std::span<const Run> runs);

private:
    struct Lane {
        Outbreak* outbreak;
        std::uint32_t component;
        /// How far its time is ahead of the sweep's, so that all join in the first repetition.
        Duration ahead;
        /// In the sweep's time.
        Duration joins;
        std::size_t susceptibleArcs = 0;

        [[nodiscard]] Duration ownTime(Duration time) const
        {
            return ahead > Duration{0} && time > unlimited - ahead ? unlimited : time + ahead;
        }
    };
    struct Onset {
        PersonId person;
        std::uint32_t lane;
    };

    void turnTo(std::uint32_t component);
    void begin();
    /// Goes through the contacts from where the next lane joins, until none of those that have
    /// joined needs it.
    void sweep();
    [[nodiscard]] bool isNeededAt(Duration time);
    [[nodiscard]] bool hasFewArcs(const Lane& lane) const
    {
        return static_cast<double>(lane.susceptibleArcs) <= m_fewArcs;
    }
    void handOver(Duration swept);
    [[nodiscard]] std::vector<Onset>& onsetsIn(std::int64_t slice)
    {
        return m_onsets[slice & (std::ssize(m_onsets) - 1)];
    }
    /// Brings the bits up to the end of the next block of contacts.
    void advanceTo(Duration time);
    void enter(const Case& patient, std::uint32_t lane);

    void sweepBlock(std::size_t first, std::size_t end, Duration shift);
    void meet(std::uint32_t lane, Pair contact, Duration time);

    const Epidemic& m_epidemic;
    const OutbreakModel& m_model;
    Pacer m_pacer;
    SusceptibleWalk m_tail;

    /// Those of one component that are still to be finished, the earliest first.
    std::span<Lane> m_lanes;
    SpreadIndex::Contacts m_contacts;
    /// With no more arcs among its susceptibles, a lane is better left to m_tail.
    double m_fewArcs = 0;
    /// How many lanes have joined, and how many of those are known to need no more sweeping.
    std::uint32_t m_joined = 0;
    std::uint32_t m_done = 0;
    /// For each person, a bit for each lane.
    std::vector<std::uint64_t> m_susceptible;
    std::vector<std::uint64_t> m_infectious;
    Draws m_draws{0};
    /// The length of the current jump, and how many marks ahead it lands.
    std::size_t m_jump = 0;
    std::size_t m_marksLeft = 0;
    /// Latent cases wait in a ring of time slices, each 2^m_sliceBits ns long.
    std::vector<std::vector<Onset>> m_onsets;

    int m_sliceBits = 0;
    std::int64_t m_slice = 0;
};

} // namespace contactscope
