#pragma once

#include "core/outbreak/outbreak.h"
#include "core/outbreak/spread_index.h"

namespace contactscope {

/// Takes up to 64 runs through every contact together, each in one bit of a word. Where much
/// transmits, that costs a run less than jumping from one such contact to the next.
///
/// The bits only pick out the contacts that might infect, and each run's Outbreak decides. A draw
/// depends only on the run and the contact, so a run's result does not depend on which other runs
/// share its sweep.
class JointSweep {
public:
    static constexpr std::size_t width = 64;

    struct Run {
        Outbreak* outbreak;
        std::uint32_t component;
        /// The run has already been through the contacts up to this time.
        Duration after;
    };

    JointSweep(const ContactNetwork& network, const SpreadIndex& index, const OutbreakModel& model,
               const Progress& progress);

    /// Brings the runs to their end.
    void finish(std::vector<Run> runs);

private:
    struct Bits {
        std::uint64_t susceptible;
        std::uint64_t infectious;
    };
    struct Onset {
        PersonId person;
        std::uint32_t run;
    };

    /// Goes through the contacts from where the next run to join left off, until all the runs that
    /// have joined are over.
    void sweep();
    [[nodiscard]] bool anyGoesOnAt(Duration time);
    /// Brings the bits up to the end of the next block of contacts.
    void advanceTo(Duration time);
    void enter(const Case& patient, std::uint32_t run);
    template <bool Mutual>
    void sweepBlock(std::size_t first, std::size_t end, Duration shift);
    void meet(std::uint32_t run, Pair contact, Duration time);

    const ContactNetwork& m_network;
    const SpreadIndex& m_index;
    const OutbreakModel& m_model;
    Pacer m_pacer;

    /// The runs of the component that is being swept, the earliest first.
    std::span<const Run> m_runs;
    SpreadIndex::Contacts m_contacts;
    /// How many of them have joined, and how many of those are known to be over.
    std::uint32_t m_joined = 0;
    std::uint32_t m_over = 0;
    std::vector<Bits> m_people;
    /// For each run, in this repetition of the contacts.
    std::vector<Draws> m_draws;
    /// Latent cases wait in a ring of time slices, each 2^m_sliceBits ns long.
    std::vector<std::vector<Onset>> m_onsets;
    int m_sliceBits;
    std::int64_t m_slice = 0;
};

} // namespace contactscope
