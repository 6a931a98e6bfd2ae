#include "core/hcn/layered_graph.h"

#include "core/base/random.h"

#include <bit>
#include <cmath>
#include <ranges>

namespace contactscope {
namespace {

/// Draws in proportion to scores that change, in logarithmic time. Sums are made afresh, never
/// subtracted from, so a score of zero stays zero.
class ScoreTree {
public:
    explicit ScoreTree(std::size_t size) : m_leaves(std::bit_ceil(size)), m_sums(2 * m_leaves) {}

    void set(std::size_t item, double score)
    {
        m_sums[item += m_leaves] = score;
        while ((item /= 2) > 0) {
            m_sums[item] = m_sums[2 * item] + m_sums[2 * item + 1];
        }
    }

    std::size_t draw(Random& random) const
    {
        double target = random.unit() * m_sums[1];
        std::size_t node = 1;
        while (node < m_leaves) {
            node *= 2;
            if (target >= m_sums[node] && m_sums[node + 1] > 0) {
                target -= m_sums[node++];
            }
        }
        return node - m_leaves;
    }

private:
    std::size_t m_leaves;
    std::vector<double> m_sums;
};

/// Each pair with probability p. It jumps over the pairs that it leaves out.
void drawIndependently(std::span<const PersonId> members, double p, Random& random,
                       std::vector<Pair>& edges, Pacer& pacer)
{
    const double perPair = std::log1p(-p);
    std::size_t row = 1;
    std::size_t column = 0;
    while (p > 0 && row < members.size()) {
        column +=
            p < 1 ? static_cast<std::size_t>(std::min(std::log1p(-random.unit()) / perPair, 1e15))
                  : 0;
        while (row < members.size() && column >= row) {
            column -= row++;
        }
        if (row < members.size()) {
            edges.push_back(Pair{members[column++], members[row]}.ascending());
            pacer.advance();
        }
    }
}

/// Preferential attachment within the clusters of one attribute.
struct Attachment {
    const HcnAttribute& attribute;
    /// Who is linked to whom in the higher layers. Empty if that makes no difference.
    Groups<Neighbour> acquaintances;
    /// Scratch: each person's place among their cluster's arrivals.
    std::vector<std::uint32_t> placeOf;

