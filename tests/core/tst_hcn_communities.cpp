#include "core/analyses/hcn/hcn_analyses.h"
#include "core/base/statistics.h"
#include "core/hcn/layer_detection.h"
#include "tests/support/support.h"

using namespace contactscope;
using namespace contactscope::test;

class TestHcnCommunities : public QObject {
    Q_OBJECT

    static std::vector<double> blindScores(const HcnConfig& config)
    {
        const LayeredGraph network = generateHcn(config);
        const auto found =
            matchToAttributes(detectLayersBlind(network.graph, weighHcn(network, config).agreed, 3,
                                                {.seed = config.seed}),
                              network);
        return tabulate(3, [&](auto k) { return agreement(found[k], network.clustersOf(k)).ari; });
    }

    /// For each attribute, the mean ARI over 200 seeds of the paper's printed example.
    static std::vector<double>
    meanScores(const std::function<std::vector<Partition>(const LayeredGraph&, const HcnWeights&,
                                                          std::uint64_t)>& detect)
    {
        HcnConfig config = hcnPreset("paper-printed");
        std::vector<double> means(3);
        for (config.seed = 0; config.seed < 200; ++config.seed) {
            const LayeredGraph network = generateHcn(config);
            const std::vector<Partition> found =
                detect(network, weighHcn(network, config), config.seed);
            for (std::size_t k = 0; k < means.size(); ++k) {
                means[k] += agreement(found[k], network.clustersOf(k)).ari / 200;
            }
        }
        return means;
    }

    /// One seed's score scatters by up to 0.25, so two means of 200 differ by 0.025.
    static bool matchesReference(const std::vector<double>& means,
                                 const std::vector<double>& reference)
    {
        return std::ranges::equal(means, reference, [](double mean, double expected) {
            return closeTo(mean, expected, 0.06 / expected);
        });
    }

private slots:
    void twoTrianglesAreTwoCommunitiesUntilTheirBridgesWeighMore()
    {
        const Graph prism{6,
                          {{0, 1}, {0, 2}, {0, 3}, {1, 2}, {1, 4}, {2, 5}, {3, 4}, {3, 5}, {4, 5}}};
        for (const CommunityMethod method : {CommunityMethod::Louvain, CommunityMethod::Leiden}) {
            const auto found = [&](double side, double bridge) {
                return detectCommunities(
                    prism, {side, side, bridge, side, bridge, bridge, side, side, side}, {method});
            };
            QCOMPARE(agreement(found(9, 1), {0, 0, 0, 1, 1, 1}).ari, 1.0);
            QCOMPARE(agreement(found(1, 9), {0, 1, 2, 0, 1, 2}).ari, 1.0);
        }
    }

    void louvainMatchesTheReference()
    {
        const auto onePass = [](bool weighted) {
            return meanScores(
                [=](const LayeredGraph& network, const HcnWeights& weights, std::uint64_t seed) {
                    return std::vector(
                        3, detectCommunities(network.graph,
                                             weighted ? weights.agreed : std::vector<double>{},
                                             {CommunityMethod::Louvain, 1, seed}));
                });
        };
        QVERIFY(matchesReference(onePass(false), {0.07, 0.11, 0.51}));
        QVERIFY(matchesReference(onePass(true), {0.48, 0.18, 0.11}));
    }

    void peelingMatchesTheReference()
    {
        const auto peeled = [](CommunityMethod method) {
            return meanScores(
                [=](const LayeredGraph& network, const HcnWeights& weights, std::uint64_t seed) {
                    return peelByAttributes(network, weights, {method, 1, seed});
                });
        };
        QVERIFY(matchesReference(peeled(CommunityMethod::Louvain), {0.60, 0.78, 0.98}));
        QVERIFY(matchesReference(peeled(CommunityMethod::Leiden), {0.64, 0.85, 0.99}));
    }

    void blindDetectionRecoversTheDenseCase()
    {
        HcnConfig config = hcnPreset("paper-printed");
        config.people = 600;
        config.attributes[0].probability = config.attributes[1].probability = {0.1};
        config.attributes[2].probability = {1.0 / 6};
        QVERIFY(std::ranges::min(blindScores(config)) > 0.99);
    }

    void blindDetectionDoesWellOnTheFittedExample()
    {
        HcnConfig config = hcnPreset("paper-fitted");
        double mean = 0;
        for (config.seed = 0; config.seed < 100; ++config.seed) {
            mean += sumOf(blindScores(config)) / 300;
        }
        qInfo("mean ARI %.3f", mean);
        QVERIFY(mean >= 0.85);
    }

    void theSeedEnsembleSummarisesSingleRuns()
    {
        HcnConfig config = hcnPreset("paper-fitted");
        config.seed = 40;
        const Report report = hcnSeedsAnalysis().run({{}, {}, HcnSeedSettings{{{config}}, 5}});

        std::vector<double> edges;
        for (; config.seed < 45; ++config.seed) {
            edges.push_back(hcnAnalysis().run({{}, {}, HcnSettings{config}}).fact("edges").value);
        }
        QCOMPARE(columnOf(report, "seeds", "seed"), (std::vector<double>{40, 41, 42, 43, 44}));
        QCOMPARE(columnOf(report, "seeds", "edges"), edges);
        std::ranges::sort(edges);
        QVERIFY(edges[0] < edges[1] && edges[3] < edges[4]);
        const double mean = sumOf(edges) / 5;
        const double squares =
            sumOf(tabulate(5, [&](auto i) { return std::pow(edges[i] - mean, 2); }));
        QCOMPARE(textsOf(report.table("spread")["figure"])[0], "edges");
        QVERIFY(closeTo(columnOf(report, "spread", "mean")[0], mean));
        QVERIFY(closeTo(columnOf(report, "spread", "deviation")[0], std::sqrt(squares / 4)));
        // Of five values, 2.5% lies a tenth of the way from the first to the second.
        QVERIFY(closeTo(columnOf(report, "spread", "low")[0], 0.9 * edges[0] + 0.1 * edges[1]));
        QVERIFY(closeTo(columnOf(report, "spread", "high")[0], 0.1 * edges[3] + 0.9 * edges[4]));
    }
};

CONTACTSCOPE_TEST(TestHcnCommunities);
#include "tst_hcn_communities.moc"
