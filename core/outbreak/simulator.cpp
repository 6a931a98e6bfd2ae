#include "core/outbreak/simulator.h"

namespace contactscope {
namespace {

/// The walk by time wins once this share of a component are cases.
constexpr std::size_t peoplePerCaseToSwitch = 48;
/// At this transmission, jumping costs as much as looking at every contact.
constexpr double transmissionToSweep = 0.3;
/// A sweep pays sooner in a component that many runs share.
constexpr double transmissionToSweepTogether = 0.15;
/// The runs that wait for a sweep hold at most this many people.
constexpr std::size_t peopleInSweep = 1U << 21U;

constexpr auto isLater = [](const auto& left, const auto& right) { return left.time > right.time; };

} // namespace

Epidemic::Epidemic(const ContactNetwork& contacts, OutbreakModel itsModel, const Progress& progress)
    : network(contacts), model(std::move(itsModel)),
      index(network.searchIndex<SpreadIndex>(progress)),
      components(network.index<Components>(progress)), jumps(model.disease.transmission)
{
    if (model.contacts == ContactModel::Matrix || model.contacts == ContactModel::Homogeneous) {
        mixing.emplace(network,
                       model.contacts == ContactModel::Matrix ? model.groupOf
                                                              : std::vector<std::uint32_t>{},
                       progress);
    }
}

Simulator::Simulator(const Epidemic& epidemic, const Progress& progress)
    : m_epidemic(epidemic), m_model(epidemic.model), m_index(*epidemic.index),
      m_firstContact(epidemic.network.start()),
      m_averagedOver(m_model.period.value_or(epidemic.network.span())),
      m_hazard(-std::log1p(-m_model.disease.transmission)),
      m_blockSize(static_cast<std::uint32_t>(
          std::clamp(48 / std::max(m_model.disease.transmission, 1e-9), 256.0, 65'536.0))),
      m_progress(progress), m_pacer(progress, SIZE_MAX),
      m_outbreaks{Outbreak(epidemic.network, m_model)}, m_outbreak(&m_outbreaks.front())
{
}

const Outbreak& Simulator::run(std::uint64_t number)
{
    runEach(number, number + 1, [](std::uint64_t, const Outbreak&) {});
    return *m_outbreak;
}

bool Simulator::runAlone(std::uint64_t number)
{
    m_outbreak->begin(number);
    m_pacer.advance(16);
    if (m_outbreak->cases().empty()) {
        return true;
    }
    const Components& components = m_epidemic.components;
    const std::uint32_t component = components.componentOf[m_outbreak->cases().front().person];
    const std::size_t people =
        m_epidemic.mixing ? components.componentOf.size() : components.members[component].size();
    m_outbreak->confineTo(people, [&](PersonId person) {
        return m_epidemic.mixing || components.componentOf[person] == component;
    });
    std::size_t enoughCases =
        m_model.walk == Walk::Fastest ? 4 + people / peoplePerCaseToSwitch : 1;
    if (m_model.walk == Walk::ByCase || m_model.indexAlone
        || m_model.contacts != ContactModel::Recorded) {
        enoughCases = SIZE_MAX;
    }
    // Contacts transmit independently, so the next walk may discard what this one drew for later
    // times.
    std::optional<Duration> done = walkByCase(enoughCases);
    if (done && sweeps(people)) {
        m_waiting.push_back({m_outbreak, component, *done});
        m_waitingNumbers.push_back(number);
        if (m_outbreaks.size() == m_waiting.size()) {
            m_outbreaks.emplace_back(m_epidemic.network, m_model);
        }
        m_outbreak = &m_outbreaks[m_waiting.size()];
        return false;
    }
    if (done) {
        done = m_epidemic.network.isMutual() ? walkByTime<true>(component, *done)
                                             : walkByTime<false>(component, *done);
    }
    if (done) {
        walkBySusceptible(component, *done);
    }
    m_outbreak->finish();
    return true;
}

bool Simulator::sweeps(std::size_t peopleInComponent) const
{
    const bool isShared = 4 * peopleInComponent >= m_index.people.size();
    return m_model.walk == Walk::Together
           || (m_model.walk == Walk::Fastest
               && m_model.disease.transmission
                      >= (isShared ? transmissionToSweepTogether : transmissionToSweep));
}

bool Simulator::hasRoomToWait() const
{
    return m_waiting.size() < std::min(JointSweep::width, peopleInSweep / m_index.people.size());
}

void Simulator::finishWaiting()
{
    if (!m_sweep) {
        m_sweep.emplace(m_epidemic.network, m_index, m_model, m_progress);
    }
    m_sweep->finish(m_waiting);
    for (const JointSweep::Run& run : m_waiting) {
        run.outbreak->finish();
    }
    m_waiting.clear();
    m_outbreak = &m_outbreaks.front();
}

[[gnu::flatten]] std::optional<Duration> Simulator::walkByCase(std::size_t enoughCases)
{
    m_chances.clear();
    m_due.clear();
    follow(0);
    Duration now = m_outbreak->cases().front().infected;
    while (m_outbreak->hasSusceptibles()) {
        // Stopping must not depend on the draws for later times, not even on whether any chance is
        // left. They are drawn again, so that would bias the result.
        if (m_outbreak->cases().size() >= enoughCases
            && (m_due.empty() || m_due.front().time > now)) {
            return now;
        }
        if (m_due.empty()) {
            break;
        }
        const std::uint32_t due = pop();
        const Chance& chance = m_chances[due];
        now = chance.time;
        if (m_outbreak->isSusceptible(chance.partner)
            && m_outbreak->expose(chance.owner, chance.partner, now) && !m_model.indexAlone
            && m_outbreak->cases().size() < enoughCases) {
            follow(static_cast<std::uint32_t>(m_outbreak->cases().size() - 1));
        }
        queueNext(m_chances[due]);
    }
    return std::nullopt;
}

void Simulator::push(const Chance& chance)
{
    m_due.emplace_back(chance.time, static_cast<std::uint32_t>(&chance - m_chances.data()));
    std::ranges::push_heap(m_due, isLater);
}

std::uint32_t Simulator::pop()
{
    const std::uint32_t chance = m_due.front().chance;
    std::ranges::pop_heap(m_due, isLater);
    m_due.pop_back();
    return chance;
}

void Simulator::follow(std::uint32_t source)
{
    const Case& patient = m_outbreak->cases()[source];
    Chance& chance = m_chances.emplace_back(
        patient.onset, source, 0, -1, m_model.shiftAt(patient.onset, m_firstContact),
        m_outbreak->drawsFor(Outbreak::Purpose::Contacts, patient.person));
    if (m_model.contacts == ContactModel::Recorded) {
        const SpreadIndex::Person& own = m_index.people[patient.person];
        // Many cases infect nobody, and that often shows without a search.
        Draws ahead = chance.draws;
        // A sum, because none of three branches could be predicted.
        const int reasons = static_cast<int>(patient.onset >= own.last)
                            + static_cast<int>(own.first > patient.ends)
                            + static_cast<int>(m_epidemic.jumps.next(ahead) > own.arcCount);
        if (own.arcCount == 0 || (!m_model.period && reasons > 0)) {
            return;
        }
        chance.contact +=
            static_cast<std::int64_t>(m_index.arcsUpTo(own, patient.onset - chance.shift));
    } else if (!m_model.period) {
        chance.time = std::max(chance.time, m_firstContact);
    }
    queueNext(chance);
}

void Simulator::queueNext(Chance& chance)
{
    const Case& patient = m_outbreak->cases()[chance.owner];
    // A case that stays infectious would otherwise go on to the horizon, among partners who are all
    // immune.
    const std::size_t patience = 2UZ * m_index.people[patient.person].arcCount + 64;
    std::size_t tries = 0;
    while (m_model.contacts == ContactModel::Recorded
               ? findRecorded(chance, patient.person, std::min(patient.ends, m_outbreak->cutoff()))
               : findAveraged(chance, patient)) {
        if (m_outbreak->isSusceptible(chance.partner)) {
            push(chance);
            break;
        }
        if (++tries == patience) {
            m_pacer.advance(std::exchange(tries, 0));
            if (!canStillInfect(patient.person)) {
                break;
            }
        }
    }
    m_pacer.advance(tries + 16);
}

bool Simulator::canStillInfect(PersonId person) const
{
    return m_epidemic.mixing ? m_outbreak->hasSusceptibles()
                             : std::ranges::any_of(m_index.arcsOf(m_index.people[person]),
                                                   [&](SpreadIndex::Arc arc) {
                                                       return m_outbreak->isSusceptible(arc.target);
                                                   });
}

bool Simulator::findRecorded(Chance& chance, PersonId person, Duration last)
{
    const std::span<const SpreadIndex::Arc> own = m_index.arcsOf(m_index.people[person]);
    for (;;) {
        const std::size_t jump = m_epidemic.jumps.next(chance.draws);
        chance.contact += static_cast<std::int64_t>(jump);
        if (chance.contact >= std::ssize(own)) {
            if (!m_model.period) {
                return false;
            }
            const auto [repetitions, contact] = std::div(chance.contact, std::ssize(own));
            if (repetitions > (last - m_firstContact - chance.shift) / *m_model.period) {
                return false;
            }
            chance.contact = contact;
            chance.shift += repetitions * *m_model.period;
        }
        chance.time = own[chance.contact].time() + chance.shift;
        if (chance.time > last) {
            return false;
        }
        if (m_epidemic.jumps.transmitsAfter(jump, chance.draws)) {
            chance.partner = own[chance.contact].target;
            return true;
        }
        m_pacer.advance();
    }
}

bool Simulator::findAveraged(Chance& chance, const Case& patient)
{
    const std::span<const SpreadIndex::Arc> own = m_index.arcsOf(m_index.people[patient.person]);
    const std::optional<GroupMixing>& mixing = m_epidemic.mixing;
    const double hazard =
        m_hazard * (mixing ? mixing->contactsOf(patient.person) : static_cast<double>(own.size()));
    const Duration last = std::min({patient.ends, m_outbreak->cutoff(),
                                    m_model.period ? unlimited : m_firstContact + m_averagedOver});
    const double wait =
        1 + chance.draws.exponential() * static_cast<double>(m_averagedOver.count());
    if (wait > hazard * static_cast<double>((last - chance.time).count())) {
        return false;
    }
    chance.time += Duration(static_cast<Duration::rep>(std::ceil(wait / hazard)));
    chance.partner = mixing ? mixing->drawPartner(patient.person, chance.draws)
                            : own[chance.draws.below(own.size())].target;
    return true;
}

template <bool Mutual>
std::optional<Duration> Simulator::walkByTime(std::uint32_t component, Duration after)
{
    const SpreadIndex::Contacts contacts = m_index.contactsOf(component);
    const std::size_t count = contacts.size();
    // An arc costs about four times as much in the walk by susceptible as a contact that is jumped
    // to here.
    const double fewArcs = static_cast<double>(count)
                           * std::min(transmissionToSweep / m_model.disease.transmission, 1.0) / 4;
    std::size_t susceptibleArcs = 2 * count;
    std::size_t casesCounted = 0;
    Duration shift = m_model.shiftAt(after, m_firstContact);
    std::size_t from = contacts.countUpTo(after - shift);
    for (;; shift += *m_model.period, from = 0) {
        for (std::size_t first = from - from % m_blockSize; first < count; first += m_blockSize) {
            if (m_outbreak->isOverAt(contacts.timeOf(first) + shift)) {
                return std::nullopt;
            }
            for (; casesCounted < m_outbreak->cases().size(); ++casesCounted) {
                susceptibleArcs -=
                    m_index.people[m_outbreak->cases()[casesCounted].person].arcCount;
            }
            from = std::max(first, from);
            const bool handsOver = m_model.walk == Walk::Fastest
                                       ? static_cast<double>(susceptibleArcs) < fewArcs
                                       : m_model.walk == Walk::BySusceptible;
            if (Mutual && handsOver && from < count
                && contacts.timeOf(from) < contacts.timeOf(count - 1)) {
                walkBlock<Mutual>(contacts, first, from, contacts.countUpTo(contacts.timeOf(from)),
                                  shift);
                return contacts.timeOf(from) + shift;
            }
            walkBlock<Mutual>(contacts, first, from, std::min(count, first + m_blockSize), shift);
        }
        if (!m_model.period) {
            return std::nullopt;
        }
    }
}

template <bool Mutual>
void Simulator::walkBlock(const SpreadIndex::Contacts& contacts, std::size_t first,
                          std::size_t from, std::size_t end, Duration shift)
{
    const Pair* const pairs = contacts.pairs.data();
    const Outbreak::State* const states = m_outbreak->states();
    const Jumps& jumps = m_epidemic.jumps;

    // Each block has draws of its own, so the same contacts would transmit wherever the walk
    // begins.
    Draws draws = m_outbreak->drawsFor(Outbreak::Purpose::Block, static_cast<std::uint32_t>(first))
                      .of(shift.count());
    std::size_t jump = jumps.next(draws);
    for (std::size_t i = first + jump - 1; i < end; i += jump = jumps.next(draws)) {
        if (joinsCaseAndSusceptible<Mutual>(pairs[i], states)) [[unlikely]] {
            if (i >= from && jumps.transmitsAfter(jump, draws)) {
                m_outbreak->meet(pairs[i], contacts.timeOf(i) + shift);
            }
        }
    }
    m_pacer.advance(256);
}

[[gnu::flatten]] void Simulator::walkBySusceptible(std::uint32_t component, Duration after)
{
    m_chances.clear();
    m_due.clear();
    const Duration shift = m_model.shiftAt(after, m_firstContact);
    for (const PersonId person : m_epidemic.components.members[component]) {
        if (m_outbreak->isSusceptible(person)) {
            queueNextRisk(m_chances.emplace_back(
                after, person, 0,
                static_cast<std::int64_t>(m_index.arcsUpTo(m_index.people[person], after - shift))
                    - 1,
                shift, m_outbreak->drawsFor(Outbreak::Purpose::Exposure, person)));
        }
    }
    while (!m_due.empty() && m_due.front().time <= m_outbreak->lastInfectious()) {
        Chance& chance = m_chances[pop()];
        if (joinsCaseAndSusceptible<true>({chance.owner, chance.partner}, m_outbreak->states())) {
            m_outbreak->meet({chance.owner, chance.partner}, chance.time);
        }
        if (m_outbreak->isSusceptible(chance.owner)) {
            queueNextRisk(chance);
        }
    }
}

void Simulator::queueNextRisk(Chance& chance)
{
    while (findRecorded(chance, chance.owner, m_outbreak->cutoff())) {
        m_pacer.advance();
        // A contact after the last case's end is queued as it is. The search goes on from it only
        // if a new case extends the outbreak.
        if (chance.time > m_outbreak->lastInfectious()
            || m_outbreak->mayBeInfectiousAt(chance.partner, chance.time)) {
            push(chance);
            return;
        }
    }
}

} // namespace contactscope
