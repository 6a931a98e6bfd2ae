#pragma once

#include "core/outbreak/group_mixing.h"
#include "core/outbreak/joint_sweep.h"
#include "core/outbreak/outbreak.h"
#include "core/outbreak/spread_index.h"
#include <deque>

namespace contactscope {

/// A model on a network, with all that its runs share. Any number of threads may use one.
struct Epidemic {
    /// The network must outlive it. For any contacts but the recorded ones, transmission must be
    /// below 1.
    Epidemic(const ContactNetwork& contacts, OutbreakModel itsModel, const Progress& progress = {});

    const ContactNetwork& network;
    OutbreakModel model;
    std::shared_ptr<const SpreadIndex> index;
    const Components& components;
    Jumps jumps;
    std::optional<GroupMixing> mixing;
};

/// Makes runs on one thread. Run r depends only on the model and r. Its cost is that of the
/// contacts that would transmit: the cases' own while they are few, then all in their component,
/// and at last the susceptibles' own.
class Simulator {
public:
    Simulator(const Epidemic& epidemic, const Progress& progress);

    /// Valid until the next call.
    const Outbreak& run(std::uint64_t number);

    /// Shows each run's number and outbreak to `visit`, in no fixed order.
    void runEach(std::uint64_t first, std::uint64_t end, const auto& visit)
    {
        for (std::uint64_t number = first; number < end; ++number) {
            if (runAlone(number)) {
                visit(number, *m_outbreak);
            }
            if (!m_waiting.empty() && (number + 1 == end || !hasRoomToWait())) {
                finishWaiting();
                for (const auto [waited, outbreak] :
                     std::views::zip(m_waitingNumbers, m_outbreaks)) {
                    visit(waited, outbreak);
                }
                m_waitingNumbers.clear();
            }
        }
    }

private:
    /// Somebody's next contact that would transmit, and where the search for the one after it goes
    /// on.
    struct Chance {
        Duration time;
        /// A position among the cases or, in the walk by susceptible, that person.
        std::uint32_t owner;
        PersonId partner;
        /// In the owner's contacts, and how far the repetition that it is in lies from the
        /// recording.
        std::int64_t contact;
        Duration shift;
        Draws draws;
    };

    struct Due {
        Duration time;
        std::uint32_t chance;
    };

    /// False if the run now waits for a sweep.
    bool runAlone(std::uint64_t number);
    [[nodiscard]] bool sweeps(std::size_t peopleInComponent) const;
    [[nodiscard]] bool hasRoomToWait() const;
    void finishWaiting();

    /// Stops at `enoughCases`, and then returns the time up to which all is done.
    std::optional<Duration> walkByCase(std::size_t enoughCases);
    void follow(std::uint32_t source);
    void queueNext(Chance& chance);
    bool findRecorded(Chance& chance, PersonId person, Duration last);
    bool findAveraged(Chance& chance, const Case& patient);
    [[nodiscard]] bool canStillInfect(PersonId person) const;

    /// Stops once the susceptibles have few contacts, and then returns the time up to which all is
    /// done.
    template <bool Mutual>
    std::optional<Duration> walkByTime(std::uint32_t component, Duration after);
    template <bool Mutual>
    void walkBlock(const SpreadIndex::Contacts& contacts, std::size_t first, std::size_t from,
                   std::size_t end, Duration shift);

    void walkBySusceptible(std::uint32_t component, Duration after);
    void queueNextRisk(Chance& chance);

    /// push() queues an element of m_chances, and pop() returns the position of the earliest one.
    void push(const Chance& chance);
    std::uint32_t pop();

    const Epidemic& m_epidemic;
    const OutbreakModel& m_model;
    const SpreadIndex& m_index;
    Duration m_firstContact;
    /// Of the averaged contacts: the time in which each is made once, and its hazard.
    Duration m_averagedOver;
    double m_hazard;
    /// How many contacts the walk by time takes with one stream of draws.
    std::uint32_t m_blockSize;
    std::vector<Chance> m_chances;
    /// A heap, the earliest first.
    std::vector<Due> m_due;
    const Progress& m_progress;
    Pacer m_pacer;
    /// Those of the waiting runs, and then that of the current one.
    std::deque<Outbreak> m_outbreaks;
    Outbreak* m_outbreak;
    std::vector<JointSweep::Run> m_waiting;
    std::vector<std::uint64_t> m_waitingNumbers;
    std::optional<JointSweep> m_sweep;
};

} // namespace contactscope
