#include "core/outbreak/outbreak.h"

#include "core/base/estimate.h"

namespace contactscope {

Outbreak::Outbreak(const ContactNetwork& network, const OutbreakModel& model)
    : m_model(model), m_measures(model.interventions), m_firstContact(network.start()),
      m_lastContact(network.start() + network.span()),
      m_unvaccinated(network.personCount() - std::ranges::count(m_measures.vaccinated, true)),
      m_vaccinates(m_unvaccinated < network.personCount() || m_measures.randomDoses > 0),
      m_isolates(m_measures.isolating > 0 || m_measures.screenEvery),
      m_preventsContacts(m_measures.cohorting > 0 || m_measures.closeAfter > 0),
      m_seeded(model.seed), m_states(network.personCount(), State::Susceptible),
      m_caseOf(network.personCount())
{
    for (PersonId person = 0; m_measures.closeAfter > 0 && person < network.personCount();
         ++person) {
        ++entryAt(m_groups, groupOf(person)).size;
    }
}

void Outbreak::reset()
{
    for (const Case& patient : m_cases) {
        m_states[patient.person] = State::Susceptible;
        if (!m_groups.empty()) {
            GroupState& group = m_groups[groupOf(patient.person)];
            group = {group.size};
        }
    }
    for (const PersonId person : m_protected) {
        m_states[person] = State::Susceptible;
    }
    m_cases.clear();
    m_protected.clear();
    m_lastEnd = Duration::min();
    m_dosesLeft = m_measures.randomDoses;
    m_candidatesLeft = m_unvaccinated;
    m_secondsLost = 0;
}

[[gnu::flatten]] void Outbreak::begin(std::uint64_t run)
{
    reset();
    m_draws = m_seeded.of(run);
    Draws draws = drawsFor(Purpose::Introduction, 2);
    const Duration length = m_model.period.value_or(m_lastContact - m_firstContact);
    const Duration start =
        m_model.start.value_or(m_firstContact + Duration(draws.below(length.count())));
    m_cutoff = start + m_model.horizon;
    if (m_measures.screenEvery) {
        m_firstScreening =
            start
            + Duration(drawsFor(Purpose::Introduction, 1).below(m_measures.screenEvery->count()));
    }
    infectIndexCase(run, start);
}

PersonId Outbreak::drawCandidate(std::uint64_t run, Draws& draws) const
{
    const std::vector<PersonId>& chosen = m_model.indexCases;

    const std::uint64_t drawn =
        m_model.everybodyInTurn ? run % candidates() : draws.below(candidates());
    return chosen.empty() ? static_cast<PersonId>(drawn) : chosen[drawn];
}

[[gnu::flatten]] PersonId Outbreak::firstCandidate(std::uint64_t run) const
{
    Draws draws = m_seeded.of(run);
    return drawCandidate(run, draws);
}

void Outbreak::infectIndexCase(std::uint64_t run, Duration time)
{
    const std::size_t mostProtected = m_model.everybodyInTurn ? 1 : candidates();
    for (Draws draws = m_draws; m_protected.size() < mostProtected;) {
        if (const PersonId person = drawCandidate(run, draws);
            isSusceptible(person) && !provesProtected(person)) {
            infect(person, 0, time);
            return;
        }
    }
}

bool Outbreak::provesProtected(PersonId person)
{
    if (!m_vaccinates) {
        return false;
    }
    Draws draws = drawsFor(Purpose::Vaccine, person);
    const bool takes = draws.chance(m_measures.efficacy);
    if (m_measures.vaccinated.empty() || !m_measures.vaccinated[person]) {
        // Each person is asked once, so this draws the random doses without replacement.
        if (draws.below(m_candidatesLeft--) >= m_dosesLeft) {
            return false;
        }
        --m_dosesLeft;
    }
    if (takes) {
        m_states[person] = State::Immune;
        m_protected.push_back(person);
    }
    return takes;
}

[[gnu::flatten]] bool Outbreak::meet(Pair contact, Duration time)
{
    // The cases of a sweep's runs do not fit the cache together. Both ends are fetched before it is
    // known which is the case, and so is the room for the next ones.
    __builtin_prefetch(m_cases.data() + m_caseOf[contact.source]);
    __builtin_prefetch(m_cases.data() + m_caseOf[contact.target]);
    __builtin_prefetch(m_cases.data() + std::min(m_cases.size() + 3, m_cases.capacity()));
    // Without a branch, since it would be mispredicted half of the time.
    const PersonId swap =
        (contact.source ^ contact.target) * (std::to_underlying(m_states[contact.source]) & 1U);
    const Pair arc{contact.source ^ swap, contact.target ^ swap};
    const std::uint32_t source = m_caseOf[arc.source];
    if (time > m_cases[source].ends) {
        m_states[arc.source] = State::Immune;
        return false;
    }
    return time > m_cases[source].onset && time <= m_cutoff && expose(source, arc.target, time);
}

[[gnu::flatten]] bool Outbreak::expose(std::uint32_t source, PersonId target, Duration time)
{
    if (m_preventsContacts && isPrevented(m_cases[source].person, target, time)) {
        return false;
    }
    --m_susceptibles;
    if (provesProtected(target)) {
        return false;
    }
    infect(target, source, time);
    return true;
}

bool Outbreak::isPrevented(PersonId source, PersonId target, Duration time)
{
    if (!m_groups.empty()) {
        closeGroupsBefore(time);
        if (time <= std::max(m_groups[groupOf(source)].closedUntil,
                             m_groups[groupOf(target)].closedUntil)) {
            return true;
        }
    }
    return m_measures.cohorting > 0 && groupOf(source) != groupOf(target)
           && drawsFor(Purpose::Cohort, source)
                  .of(target)
                  .of(time.count())
                  .chance(m_measures.cohorting);
}

Duration Outbreak::after(Duration time, Duration length, double factor) const
{
    const Duration left = m_cutoff + Duration{1} - time;
    if (factor == 1) {
        return time + std::min(length, left);
    }
    const double drawn = factor * static_cast<double>(length.count());
    return time
           + (drawn < static_cast<double>(left.count())
                  ? Duration(static_cast<Duration::rep>(drawn))
                  : left);
}

void Outbreak::infect(PersonId person, std::uint32_t infector, Duration time)
{
    const Disease& disease = m_model.disease;
    Draws draws = drawsFor(Purpose::Course, person);
    const double ofInfectious = disease.infectious == unlimited ? 1 : draws.gamma(disease.shape);
    const Duration onset = disease.latent == Duration{0}
                               ? time
                               : after(time, disease.latent, draws.gamma(disease.shape));
    m_states[person] = State::Infected;
    m_caseOf[person] = static_cast<std::uint32_t>(m_cases.size());
    Case& patient = m_cases.emplace_back(person, infector, time, onset,
                                         after(onset, disease.infectious, ofInfectious));
    if (const Duration isolated = m_isolates ? isolationOf(patient) : unlimited;
        isolated < patient.ends) {
        m_secondsLost += (std::exchange(patient.ends, isolated) - isolated) / oneSecond;
        if (!m_groups.empty()) {
            m_isolations.emplace(isolated, groupOf(person));
        }
    }
    m_lastEnd = std::max(m_lastEnd, patient.ends);
}

Duration Outbreak::isolationOf(const Case& patient) const
{
    Draws draws = drawsFor(Purpose::Detection, patient.person);
    const Duration ownAccord = draws.chance(m_measures.isolating)
                                   ? after(patient.onset, m_measures.isolationDelay)
                                   : unlimited;
    if (!m_measures.screenEvery || m_measures.sensitivity == 0) {
        return ownAccord;
    }
    const Duration every = *m_measures.screenEvery;
    const Duration late = (patient.onset - m_firstScreening + every) % every;
    const double missed = std::floor(std::log(draws.unit()) / std::log1p(-m_measures.sensitivity));
    return std::min(ownAccord, after(after(patient.onset, every - late), every, missed));
}

void Outbreak::closeGroupsBefore(Duration time)
{
    for (; !m_isolations.empty() && m_isolations.top().first < time; m_isolations.pop()) {
        const Duration now = m_isolations.top().first;
        GroupState& group = m_groups[m_isolations.top().second];
        if (now > group.closedUntil && ++group.isolated == m_measures.closeAfter) {
            group = {group.size, 0, after(now, m_measures.closeFor)};
            m_secondsLost += group.size * ((group.closedUntil - now) / oneSecond);
        }
    }
}

} // namespace contactscope
