#include "core/hcn/config.h"

namespace contactscope {

std::vector<std::uint32_t> HcnAttribute::clusterSizes(std::uint32_t people) const
{
    if (clusters.size() > 1) {
        return clusters;
    }
    std::vector<std::uint32_t> sizes(clusters[0], people / clusters[0]);
    std::fill_n(sizes.begin(), people % clusters[0], sizes[0] + 1);
    return sizes;
}

double HcnConfig::expectedEdges() const
{
    double total = 0;
    for (const HcnAttribute& attribute : attributes) {
        std::size_t cluster = 0;
        for (const double size : attribute.clusterSizes(people)) {
            const double links =
                attaches() ? std::min<double>(attribute.links, size - 1) : size - 1;
            total +=
                (links * size - links * (links + 1) / 2)
                * (model == EdgeModel::Random ? valueFor(attribute.probability, cluster++) : 1);
        }
    }
    return total;
}

} // namespace contactscope
