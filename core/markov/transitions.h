#pragma once

#include "core/markov/path_forest.h"

namespace contactscope {

/// A link of the higher-order network G^(k): a distinct sub-path with k arcs.
struct Transition {
    /// Its part in the log-likelihood that order k gains over order 1.
    double gain;
    double count;
    /// Of its last person: after the whole history, and after only the one before.
    double probability;
    double firstOrder;
    /// Where its k + 1 people start in HigherOrderNetwork::people.
    std::size_t firstPerson;
};

struct HigherOrderNetwork {
    std::uint64_t nodes = 0;
    std::uint64_t links = 0;
    /// The links that could have been listed.
    std::uint64_t eligible = 0;
    /// By falling gain, then falling count, then people.
    std::vector<Transition> listed;
    std::vector<PersonId> people;
};

struct TransitionQuery {
    std::size_t order = 2;
    std::size_t mostListed = SIZE_MAX;
    /// Whether to list the links that anywhere go straight back, as in A → B → A.
    bool withReturns = true;
};

/// G^(order) of the `first` paths, with the links that gain the most.
/// Cost: O(arcs × order), and a sort of those.
[[nodiscard]] HigherOrderNetwork higherOrderNetwork(const PathForest& forest,
                                                    const TransitionQuery& query,
                                                    const Progress& progress = {});

/// The same with each person replaced by their group, and the links summed. `people` then holds
/// groups. A link's two probabilities are the means over its paths.
[[nodiscard]] HigherOrderNetwork higherOrderNetworkOfGroups(const PathForest& forest,
                                                            const TransitionQuery& query,
                                                            std::span<const std::uint32_t> groupOf,
                                                            const Progress& progress = {});

} // namespace contactscope
