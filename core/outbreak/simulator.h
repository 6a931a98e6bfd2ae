#pragma once

#include "core/outbreak/case_walk.h"
#include "core/outbreak/joint_sweep.h"

#include <deque>

namespace contactscope {

/// Makes runs on one thread. Run r depends only on the model and r. Each begins in the walk by
/// case, and one that grows waits for a sweep with others of its batch.
class Simulator {
public:
    Simulator(const Epidemic& epidemic, const Progress& progress);

    /// It may cost a whole batch.
    [[nodiscard]] std::vector<Case> casesOf(std::uint64_t run);

    /// Shows each run's number and outbreak to `visit`, in no fixed order.
    void runEach(std::uint64_t first, std::uint64_t end, const auto& visit)
    {
        const auto show = [&](std::uint64_t number, const Outbreak& outbreak) {
            if (number >= first && number < end) {
                visit(number, outbreak);
            }
        };
        for (std::uint64_t batch = first - first % m_epidemic.batching.size; batch < end;
             batch += m_epidemic.batching.size) {
            sortBatch(batch);
            for (const std::uint32_t& place : m_order) {
                if (runAlone(batch + place)) {
                    show(batch + place, *m_outbreak);
                }
                if (m_waiting.size() == m_epidemic.sweptAtOnce
                    || (&place == &m_order.back() && !m_waiting.empty())) {
                    finishWaiting();
                    for (const auto [waited, outbreak] :
                         std::views::zip(m_waitingNumbers, m_outbreaks)) {
                        show(waited, outbreak);
                    }
                    m_waitingNumbers.clear();
                }
            }
        }
    }

private:
    /// False if the run now waits for a sweep.
    bool runAlone(std::uint64_t number);
    void finishWaiting();
    void sortBatch(std::uint64_t first);

    const Epidemic& m_epidemic;
    const Progress& m_progress;
    CaseWalk m_caseWalk;
    std::optional<JointSweep> m_sweep;
    /// Those of the waiting runs, and then that of the current one.
    std::deque<Outbreak> m_outbreaks;
    Outbreak* m_outbreak;
    /// The places of a batch's runs, in the order in which they are made.
    std::vector<std::uint32_t> m_order;
    std::vector<JointSweep::Run> m_waiting;
    std::vector<std::uint64_t> m_waitingNumbers;
};

} // namespace contactscope
