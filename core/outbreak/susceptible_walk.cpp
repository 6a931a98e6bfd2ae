#include "core/outbreak/susceptible_walk.h"

namespace contactscope {

[[gnu::flatten]] void SusceptibleWalk::finish(Outbreak& outbreak, std::uint32_t component,
                                              Duration after)
{
    m_jumpers.clear();
    m_risks.clear();
    const SpreadIndex& index = *m_epidemic.index;
    const Duration shift = m_epidemic.model.shiftAt(after, m_epidemic.firstContact);
    for (const PersonId person : m_epidemic.components.members[component]) {
        if (outbreak.isSusceptible(person)) {
            const SpreadIndex::Person& own = index.people[person];
            m_jumpers.emplace_back(index.arcsOf(own), index.arcsUpTo(own, after - shift), shift,
                                   outbreak.drawsFor(Outbreak::Purpose::Exposure, person));
            queueNextRisk(outbreak, person, static_cast<std::uint32_t>(m_jumpers.size() - 1));
        }
    }
    while (!m_risks.empty() && m_risks.top().time <= outbreak.lastInfectious()) {
        const Offer risk = m_risks.pop();
        const Pair contact{risk.target, m_jumpers[risk.source].partner()};
        if (joinsCaseAndSusceptible(contact, outbreak.states())) {
            outbreak.meet(contact, risk.time);
        }
        if (outbreak.isSusceptible(risk.target)) {
            queueNextRisk(outbreak, risk.target, risk.source);
        }
    }
}

void SusceptibleWalk::queueNextRisk(const Outbreak& outbreak, PersonId person, std::uint32_t jumper)
{
    for (ArcJumper& own = m_jumpers[jumper]; own.jump(m_epidemic, outbreak.cutoff());) {
        m_pacer.advance();
        // A contact after the last case's end is queued as it is. The search goes on from it only
        // if a new case extends the outbreak.
        if (own.transmits(m_epidemic)
            && (own.time() > outbreak.lastInfectious()
                || outbreak.mayBeInfectiousAt(own.partner(), own.time()))) {
            m_risks.push({own.time(), person, jumper});
            return;
        }
    }
}

} // namespace contactscope
