#pragma once

#include "core/contacts/contact_network.h"
#include "core/outbreak/draws.h"
#include "core/outbreak/model.h"

#include <queue>

namespace contactscope {

struct Case {
    PersonId person;
    /// A position among the cases. The index case has its own.
    std::uint32_t infector;
    Duration infected;
    /// They infect later than `onset`, and up to `ends`, when they recover or isolate.
    Duration onset;
    Duration ends;
};

/// The state of one run, and all the rules of the model. Whatever walks the contacts calls
/// `expose`, in time order, for each contact that would transmit.
class Outbreak {
public:
    /// As bits, so that one test tells whether a contact joins a susceptible person and a case.
    enum class State : std::uint8_t { Immune = 0, Susceptible = 1, Infected = 2 };

    enum class Purpose : std::uint8_t {
        Introduction,
        Course,
        Contacts,
        Vaccine,
        Detection,
        Cohort,
        Sweep,
        Exposure
    };

    Outbreak(const ContactNetwork& network, const OutbreakModel& model);

    /// Infects the index case, unless all who could be one are protected.
    void begin(std::uint64_t run);
    /// The index case of a run, unless they prove to be protected.
    [[nodiscard]] PersonId firstCandidate(std::uint64_t run) const;
    /// To the `people` for whom `isWithin` holds, the index case among them.
    void confineTo(std::size_t people, const auto& isWithin)
    {
        m_susceptibles =
            static_cast<std::ptrdiff_t>(people) - 1 - std::ranges::count_if(m_protected, isWithin);
    }
    /// Whether the susceptible `target` is infected. The source is a position among the cases.
    bool expose(std::uint32_t source, PersonId target, Duration time);
    /// The same for a contact between a susceptible person and a case that may not be infectious.
    bool meet(Pair contact, Duration time);
    /// Carries out the closures that are still to come.
    void finish() { closeGroupsBefore(unlimited); }

    [[nodiscard]] Draws drawsFor(Purpose purpose, std::uint32_t subject) const
    {
        return m_draws.ahead(8 * subject + std::to_underlying(purpose));
    }
    [[nodiscard]] const State* states() const { return m_states.data(); }
    [[nodiscard]] bool isSusceptible(PersonId person) const
    {
        return m_states[person] == State::Susceptible;
    }
    /// False if they have been, or will be, something else at that time.
    [[nodiscard]] bool mayBeInfectiousAt(PersonId person, Duration time) const
    {
        return m_states[person] == State::Infected ? time > m_cases[m_caseOf[person]].onset
                                                         && time <= m_cases[m_caseOf[person]].ends
                                                   : isSusceptible(person);
    }
    /// Whether an exposure can come to nothing and leave its target susceptible.
    [[nodiscard]] bool preventsContacts() const { return m_preventsContacts; }
    [[nodiscard]] Duration cutoff() const { return m_cutoff; }
    [[nodiscard]] bool hasSusceptibles() const { return m_susceptibles > 0; }
    /// In the order of their infections.
    [[nodiscard]] const std::vector<Case>& cases() const { return m_cases; }
    /// Nobody who is infected so far infects after this.
    [[nodiscard]] Duration lastInfectious() const { return std::min(m_lastEnd, m_cutoff); }
    [[nodiscard]] bool isOverAt(Duration time) const
    {
        return time > lastInfectious() || !hasSusceptibles();
    }
    /// Whether it could have gone on past the horizon.
    [[nodiscard]] bool isCut() const
    {
        return m_lastEnd > m_cutoff && hasSusceptibles()
               && (m_model.period || m_cutoff < m_lastContact);
    }
    /// In isolation and in closed groups, summed over people.
    [[nodiscard]] std::int64_t secondsLost() const { return m_secondsLost; }

private:
    struct GroupState {
        std::uint32_t size = 0;
        std::size_t isolated = 0;
        Duration closedUntil = Duration::min();
    };

    void reset();
    [[nodiscard]] std::size_t candidates() const
    {
        return m_model.indexCases.empty() ? m_states.size() : m_model.indexCases.size();
    }
    [[nodiscard]] PersonId drawCandidate(std::uint64_t run, Draws& draws) const;
    void infectIndexCase(std::uint64_t run, Duration time);
    /// Finds out, when it first matters, whether a vaccine protects them.
    bool provesProtected(PersonId person);
    [[nodiscard]] bool isPrevented(PersonId source, PersonId target, Duration time);
    void infect(PersonId person, std::uint32_t infector, Duration time);
    [[nodiscard]] Duration isolationOf(const Case& patient) const;
    void closeGroupsBefore(Duration time);
    /// `time` + `factor` × `length`, but at most just past the horizon, so that nothing overflows.
    [[nodiscard]] Duration after(Duration time, Duration length, double factor = 1) const;
    [[nodiscard]] std::uint32_t groupOf(PersonId person) const
    {
        return m_model.groupOf.empty() ? 0 : m_model.groupOf[person];
    }

    const OutbreakModel& m_model;
    const Interventions& m_measures;
    Duration m_firstContact;
    Duration m_lastContact;
    std::size_t m_unvaccinated;
    bool m_vaccinates;
    bool m_isolates;
    bool m_preventsContacts;

    Draws m_seeded;
    Draws m_draws{0};
    std::vector<State> m_states;
    std::vector<std::uint32_t> m_caseOf;
    std::vector<Case> m_cases;
    std::vector<PersonId> m_protected;
    std::ptrdiff_t m_susceptibles = 0;
    Duration m_cutoff{0};
    Duration m_lastEnd{0};
    Duration m_firstScreening{0};
    std::size_t m_dosesLeft = 0;
    std::size_t m_candidatesLeft = 0;
    std::vector<GroupState> m_groups;
    /// The time and the group of each, the earliest on top.
    using Isolation = std::pair<Duration, std::uint32_t>;
    std::priority_queue<Isolation, std::vector<Isolation>, std::greater<>> m_isolations;
    std::int64_t m_secondsLost = 0;
};

[[nodiscard]] inline bool joinsCaseAndSusceptible(const Pair& contact,
                                                  const Outbreak::State* states)
{
    return (std::to_underlying(states[contact.source]) | std::to_underlying(states[contact.target]))
           == 3;
}

} // namespace contactscope
