#pragma once

#include "core/reach/source_sample.h"

namespace contactscope {

/// For each person, the sum over the pairs of other people of the share of their shortest causal
/// paths that pass this one. Waiting is unlimited. Cost: O(contacts × people), several sources at a
/// time.
struct Betweenness {
    Betweenness(const ContactNetwork& network, const Progress& progress);

    /// Not finite if the paths are too many to count.
    std::vector<double> ofPerson;
};

/// The same from the paths that start at a sample of people.
[[nodiscard]] std::vector<Estimate> estimateBetweenness(const ContactNetwork& network,
                                                        SourceSample sources,
                                                        const Progress& progress = {});

} // namespace contactscope