    void draw(std::span<const PersonId> members, double power, Random& random,
              std::vector<Pair>& edges, Pacer& pacer)
    {
        ScoreTree scores(members.size());
        std::vector<std::uint32_t> degree(members.size());
        const auto scoreOf = [&](std::size_t place) {
            return std::pow(degree[place] + 1.0, power);
        };
        std::vector<std::size_t> touched;
        for (std::uint32_t arrival = 0; arrival < members.size(); ++arrival) {
            const PersonId person = members[arrival];
            placeOf[person] = arrival;
            touched.assign(1, arrival);
            for (const Neighbour known :
                 acquaintances.size() > 0 ? acquaintances[person] : std::span<const Neighbour>{}) {
                if (const std::uint32_t place = placeOf[known.person];
                    place < arrival && members[place] == known.person) {
                    scores.set(place, scoreOf(place) * attribute.familiarity);
                    touched.push_back(place);
                }
            }
            degree[arrival] = std::min(attribute.links, arrival);
            for (std::uint32_t link = 0; link < degree[arrival]; ++link) {
                const std::size_t place = scores.draw(random);
                scores.set(place, 0);
                ++degree[place];
                touched.push_back(place);
                edges.push_back(Pair{person, members[place]}.ascending());
            }
            for (const std::size_t place : touched) {
                scores.set(place, scoreOf(place));
            }
            pacer.advance(touched.size());
        }
    }
};

/// `parent` is null, or has the clusters that these must lie within.
Attribute drawClusters(const HcnAttribute& attribute, const std::vector<std::uint32_t>& sizes,
                       const Attribute* parent, Random& random)
{
    Attribute drawn{attribute.name, attribute.names, {}};
    for (std::uint32_t cluster = 0; cluster < sizes.size(); ++cluster) {
        drawn.valueOf.insert(drawn.valueOf.end(), sizes[cluster], cluster);
        if (attribute.names.empty()) {
            drawn.values.push_back(std::to_string(cluster + 1));
        }
    }
    if (parent == nullptr) {
        random.shuffle(drawn.valueOf);
        return drawn;
    }
    std::vector<PersonId> seats = random.permutation(drawn.valueOf.size());
    std::ranges::stable_sort(seats, {}, [&](PersonId person) { return parent->valueOf[person]; });
    for (const std::vector<std::uint32_t> inOrder = drawn.valueOf;
         const auto [person, cluster] : std::views::zip(seats, inOrder)) {
        drawn.valueOf[person] = cluster;
    }
    return drawn;
}

void mergeLayer(LayeredGraph& network, const std::vector<Pair>& drawn, std::size_t layer)
{
    const std::vector<Pair> old = std::exchange(network.graph.edges, {});
    const std::vector<std::uint64_t> oldLayers = std::exchange(network.layersOf, {});
    network.graph.edges.reserve(old.size() + drawn.size());
    network.layersOf.reserve(old.size() + drawn.size());
    for (std::size_t i = 0, j = 0; i < old.size() || j < drawn.size();) {
        const bool fromOld = j == drawn.size() || (i < old.size() && old[i] <= drawn[j]);
        const bool fromDrawn = i == old.size() || (j < drawn.size() && drawn[j] <= old[i]);
        network.graph.edges.push_back(fromOld ? old[i] : drawn[j]);
        network.layersOf.push_back((fromOld ? oldLayers[i++] : 0)
                                   | (fromDrawn ? std::uint64_t{1} << layer : 0));
        j += fromDrawn ? 1 : 0;
    }
}

/// One for each attribute, for its clusters and then its edges.
std::vector<Random> streamsOf(const HcnConfig& config)
{
    std::vector<Random> streams;
    streams.reserve(config.attributes.size());
    for (std::size_t k = 0; k < config.attributes.size(); ++k) {
        streams.emplace_back(config.seed, k + 1);
    }
    return streams;
}

LayeredGraph drawEdges(People people, const HcnConfig& config, std::vector<Random> streams,
                       const Progress& progress)
{
    LayeredGraph network{std::move(people), {config.people, {}}, {}};
    const bool attaches = config.attaches();
    // One order of arrival serves all layers.
    const std::vector<PersonId> arrivals =
        attaches ? Random(config.seed, 0).permutation(config.people) : indices(config.people);
    Pacer pacer(progress, static_cast<std::size_t>(config.expectedEdges()));
    for (std::size_t k = 0; k < config.attributes.size(); ++k) {
        const HcnAttribute& attribute = config.attributes[k];
        Random& random = streams[k];
        const Attribute& clusters = network.people.attributes[k];
        const auto members = groupBy(
            config.people, clusters.values.size(),
            [&](std::size_t i) { return clusters.valueOf[arrivals[i]]; },
            [&](std::size_t i) { return arrivals[i]; });
        Attachment attachment{
            attribute, {}, std::vector<std::uint32_t>(attaches ? config.people : 0)};
        if (config.model == EdgeModel::FamiliarAttachment && attribute.familiarity > 1) {
            attachment.acquaintances = neighboursOf(network.graph, progress.cancelOnly());
        }
        std::vector<Pair> drawn;
        for (std::size_t cluster = 0; cluster < members.size(); ++cluster) {
            if (attaches) {
                attachment.draw(members[cluster], valueFor(attribute.power, cluster), random, drawn,
                                pacer);
            } else {
                drawIndependently(members[cluster],
                                  config.model == EdgeModel::Everyone
                                      ? 1
                                      : valueFor(attribute.probability, cluster),
                                  random, drawn, pacer);
            }
        }
        sortPairs(drawn);
        mergeLayer(network, drawn, k);
    }
    if (config.layers == LayerRule::Shared) {
        network.shareLayers();
    }
    return network;
}

} // namespace

Partition LayeredGraph::clustersOf(std::size_t layer) const
{
    const Attribute& attribute = people.attributes[layer];
    Partition clusters = attribute.valueOf;
    auto next = static_cast<std::uint32_t>(attribute.values.size());
    for (std::uint32_t& cluster : clusters) {
        cluster = cluster == Attribute::unknown ? next++ : cluster;
    }
    return clusters;
}

void LayeredGraph::shareLayers()
{
    layersOf.assign(graph.edges.size(), 0);
    for (std::size_t k = 0; k < people.attributes.size(); ++k) {
        const Partition clusters = clustersOf(k);
        for (std::size_t e = 0; e < graph.edges.size(); ++e) {
            layersOf[e] |= static_cast<std::uint64_t>(clusters[graph.edges[e].source]
                                                      == clusters[graph.edges[e].target])
                           << k;
        }
    }
}

LayeredGraph generateHcn(const HcnConfig& config, const Progress& progress)
{
    People people;
    for (std::uint32_t person = 1; person <= config.people; ++person) {
        people.labels.push_back(std::to_string(person));
    }
    std::vector<Random> streams = streamsOf(config);
    people.attributes.resize(config.attributes.size());
    for (const std::size_t k : config.parentsFirst()) {
        const HcnAttribute& attribute = config.attributes[k];
        const HcnAttribute* const parent = config.parentOf(attribute);
        people.attributes[k] = drawClusters(
            attribute, config.clusterSizes(attribute),
            parent ? &people.attributes[parent - config.attributes.data()] : nullptr, streams[k]);
    }
    return drawEdges(std::move(people), config, std::move(streams), progress);
}

LayeredGraph generateHcnAmong(People people, const HcnConfig& config, const Progress& progress)
{
    return drawEdges(std::move(people), config, streamsOf(config), progress);
}

} // namespace contactscope
