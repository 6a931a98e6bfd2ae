#include "core/activity/day_similarity.h"

#include <cmath>

namespace contactscope {

DaySimilarity daySimilarity(const ContactNetwork& network, const Progress& progress)
{
    const auto& daily = network.index<DailyContacts>(progress.slice(0, 0.7));
    const std::vector<PairDay>& pairDays = daily.pairs.items;
    const std::size_t days = daily.days.size();
    GroupCursor dayCursor(daily.pairs);
    const auto byEdge = groupBy(
        pairDays.size(), network.index<AggregatedGraph>().edges.size(),
        [&](std::size_t i) { return pairDays[i].edge; },
        [&](std::size_t i) {
            return std::pair{dayCursor.groupOf(i), static_cast<double>(pairDays[i].steps)};
        },
        progress.slice(0.7, 0.8));
    std::vector<double> products(days * days);
    std::vector<double> shared(days * days);
    const Progress summing = progress.slice(0.8, 1);
    Pacer pacer(summing, pairDays.size());
    for (std::size_t edge = 0; edge < byEdge.size(); ++edge) {
        for (const auto& [day, steps] : byEdge[edge]) {
            for (const auto& [other, otherSteps] : byEdge[edge]) {
                products[day * days + other] += steps * otherSteps;
                ++shared[day * days + other];
            }
        }
        pacer.advance(byEdge[edge].size());
    }
    DaySimilarity similarity;
    for (std::size_t cell = 0; cell < days * days; ++cell) {
        const std::size_t first = cell / days * (days + 1);
        const std::size_t second = cell % days * (days + 1);
        similarity.cosine.push_back(products[cell] / std::sqrt(products[first] * products[second]));
        similarity.sharedPairs.push_back(shared[cell]
                                         / (shared[first] + shared[second] - shared[cell]));
    }
    return similarity;
}

} // namespace contactscope
