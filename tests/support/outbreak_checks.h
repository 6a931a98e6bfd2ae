#pragma once

#include "core/outbreak/estimates.h"

namespace contactscope::test {

/// Whether a count of runs is within five standard errors of this chance.
inline bool fitsChance(double count, double runs, double chance)
{
    return std::abs(count - runs * chance)
           <= 5 * std::sqrt(std::max(0.0, runs * chance * (1 - chance))) + (chance > 0 ? 2 : 0);
}

inline OutbreakSums sumsOf(const ContactNetwork& network, const OutbreakModel& model,
                           std::size_t runs)
{
    return sumOutbreaks(Epidemic(network, model), {runs});
}

} // namespace contactscope::test
