#pragma once

#include "core/graph/graph.h"

namespace contactscope {

struct ContactSimulation {
    static constexpr Duration slot = std::chrono::seconds{20};
    static constexpr std::uint32_t longestConversation = 180;
    static constexpr double mostContacts = 50'000'000;

    std::uint32_t days = 3;
    /// Slots a day for each unit of weight. At 3, a weight is minutes a day.
    double slotsPerUnit = 3;
    std::uint32_t slotsPerDay = 1440;
    /// Whether a person can be in only one conversation at a time.
    bool exclusive = true;
    std::uint64_t seed = 1;
};

struct SimulatedContacts {
    Timeline contacts;
    /// Slots that the weights call for but that found no room.
    std::uint64_t unplaced = 0;
};

/// Our extension of the HCN. Each day, a pair's share of time is cut into conversations with
/// P(length) ∝ length⁻², and these are placed at random, longest first. Summing the contacts gives
/// the weights back. Throws InputError past `mostContacts`.
[[nodiscard]] SimulatedContacts simulateContacts(const Graph& graph,
                                                 const std::vector<double>& weights,
                                                 const ContactSimulation& settings,
                                                 const Progress& progress = {});

} // namespace contactscope
