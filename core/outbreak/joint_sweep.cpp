#include "core/outbreak/joint_sweep.h"

#include "core/outbreak/mark_scan.h"
#include <bit>

namespace contactscope {
namespace {

constexpr std::size_t contactsPerBlock = 128;
constexpr std::int64_t slicesInRing = 512;
constexpr std::int64_t mostSlicesPerLatentPeriod = 128;
/// What a jump by susceptible costs, in a lane's share of a swept contact.
constexpr double sweptContactsPerJump = 400;

} // namespace

JointSweep::JointSweep(const Epidemic& epidemic, const Progress& progress)
    : m_epidemic(epidemic), m_model(epidemic.model), m_pacer(progress, SIZE_MAX),
      m_tail(epidemic, progress), m_susceptible(epidemic.network.personCount()),
      m_infectious(epidemic.network.personCount()),
      m_onsets(m_model.disease.latent > Duration{0} ? slicesInRing : 1)
{
}

void JointSweep::finish(std::span<const Run> runs)
{
    std::vector<Lane> lanes;
    for (const Run& run : runs) {
        const Duration ahead = m_model.shiftAt(run.after, m_epidemic.firstContact);
        lanes.emplace_back(run.outbreak, run.component, ahead, run.after - ahead);
    }
    std::ranges::stable_sort(
        lanes, {}, [](const Lane& lane) { return std::pair{lane.component, lane.joins}; });
    for (const auto together :
         lanes | std::views::chunk_by([](const Lane& left, const Lane& right) {
             return left.component == right.component;
         })) {
        turnTo(together.front().component);
        for (m_lanes = together; !m_lanes.empty(); m_lanes = m_lanes.subspan(m_joined)) {
            begin();
            sweep();
        }
    }
}

void JointSweep::turnTo(std::uint32_t component)
{
    m_contacts = m_epidemic.index->contactsOf(component);
    m_fewArcs = static_cast<double>(m_contacts.size())
                / (sweptContactsPerJump * m_model.disease.transmission);
    // When the tail takes over depends on the other runs, so paired ones do without it.
    if (m_model.walk == Walk::Sweep || m_model.isPaired || !m_epidemic.network.isMutual()) {
        m_fewArcs = -1;
    } else if (m_model.walk == Walk::BySusceptible) {
        m_fewArcs = INFINITY;
    }
    // Slices much shorter than a block of contacts would mostly be empty.
    const Duration block = m_model.period.value_or(m_contacts.span())
                           / static_cast<Duration::rep>(m_contacts.size() / contactsPerBlock + 1);
    m_sliceBits = std::bit_width(static_cast<std::uint64_t>(
        std::max(m_model.disease.latent / mostSlicesPerLatentPeriod, block / 2).count()));
}

void JointSweep::begin()
{
    for (const PersonId person : m_epidemic.components.members[m_lanes[0].component]) {
        m_susceptible[person] = UINT64_MAX;
        m_infectious[person] = 0;
    }
    std::ranges::for_each(m_onsets, &std::vector<Onset>::clear);
    m_draws = m_lanes[0].outbreak->drawsFor(Outbreak::Purpose::Sweep, 0);
    m_marksLeft = m_jump = m_model.isPaired ? 1 : m_epidemic.jumps.next(m_draws);
    m_joined = m_done = 0;
    m_slice = m_lanes[0].joins.count() >> m_sliceBits;
    advanceTo(m_lanes[0].joins);
}

void JointSweep::sweep()
{
    Duration swept = m_lanes[0].joins;
    Duration shift{0};
    for (std::size_t first = m_contacts.countUpTo(swept);
         first < m_contacts.size() || m_model.period;) {
        if (first == m_contacts.size()) {
            first = 0;
            shift += *m_model.period;
        }
        const Duration next = m_contacts.timeOf(first) + shift;
        const bool isNeeded = isNeededAt(next);
        // The tail can take over only between two timestamps.
        if (!isNeeded && next > swept) {
            handOver(swept);
            return;
        }
        const std::size_t end = isNeeded ? std::min(m_contacts.size(), first + contactsPerBlock)
                                         : m_contacts.countUpTo(next - shift);
        swept = m_contacts.timeOf(end - 1) + shift;
        advanceTo(swept);
        sweepBlock(std::exchange(first, end), end, shift);
    }
}

bool JointSweep::isNeededAt(Duration time)
{
    while (m_done < m_joined
           && (m_lanes[m_done].outbreak->isOverAt(m_lanes[m_done].ownTime(time))
               || hasFewArcs(m_lanes[m_done]))) {
        ++m_done;
    }
    return m_done < m_joined;
}

void JointSweep::handOver(Duration swept)
{
    for (const Lane& lane : m_lanes.first(m_joined)) {
        if (hasFewArcs(lane) && !lane.outbreak->isOverAt(lane.ownTime(swept))) {
            m_tail.finish(*lane.outbreak, lane.component, lane.ownTime(swept));
        }
    }
}

void JointSweep::advanceTo(Duration time)
{
    const std::int64_t now = time.count() >> m_sliceBits;
    for (std::int64_t slice = std::max(m_slice, now - std::ssize(m_onsets)) + 1; slice <= now;
         ++slice) {
        for (const Onset onset : onsetsIn(slice)) {
            m_infectious[onset.person] |= 1UZ << onset.lane;
        }
        onsetsIn(slice).clear();
    }
    m_slice = now;
    for (; m_joined < m_lanes.size() && m_lanes[m_joined].joins <= time; ++m_joined) {
        m_lanes[m_joined].susceptibleArcs = 2 * m_contacts.size();
        for (const Case& patient : m_lanes[m_joined].outbreak->cases()) {
            enter(patient, m_joined);
        }
    }
}

void JointSweep::enter(const Case& patient, std::uint32_t lane)
{
    m_susceptible[patient.person] &= ~(1UZ << lane);
    m_lanes[lane].susceptibleArcs -= m_epidemic.index->people[patient.person].arcCount;
    // One who turns infectious beyond the ring is marked too early, which does no harm.
    if (const std::int64_t slice =
            std::min((patient.onset - m_lanes[lane].ahead).count() >> m_sliceBits,
                     m_slice + std::ssize(m_onsets));
        slice > m_slice) {
        onsetsIn(slice).emplace_back(patient.person, lane);
    } else {
        m_infectious[patient.person] |= 1UZ << lane;
    }
}

void JointSweep::sweepBlock(std::size_t first, std::size_t end, Duration shift)
{
    const auto transmit = [&](std::size_t contact, std::uint32_t lane) {
        meet(lane, m_contacts.pairs[first + contact], m_contacts.timeOf(first + contact) + shift);
    };
    const auto jumpOn = [&] [[gnu::flatten]] (std::size_t contact, std::uint32_t lane) {
        if (m_epidemic.jumps.transmitsAfter(m_jump, m_draws)) [[likely]] {
            transmit(contact, lane);
        }
        return m_jump = m_epidemic.jumps.next(m_draws);
    };
    const auto stepOn = [&](std::size_t contact, std::uint32_t lane) {
        const Lane& own = m_lanes[lane];
        if (own.outbreak->drawsFor(Outbreak::Purpose::Sweep, 0)
                .of(own.ownTime(shift).count())
                .ahead(static_cast<std::uint32_t>(first + contact))
                .chance(m_model.disease.transmission)) {
            transmit(contact, lane);
        }
        return 1UZ;
    };
    // Only the contacts that are landed on read their time, which is too sparse for the processor
    // to foresee.
    constexpr std::size_t timesInCacheLine = 8;
    for (std::size_t contact = first; contact < end; contact += timesInCacheLine) {
        __builtin_prefetch(&m_contacts.times[contact], 0, 0);
    }
    MarkScan scan{m_contacts.pairs.subspan(first, end - first), m_epidemic.network.isMutual(),
                  m_susceptible.data(), m_infectious.data(), std::cref(jumpOn)};
    if (m_model.isPaired) {
        scan.land = std::cref(stepOn);
    }
    m_marksLeft = jumpOverMarks(scan, m_marksLeft);
    m_pacer.advance(end - first);
}

void JointSweep::meet(std::uint32_t lane, Pair contact, Duration time)
{
    const Lane& own = m_lanes[lane];
    const Outbreak::State* const states = own.outbreak->states();
    if (time > own.joins && joinsCaseAndSusceptible(contact, states)
        && own.outbreak->meet(contact, own.ownTime(time))) {
        enter(own.outbreak->cases().back(), lane);
        return;
    }
    for (const PersonId person : {contact.source, contact.target}) {
        const std::uint64_t immune =
            static_cast<std::uint64_t>(states[person] == Outbreak::State::Immune) << lane;
        m_susceptible[person] &= ~immune;
        m_infectious[person] &= ~immune;
    }
}

} // namespace contactscope
