#include "core/outbreak/simulator.h"

namespace contactscope {

Simulator::Simulator(const Epidemic& epidemic, const Progress& progress)
    : m_epidemic(epidemic), m_progress(progress), m_caseWalk(epidemic, progress),
      m_outbreaks{Outbreak(epidemic.network, epidemic.model)}, m_outbreak(&m_outbreaks.front()),
      m_order(indices(epidemic.batching.size))
{
}

std::vector<Case> Simulator::casesOf(std::uint64_t run)
{
    std::vector<Case> cases;
    runEach(run, run + 1,
            [&](std::uint64_t, const Outbreak& outbreak) { cases = outbreak.cases(); });
    return cases;
}

void Simulator::sortBatch(std::uint64_t first)
{
    if (!m_epidemic.sortsRuns) {
        return;
    }
    // Components that share a bin only mingle.
    constexpr std::size_t bins = 256;
    for (std::size_t place = 0; place < m_order.size(); ++place) {
        m_order[place] =
            m_epidemic.components.componentOf[m_outbreak->firstCandidate(first + place)] % bins;
    }
    m_order = membersByGroup(m_order, bins).items;
}

bool Simulator::runAlone(std::uint64_t number)
{
    m_outbreak->begin(number);
    if (m_outbreak->cases().empty()) {
        m_progress.checkpoint();
        return true;
    }
    const Components& components = m_epidemic.components;
    const std::uint32_t component = components.componentOf[m_outbreak->cases().front().person];
    const std::size_t people =
        m_epidemic.mixing ? components.componentOf.size() : components.members[component].size();
    m_outbreak->confineTo(people, [&](PersonId person) {
        return m_epidemic.mixing || components.componentOf[person] == component;
    });
    // Contacts transmit independently, so the sweep may discard what this walk drew for later
    // times.
    const std::optional<Duration> done =
        m_caseWalk.walk(*m_outbreak, m_epidemic.casesToSweep[component]);
    if (!done) {
        m_outbreak->finish();
        return true;
    }
    m_waiting.push_back({m_outbreak, component, *done});
    m_waitingNumbers.push_back(number);
    if (m_outbreaks.size() == m_waiting.size()) {
        m_outbreaks.emplace_back(m_epidemic.network, m_epidemic.model);
    }
    m_outbreak = &m_outbreaks[m_waiting.size()];
    return false;
}

void Simulator::finishWaiting()
{
    if (!m_sweep) {
        m_sweep.emplace(m_epidemic, m_progress);
    }
    m_sweep->finish(m_waiting);
    for (const JointSweep::Run& run : m_waiting) {
        run.outbreak->finish();
    }
    m_waiting.clear();
    m_outbreak = &m_outbreaks.front();
}

} // namespace contactscope
