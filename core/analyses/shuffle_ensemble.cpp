#include "core/analyses/shuffle_ensemble.h"

#include "core/base/ensemble.h"
#include "core/contacts/workload.h"

namespace contactscope {

Measurements measureReplicates(const ContactNetwork& network, const Replicates& replicates,
                               const Progress& progress, const Measure& measure,
                               const std::function<void(const Measurements&)>& soFar)
{
    const auto shuffle = [&](std::size_t replicate, const Progress& shuffling) {
        return [&measure,
                moved = shuffled(network, replicates.model, replicates.seed, replicate, shuffling)](
                   const Progress& measuring) { return Measurements{measure(*moved, measuring)}; };
    };
    const Ensemble<Measurements> ensemble{.parts = replicates.count,
                                          .prepare = shuffle,
                                          .merge = appendResults<std::vector<double>>,
                                          .oneAtATime = passesTakeTurns(network),
                                          .publishEvery = std::chrono::milliseconds(50),
                                          .enoughToPublish = leastShuffles};
    return ensemble.run(progress, soFar);
}

} // namespace contactscope
