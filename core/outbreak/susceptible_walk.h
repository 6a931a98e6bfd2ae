#pragma once

#include "core/outbreak/arc_jumper.h"
#include "core/outbreak/offer_queue.h"
#include "core/outbreak/outbreak.h"

namespace contactscope {

/// Ends a run on mutual contacts by going through those of the people who are still susceptible.
class SusceptibleWalk {
public:
    SusceptibleWalk(const Epidemic& epidemic, const Progress& progress)
        : m_epidemic(epidemic), m_pacer(progress, SIZE_MAX)
    {
    }

    /// The run has already been through the contacts up to `after`.
    void finish(Outbreak& outbreak, std::uint32_t component, Duration after);

private:
    void queueNextRisk(const Outbreak& outbreak, PersonId person, std::uint32_t jumper);

    const Epidemic& m_epidemic;
    Pacer m_pacer;
    std::vector<ArcJumper> m_jumpers;
    /// Each one's source is the position of its target's jumper.
    OfferQueue m_risks;
};

} // namespace contactscope
