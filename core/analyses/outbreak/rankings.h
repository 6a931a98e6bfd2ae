#pragma once

#include "core/analyses/outbreak/outbreak_settings.h"
#include "core/analyses/refining.h"
#include "core/outbreak/estimates.h"

namespace contactscope {

[[nodiscard]] SearchWork closenessWork(const ContactNetwork& network, const Progress& progress);
[[nodiscard]] SearchWork betweennessWork(const ContactNetwork& network, const Progress& progress);
[[nodiscard]] SearchWork outbreaksWork(const ContactNetwork& network, const Progress& progress);

/// The latest is kept.
[[nodiscard]] std::vector<double> exactCloseness(const ContactNetwork& network, Duration delta,
                                                 const Progress& progress);

/// Throws InputError if a count of paths has overflowed.
void requireFiniteBetweenness(const std::vector<double>& values);

/// These throw InputError past their limits on work.
[[nodiscard]] std::vector<double> affordableCloseness(const ContactNetwork& network,
                                                      const Progress& progress);
[[nodiscard]] std::vector<double> affordableBetweenness(const ContactNetwork& network,
                                                        const Progress& progress);

/// With no intervention, from any time. The latest are kept. Without `runsEach`, it follows from
/// the network's size.
[[nodiscard]] std::shared_ptr<const PersonRisks>
risksOn(const ContactNetwork& network, OutbreakModel model, std::optional<std::size_t> runsEach,
        SourceSample indexCases, const Progress& progress);

/// Everybody, the highest first. Ties go to the one with more minutes. `strategy` is not Random.
[[nodiscard]] std::vector<PersonId> rankingBy(Strategy strategy, const ContactNetwork& network,
                                              const OutbreakModel& model, const Progress& progress);

} // namespace contactscope
