#include "core/outbreak/case_walk.h"

namespace contactscope {
namespace {

constexpr std::size_t jumpsAtOnce = 32;

} // namespace

CaseWalk::AveragedJumper::AveragedJumper(const Epidemic& epidemic, const Case& patient, Draws draws)
    : m_person(patient.person),
      m_averagedOver(epidemic.model.period.value_or(epidemic.network.span())),
      m_hazard(-std::log1p(-epidemic.model.disease.transmission)
               * (epidemic.mixing ? epidemic.mixing->contactsOf(m_person)
                                  : epidemic.index->people[m_person].arcCount)),
      m_time(epidemic.model.period ? patient.onset
                                   : std::max(patient.onset, epidemic.firstContact)),
      m_draws(draws)
{
}

bool CaseWalk::AveragedJumper::jump(const Epidemic& epidemic, Duration last)
{
    if (!epidemic.model.period) {
        last = std::min(last, epidemic.firstContact + m_averagedOver);
    }
    const double wait = 1 + m_draws.exponential() * static_cast<double>(m_averagedOver.count());
    if (wait > m_hazard * static_cast<double>((last - m_time).count())) {
        return false;
    }
    m_time += Duration(static_cast<Duration::rep>(std::ceil(wait / m_hazard)));
    const std::span<const SpreadIndex::Arc> own =
        epidemic.index->arcsOf(epidemic.index->people[m_person]);
    m_partner = epidemic.mixing ? epidemic.mixing->drawPartner(m_person, m_draws)
                                : own[m_draws.below(own.size())].target;
    return true;
}

CaseWalk::CaseWalk(const Epidemic& epidemic, const Progress& progress)
    : m_epidemic(epidemic), m_model(epidemic.model), m_index(*epidemic.index),
      m_fewArcs(4 / m_model.disease.transmission),
      m_nobody(static_cast<PersonId>(m_index.people.size())), m_pacer(progress, SIZE_MAX),
      m_earliest(m_nobody + 1, unlimited)
{
}

[[gnu::flatten]] std::optional<Duration> CaseWalk::walk(Outbreak& outbreak, std::size_t enoughCases)
{
    for (const Offer& left : m_offers.all()) {
        m_earliest[left.target] = unlimited;
    }
    m_offers.clear();
    m_pauses.clear();
    m_outbreak = &outbreak;
    follow(0);
    Duration now = outbreak.cases().front().infected;
    while (outbreak.hasSusceptibles()) {
        // Stopping must not depend on the draws for later times, not even on whether any offer is
        // left. They are drawn again, so that would bias the result.
        if (outbreak.cases().size() >= enoughCases
            && (m_offers.empty() || m_offers.top().time > now)) {
            return now;
        }
        if (m_offers.empty()) {
            break;
        }
        const Offer offer = m_offers.pop();
        if (offer.target == m_nobody) [[unlikely]] {
            resume(offer.source);
            continue;
        }
        m_earliest[offer.target] = unlimited;
        now = offer.time;
        if (outbreak.isSusceptible(offer.target) && outbreak.expose(offer.source, offer.target, now)
            && !m_model.indexAlone && outbreak.cases().size() < enoughCases) {
            follow(static_cast<std::uint32_t>(outbreak.cases().size() - 1));
        }
    }
    return std::nullopt;
}

void CaseWalk::follow(std::uint32_t source)
{
    const auto begin = [&](auto jumper) {
        if (offerSome(source, jumper)) {
            m_offers.push({jumper.time(), m_nobody, static_cast<std::uint32_t>(m_pauses.size())});
            m_pauses.emplace_back(source, jumper);
        }
    };
    const Case& patient = m_outbreak->cases()[source];
    const Draws draws = m_outbreak->drawsFor(Outbreak::Purpose::Contacts, patient.person);
    const SpreadIndex::Person& own = m_index.people[patient.person];
    m_pacer.advance(jumpsAtOnce);
    if (m_model.contacts != ContactModel::Recorded) {
        begin(AveragedJumper(m_epidemic, patient, draws));
        return;
    }
    // A sum, because neither of two branches could be predicted.
    const int reasonsToSkip =
        static_cast<int>(patient.onset >= own.last) + static_cast<int>(own.first > patient.ends);
    if (m_model.period ? own.arcCount == 0 : reasonsToSkip > 0) {
        return;
    }
    const Duration shift = m_model.shiftAt(patient.onset, m_epidemic.firstContact);
    begin(ArcJumper(
        m_index.arcsOf(own),
        own.arcCount > m_fewArcs ? m_index.arcsUpTo(own, patient.onset - shift, m_fewArcs) : 0,
        shift, draws));
}

[[gnu::noinline]] void CaseWalk::resume(std::uint32_t pause)
{
    Pause& paused = m_pauses[pause];
    const PersonId person = m_outbreak->cases()[paused.source].person;
    m_pacer.advance(jumpsAtOnce);
    // A case that stays infectious would otherwise go on to the horizon, among partners who are all
    // immune.
    paused.jumps += jumpsAtOnce;
    if (paused.jumps > m_index.people[person].arcCount) {
        paused.jumps = 0;
        if (!canStillInfect(person)) {
            return;
        }
    }
    std::visit(
        [&](auto& jumper) {
            if (offerSome(paused.source, jumper)) {
                m_offers.push({jumper.time(), m_nobody, pause});
            }
        },
        paused.jumper);
}

bool CaseWalk::offerSome(std::uint32_t source, auto& jumper)
{
    const Case& patient = m_outbreak->cases()[source];
    const Duration onset = patient.onset;
    const Duration last = std::min(patient.ends, m_outbreak->cutoff());
    const Outbreak::State* const states = m_outbreak->states();
    Duration* const earliest = m_earliest.data();
    // First without a branch, since few of them are worth queueing and none can be predicted.
    std::array<Offer, jumpsAtOnce> drafts;
    Offer* next = drafts.data();
    std::size_t left = jumpsAtOnce;
    for (; left > 0 && jumper.jump(m_epidemic, last); --left) {
        if (jumper.transmits(m_epidemic)) [[likely]] {
            const Duration time = next->time = jumper.time();
            const PersonId target = next->target = jumper.partner();
            next += static_cast<unsigned>(time > onset)
                    & static_cast<unsigned>(time < earliest[target])
                    & std::to_underlying(states[target]);
        }
    }
    for (const Offer& draft : std::span(drafts.data(), next)) {
        if (draft.time < earliest[draft.target]) {
            earliest[draft.target] = m_outbreak->preventsContacts() ? unlimited : draft.time;
            m_offers.push({draft.time, draft.target, source});
        }
    }
    return left == 0;
}

bool CaseWalk::canStillInfect(PersonId person) const
{
    return m_epidemic.mixing
           || std::ranges::any_of(
               m_index.arcsOf(m_index.people[person]),
               [&](SpreadIndex::Arc arc) { return m_outbreak->isSusceptible(arc.target); });
}

} // namespace contactscope
