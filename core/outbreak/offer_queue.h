#pragma once

#include "core/contacts/people.h"
#include "core/time/duration.h"

#include <vector>

namespace contactscope {

/// A contact that would transmit.
struct Offer {
    Duration time;
    PersonId target;
    /// A position among the cases.
    std::uint32_t source;
};

/// A binary heap, the earliest offer on top. Unlike the standard one, it chooses between two
/// children without a branch, which would be mispredicted half of the time.
class OfferQueue {
public:
    [[nodiscard]] bool empty() const { return m_heap.size() == 1; }
    [[nodiscard]] const Offer& top() const { return m_heap[1]; }
    [[nodiscard]] std::span<const Offer> all() const { return std::span(m_heap).subspan(1); }
    void clear() { m_heap.resize(1); }

    void push(Offer offer)
    {
        m_heap.push_back(offer);
        riseFrom(m_heap.size() - 1, offer);
    }

    Offer pop()
    {
        Offer* const heap = m_heap.data();
        const Offer earliest = heap[1];
        const std::size_t last = m_heap.size() - 1;
        std::size_t hole = 1;
        while (2 * hole < last) {
            const std::size_t child =
                2 * hole + static_cast<std::size_t>(heap[2 * hole + 1].time < heap[2 * hole].time);
            heap[hole] = heap[child];
            hole = child;
        }
        riseFrom(hole, heap[last]);
        m_heap.pop_back();
        return earliest;
    }

private:
    void riseFrom(std::size_t hole, Offer offer)
    {
        Offer* const heap = m_heap.data();
        for (; heap[hole / 2].time > offer.time; hole /= 2) {
            heap[hole] = heap[hole / 2];
        }
        heap[hole] = offer;
    }

    /// Entry 0 stops whatever rises.
    std::vector<Offer> m_heap{{Duration::min(), 0, 0}};
};

} // namespace contactscope
