#include "core/outbreak/joint_sweep.h"

#include <bit>

namespace contactscope {
namespace {

constexpr std::size_t contactsPerBlock = 128;
constexpr std::int64_t slicesInRing = 256;
constexpr std::int64_t slicesPerLatentPeriod = 32;

} // namespace

JointSweep::JointSweep(const ContactNetwork& network, const SpreadIndex& index,
                       const OutbreakModel& model, const Progress& progress)
    : m_network(network), m_index(index), m_model(model), m_pacer(progress, SIZE_MAX),
      m_people(network.personCount()), m_draws(width, Draws(0)), m_onsets(slicesInRing),
      m_sliceBits(std::bit_width(
          static_cast<std::uint64_t>(model.disease.latent.count() / slicesPerLatentPeriod)))
{
}

void JointSweep::finish(std::vector<Run> runs)
{
    std::ranges::sort(runs, {}, [](const Run& run) { return std::pair{run.component, run.after}; });
    const auto& components = m_network.index<Components>();
    for (const auto together : runs | std::views::chunk_by([](const Run& left, const Run& right) {
                                   return left.component == right.component;
                               })) {
        m_runs = together;
        m_contacts = m_index.contactsOf(m_runs[0].component);
        for (const PersonId person : components.members[m_runs[0].component]) {
            m_people[person] = {UINT64_MAX, 0};
        }
        for (m_joined = m_over = 0; m_joined < m_runs.size(); m_over = m_joined) {
            sweep();
        }
    }
}

void JointSweep::sweep()
{
    const Duration start = m_runs[m_joined].after;
    Duration shift = m_model.shiftAt(start, m_network.start());
    m_slice = start.count() >> m_sliceBits;
    advanceTo(start);
    for (std::size_t first = m_contacts.countUpTo(start - shift);; first = 0) {
        for (std::size_t run = m_over; run < m_runs.size(); ++run) {
            m_draws[run] =
                m_runs[run].outbreak->drawsFor(Outbreak::Purpose::Block, 0).of(shift.count());
        }
        for (; first < m_contacts.size() && anyGoesOnAt(m_contacts.timeOf(first) + shift);
             first += contactsPerBlock) {
            const std::size_t end = std::min(m_contacts.size(), first + contactsPerBlock);
            advanceTo(m_contacts.timeOf(end - 1) + shift);
            m_network.isMutual() ? sweepBlock<true>(first, end, shift)
                                 : sweepBlock<false>(first, end, shift);
            m_pacer.advance(contactsPerBlock);
        }
        if (first < m_contacts.size() || !m_model.period) {
            break;
        }
        shift += *m_model.period;
    }
    for (std::vector<Onset>& slice :
         m_onsets | std::views::take(m_model.disease.latent > Duration{0} ? slicesInRing : 0)) {
        slice.clear();
    }
}

bool JointSweep::anyGoesOnAt(Duration time)
{
    while (m_over < m_joined && m_runs[m_over].outbreak->isOverAt(time)) {
        ++m_over;
    }
    return m_over < m_joined;
}

void JointSweep::advanceTo(Duration time)
{
    const std::int64_t now = time.count() >> m_sliceBits;
    if (m_model.disease.latent > Duration{0}) {
        for (std::int64_t slice = std::max(m_slice, now - slicesInRing) + 1; slice <= now;
             ++slice) {
            std::vector<Onset>& due = m_onsets[slice & (slicesInRing - 1)];
            for (const Onset onset : due) {
                m_people[onset.person].infectious |= 1UZ << onset.run;
            }
            due.clear();
        }
    }
    m_slice = now;
    for (; m_joined < m_runs.size() && m_runs[m_joined].after <= time; ++m_joined) {
        for (const Case& patient : m_runs[m_joined].outbreak->cases()) {
            enter(patient, m_joined);
        }
    }
}

void JointSweep::enter(const Case& patient, std::uint32_t run)
{
    m_people[patient.person].susceptible &= ~(1UZ << run);
    // One who turns infectious beyond the ring is marked too early, which does no harm.
    if (const std::int64_t slice =
            std::min(patient.onset.count() >> m_sliceBits, m_slice + slicesInRing);
        slice > m_slice) {
        m_onsets[slice & (slicesInRing - 1)].push_back({patient.person, run});
    } else {
        m_people[patient.person].infectious |= 1UZ << run;
    }
}

template <bool Mutual>
void JointSweep::sweepBlock(std::size_t first, std::size_t end, Duration shift)
{
    const Pair* const contacts = m_contacts.pairs.data();
    const Bits* const people = m_people.data();
    const Draws* const draws = m_draws.data();
    const std::uint64_t transmission = Draws::boundFor(m_model.disease.transmission);
#pragma GCC unroll 4
    for (std::size_t i = first; i < end; ++i) {
        const Bits source = people[contacts[i].source];
        const Bits target = people[contacts[i].target];
        std::uint64_t atRisk = (source.infectious & target.susceptible)
                               | (Mutual ? target.infectious & source.susceptible : 0);
        if (atRisk == 0) [[likely]] {
            continue;
        }
        std::uint64_t transmitting = 0;
        for (; atRisk != 0; atRisk &= atRisk - 1) {
            const bool transmits =
                draws[std::countr_zero(atRisk)].ahead(static_cast<std::uint32_t>(i))()
                <= transmission;
            transmitting |= atRisk & -atRisk & -static_cast<std::uint64_t>(transmits);
        }
        for (; transmitting != 0; transmitting &= transmitting - 1) {
            meet(std::countr_zero(transmitting), contacts[i], m_contacts.timeOf(i) + shift);
        }
    }
}

[[gnu::noinline]] void JointSweep::meet(std::uint32_t run, Pair contact, Duration time)
{
    Outbreak& outbreak = *m_runs[run].outbreak;
    const Outbreak::State* const states = outbreak.states();
    if (time > m_runs[run].after && joinsCaseAndSusceptible<true>(contact, states)
        && outbreak.meet(contact, time)) {
        enter(outbreak.cases().back(), run);
        return;
    }
    for (const PersonId person : {contact.source, contact.target}) {
        const std::uint64_t immune =
            static_cast<std::uint64_t>(states[person] == Outbreak::State::Immune) << run;
        m_people[person].susceptible &= ~immune;
        m_people[person].infectious &= ~immune;
    }
}

} // namespace contactscope
