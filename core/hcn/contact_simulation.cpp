#include "core/hcn/contact_simulation.h"

#include "core/base/input_error.h"
#include "core/base/random.h"
#include "core/base/statistics.h"
#include "core/base/text.h"

#include <cmath>
#include <format>

namespace contactscope {
namespace {

struct Spell {
    std::uint32_t start;
    std::uint32_t length;
};

/// One day's conversations so far.
class DayPlan {
public:
    DayPlan(const Graph& graph, const ContactSimulation& settings, Random& random)
        : m_graph(graph), m_slots(settings.slotsPerDay), m_random(random),
          m_busy(settings.exclusive ? graph.people * m_slots : 0), m_spells(graph.edges.size())
    {
    }

    /// At a start chosen uniformly among those that fit. False if there is none.
    bool place(std::uint32_t edge, std::uint32_t length, bool mayTouch)
    {
        if (length > m_slots) {
            return false;
        }
        const std::uint32_t starts = m_slots - length + 1;
        // Most days are mostly free, so a few tries usually spare the search.
        for (int attempt = 0; attempt < 16; ++attempt) {
            if (const Spell spell{static_cast<std::uint32_t>(m_random.below(starts)), length};
                fits(edge, spell, mayTouch)) {
                book(edge, spell);
                return true;
            }
        }
        std::vector<std::uint32_t> free = indices(starts);
        std::erase_if(free,
                      [&](std::uint32_t start) { return !fits(edge, {start, length}, mayTouch); });
        if (!free.empty()) {
            book(edge, {free[m_random.below(free.size())], length});
        }
        return !free.empty();
    }

    void appendTo(Timeline& timeline, Duration dayStart) const
    {
        std::vector<std::vector<Pair>> bySlot(m_slots);
        for (std::size_t edge = 0; edge < m_spells.size(); ++edge) {
            for (const Spell spell : m_spells[edge]) {
                for (std::uint32_t slot = spell.start; slot < spell.start + spell.length; ++slot) {
                    bySlot[slot].push_back(m_graph.edges[edge]);
                }
            }
        }
        for (std::uint32_t slot = 0; slot < m_slots; ++slot) {
            timeline.pairs.items.append_range(bySlot[slot]);
            timeline.closeSnapshot(dayStart + slot * ContactSimulation::slot);
        }
    }

private:
    [[nodiscard]] std::size_t cell(PersonId person, std::uint32_t slot) const
    {
        return std::size_t{person} * m_slots + slot;
    }

    [[nodiscard]] bool fits(std::uint32_t edge, Spell spell, bool mayTouch) const
    {
        const auto [i, j] = m_graph.edges[edge];
        for (std::uint32_t slot = spell.start; !m_busy.empty() && slot < spell.start + spell.length;
             ++slot) {
            if (m_busy[cell(i, slot)] || m_busy[cell(j, slot)]) {
                return false;
            }
        }
        const std::uint32_t gap = mayTouch ? 0 : 1;
        return std::ranges::all_of(m_spells[edge], [&](Spell other) {
            return other.start >= spell.start + spell.length + gap
                   || spell.start >= other.start + other.length + gap;
        });
    }

    void book(std::uint32_t edge, Spell spell)
    {
        m_spells[edge].push_back(spell);
        for (std::uint32_t slot = spell.start; !m_busy.empty() && slot < spell.start + spell.length;
             ++slot) {
            m_busy[cell(m_graph.edges[edge].source, slot)] = true;
            m_busy[cell(m_graph.edges[edge].target, slot)] = true;
        }
    }

    const Graph& m_graph;
    std::uint32_t m_slots;
    Random& m_random;
    std::vector<bool> m_busy;
    std::vector<std::vector<Spell>> m_spells;
};

std::uint32_t drawLength(Random& random)
{
    static const std::vector<double> cumulative = [] {
        std::vector<double> sums;
        double sum = 0;
        for (std::uint32_t length = 1; length <= ContactSimulation::longestConversation; ++length) {
            sums.push_back(sum += 1.0 / (length * length));
        }
        return sums;
    }();
    return static_cast<std::uint32_t>(
               std::ranges::lower_bound(cumulative, random.unit() * cumulative.back())
               - cumulative.begin())
           + 1;
}

} // namespace

SimulatedContacts simulateContacts(const Graph& graph, const std::vector<double>& weights,
                                   const ContactSimulation& settings, const Progress& progress)
{
    const double wanted = sumOf(weights) * settings.slotsPerUnit * settings.days;
    if (wanted > ContactSimulation::mostContacts) {
        throw InputError(std::format("The simulation would make about {} contacts; the limit is "
                                     "{}. Use fewer days, or fewer slots per unit.",
                                     describeCount(wanted),
                                     describeCount(ContactSimulation::mostContacts)));
    }
    SimulatedContacts result;
    Pacer pacer(progress, static_cast<std::size_t>(wanted));
    for (std::uint32_t day = 0; day < settings.days; ++day) {
        progress.checkpoint(day, settings.days);
        // A random stream of its own, independent of those that drew the network.
        Random random(settings.seed, (std::uint64_t{1} << 32U) + day);
        std::vector<std::vector<std::uint32_t>> edgesByLength(ContactSimulation::longestConversation
                                                              + 1);
        for (std::uint32_t edge = 0; edge < weights.size(); ++edge) {
            // Rounding the running total keeps the sum over the days within half a slot.
            const double daily = settings.slotsPerUnit * weights[edge];
            for (auto quota = static_cast<std::uint32_t>(std::floor((day + 1) * daily + 0.5)
                                                         - std::floor(day * daily + 0.5));
                 quota > 0;) {
                const std::uint32_t length = std::min(quota, drawLength(random));
                edgesByLength[length].push_back(edge);
                quota -= length;
            }
        }
        DayPlan plan(graph, settings, random);
        std::vector<bool> hasNoRoom(weights.size());
        for (std::uint32_t length = ContactSimulation::longestConversation; length > 0; --length) {
            random.shuffle(edgesByLength[length]);
            for (const std::uint32_t edge : edgesByLength[length]) {
                if (!hasNoRoom[edge] && plan.place(edge, length, false)) {
                    pacer.advance(length);
                    continue;
                }
                if (length > 1) {
                    edgesByLength[length / 2].push_back(edge);
                    edgesByLength[length - length / 2].push_back(edge);
                } else if (hasNoRoom[edge] || !plan.place(edge, 1, true)) {
                    hasNoRoom[edge] = true;
                    ++result.unplaced;
                }
                progress.checkpoint(day, settings.days);
            }
        }
        plan.appendTo(result.contacts, day * oneDay);
    }
    return result;
}

} // namespace contactscope
