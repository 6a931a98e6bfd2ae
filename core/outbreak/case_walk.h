#pragma once

#include "core/outbreak/arc_jumper.h"
#include "core/outbreak/offer_queue.h"
#include "core/outbreak/outbreak.h"

#include <variant>

namespace contactscope {

/// Takes a run from case to case: each offers their contacts that would transmit, and the earliest
/// offer is taken next. It costs a jump for each such contact.
class CaseWalk {
public:
    CaseWalk(const Epidemic& epidemic, const Progress& progress);

    /// Stops at `enoughCases`, and then returns the time up to which all is done.
    std::optional<Duration> walk(Outbreak& outbreak, std::size_t enoughCases);

private:
    /// Does for averaged contacts what ArcJumper does for the recorded ones.
    class AveragedJumper {
    public:
        AveragedJumper(const Epidemic& epidemic, const Case& patient, Draws draws);

        [[nodiscard]] bool jump(const Epidemic& epidemic, Duration last);
        [[nodiscard]] static bool transmits(const Epidemic& /*epidemic*/) { return true; }
        [[nodiscard]] Duration time() const { return m_time; }
        [[nodiscard]] PersonId partner() const { return m_partner; }

    private:
        PersonId m_person;
        PersonId m_partner = 0;
        /// The time in which each contact is made once, and the hazard of them all.
        Duration m_averagedOver;
        double m_hazard;
        Duration m_time;
        Draws m_draws;
    };

    /// A case with more to offer. The rest waits for its time, since the run may be over by then.
    struct Pause {
        std::uint32_t source;
        std::variant<ArcJumper, AveragedJumper> jumper;
        /// Since it was last made sure that they can infect somebody.
        std::size_t jumps = 0;
    };

    void follow(std::uint32_t source);
    void resume(std::uint32_t pause);
    /// Queues the next few offers of a case. True if they may have more.
    bool offerSome(std::uint32_t source, auto& jumper);
    [[nodiscard]] bool canStillInfect(PersonId person) const;

    const Epidemic& m_epidemic;
    const OutbreakModel& m_model;
    const SpreadIndex& m_index;
    /// With so few arcs, it is cheaper to jump from the first than to look up where to begin.
    double m_fewArcs;
    /// The target of an offer that only ends a pause. Its source is a position among those.
    PersonId m_nobody;
    Pacer m_pacer;

    Outbreak* m_outbreak = nullptr;
    OfferQueue m_offers;
    /// For each person, an offer in the queue that makes all later ones needless.
    std::vector<Duration> m_earliest;
    std::vector<Pause> m_pauses;
};

} // namespace contactscope
