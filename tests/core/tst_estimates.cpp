#include "core/analyses/outbreak/outbreak_settings.h"
#include "core/analyses/registry.h"
#include "core/analyses/shuffle_ensemble.h"
#include "core/contacts/aggregated_graph.h"
#include "core/contacts/encounters.h"
#include "core/contacts/period_sample.h"
#include "core/markov/order_test.h"
#include "core/project/replay.h"
#include "core/reach/accessibility.h"
#include "core/reach/betweenness.h"
#include "core/reach/person_reach.h"
#include "tests/support/conversations.h"
#include "tests/support/support.h"
#include <set>

using namespace contactscope;
using namespace contactscope::test;

/// Estimates from a sample of people or of periods, and their way to the exact result.
class TestEstimates : public QObject {
    Q_OBJECT

    /// Too many people for the exact pairs by default. Each meets the next, at one of seven times.
    static std::string chainRows()
    {
        std::string rows;
        for (int person = 0; person < 80'000; ++person) {
            rows += std::format("{} {} {}\n", person % 7, person, person + 1);
        }
        return rows;
    }

    static DatasetPtr longChain()
    {
        static const DatasetPtr dataset = datasetOf(chainRows());
        return dataset;
    }

    static Report firstEstimate(const std::string& analysis, const DatasetPtr& dataset)
    {
        Report first;
        const Publisher stopAtOnce([&](const Report& early) {
            first = early;
            throw Cancelled{};
        });
        [&] {
            QVERIFY_THROWS_EXCEPTION(
                Cancelled, (void)analysisNamed(analysis).run({{dataset}}, {}, stopAtOnce));
        }();
        return first;
    }

private slots:
    void aSampleCountsThePathsFromItsOwnPeople()
    {
        std::uint64_t seed = 0;
        for (const NetworkPtr& network : smallNetworks(60)) {
            const std::size_t people = network->personCount();
            const SourceSample sample{(people + 1) / 2, ++seed};
            const auto& components = network->index<Components>();
            const Groups<std::uint32_t> sources = sample.within(components);
            QCOMPARE(sources.items.size(), sample.size);
            for (const Duration delta : {Duration(40s), unlimited}) {
                const PersonReach all = personReach(*network, delta, indices(people), people);
                std::uint64_t expected = 0;
                for (std::size_t component = 0; component < sources.size(); ++component) {
                    for (const std::uint32_t source : sources[component]) {
                        expected += all.reaches[components.members[component][source]];
                    }
                }
                QCOMPARE(accessibility(*network, delta, {}, sample).pairs(),
                         expected + sample.size);
                QVERIFY(closeTo(shortestPaths(*network, delta, {}, sample).total
                                    * static_cast<double>(sample.size),
                                static_cast<double>(expected * people)));
            }
        }
    }

    void intervalsCover()
    {
        constexpr int seeds = 300;
        Random random(7);
        const NetworkPtr network = datasetOf(randomRows(random, 1200, 9000))->mutual;
        const std::size_t people = network->personCount();
        for (const Duration delta : {network->span() / 20, network->span() / 4, unlimited}) {
            const auto pairs = static_cast<double>(accessibility(*network, delta).pairs());
            const PathCounts paths = shortestPaths(*network, delta);
            std::array<int, 4> covered{};
            for (std::uint64_t seed = 1; seed <= seeds; ++seed) {
                const SourceSample sample{256, seed};
                const Estimate total = sample.total(
                    static_cast<double>(accessibility(*network, delta, {}, sample).pairs()),
                    static_cast<double>(people), people);
                QVERIFY(total.high - total.low < 0.12 * static_cast<double>(people * people));
                const PathCounts estimate = shortestPaths(*network, delta, {}, sample);
                covered[0] += covers(total, pairs) ? 1 : 0;
                covered[1] += covers(estimate.intervals.value().total, paths.total) ? 1 : 0;
                covered[2] += covers(estimate.estimatedShare(1), paths.share(1)) ? 1 : 0;
                covered[3] += covers(estimate.estimatedShare(3), paths.share(3)) ? 1 : 0;
            }
            // 95% less three standard errors. The last three must not be too wide either.
            const std::string counts = std::format("{}", covered);
            QVERIFY2(std::ranges::min(covered) >= 0.912 * seeds, counts.c_str());
            QVERIFY2(std::ranges::max(covered | std::views::drop(1)) < seeds, counts.c_str());
        }
    }

    void aSampleOfAllGivesTheExactCentralities()
    {
        for (const NetworkPtr& network : smallNetworks(60)) {
            const SourceSample all{network->personCount()};
            const auto isSame = [](const Estimate& estimate, double exact) {
                return std::abs(estimate.mean - exact) < 1e-7;
            };
            for (const Duration delta : {Duration(40s), unlimited}) {
                QVERIFY(std::ranges::equal(estimateCloseness(*network, delta, all),
                                           closeness(*network, delta), isSame));
            }
            QVERIFY(std::ranges::equal(estimateBetweenness(*network, all),
                                       network->index<Betweenness>().ofPerson, isSame));
        }
    }

    void intervalsOfCentralitiesCover()
    {
        constexpr int seeds = 40;
        Random random(8);
        const DatasetPtr dataset = datasetOf(randomRows(random, 1200, 9000));
        for (const NetworkPtr& network : {dataset->mutual, dataset->oneWay}) {
            const auto check = [&](const std::vector<double>& exact, const auto& estimateFrom) {
                double covered = 0;

                for (std::uint64_t seed = 1; seed <= seeds; ++seed) {
                    for (const auto [estimate, value] :
                         std::views::zip(estimateFrom(SourceSample{256, seed}), exact)) {
                        covered += covers(estimate, value) ? 1 : 0;
                    }
                }
                const double share = covered / seeds / static_cast<double>(exact.size());
                QVERIFY2(share >= 0.94 && share < 0.995, std::to_string(share).c_str());
            };
            for (const Duration delta : {network->span() / 8, unlimited}) {
                check(closeness(*network, delta), [&](SourceSample sample) {
                    return estimateCloseness(*network, delta, sample);
                });
            }
            check(network->index<Betweenness>().ofPerson,
                  [&](SourceSample sample) { return estimateBetweenness(*network, sample); });
        }
    }

    void centralitiesPastTheirLimitsAreEstimated()
    {
        // Arcs × people is 1.6 × 10¹¹.
        std::string rows;
        for (int person = 1; person <= 200'000; ++person) {
            rows += std::format("0 hub {0}\n20 hub {0}\n", person);
        }
        const Report report = runOn("centrality", datasetOf(rows));
        QVERIFY(report.headline.starts_with(
            "Estimate: hub has the most partners. By betweenness, hub is first"));
        const Table& table = report.table("centrality");
        const std::uint32_t hub = table["partners"].sortedRows(true).front();
        QVERIFY(closeTo((*table["betweenness"].numbers)[hub], 200'000.0 * 199'999, 1e-4));
        QVERIFY(closeTo((*table["closeness"].numbers)[hub], 200'000, 1e-4));
        const auto known = std::ranges::count_if(*table["outbreak_size"].numbers,
                                                 [](double size) { return size >= 1; });
        VERIFY_CONTAINS(report.provenance.method,
                        describeCount(static_cast<double>(known)) + " for outbreaks");
    }

    void onlyTheChartOfASampledCentralityIsAnEstimate()
    {
        const Report report = runOn("centrality", longChain(), {{"runs-each", "1"}});
        QCOMPARE(report.figures.back().key, "outbreak_size");
        QVERIFY(!report.figures.back().subtitle.contains("estimated"));
        VERIFY_CONTAINS(report.provenance.method, "for closeness");
    }

    void aKnownCentralityIsNotEstimatedAgain()
    {
        Random random(4);
        const Request request{{datasetOf(randomRows(random, 8'000, 60'000))}};
        const auto estimatesOfBetweenness = [&](const SettingTexts& texts) {
            int estimates = 0;
            Request changed = request;
            changed.settings = Settings(CentralitySettings{}).with(texts);
            (void)analysisNamed("centrality").run(changed, {}, Publisher([&](const Report& early) {
                                                      estimates += early.provenance.method.contains(
                                                                       "for betweenness")
                                                                       ? 1
                                                                       : 0;
                                                  }));
            return estimates;
        };
        QVERIFY(estimatesOfBetweenness({{"runs-each", "0"}}) > 0);
        QCOMPARE(estimatesOfBetweenness({{"runs-each", "1"}, {"delta", "60"}}), 0);
    }

    void aRoughEstimateRanksNobody()
    {
        // All are nearly alike, so whoever comes first in a sample does so by chance.
        Random random(9);
        const Report first =
            firstEstimate("centrality", datasetOf(randomRows(random, 20'000, 300'000)));
        QVERIFY(std::ranges::contains(first.warnings,
                                      "Known too roughly to rank people by: betweenness."));
        QVERIFY(!first.headline.contains("betweenness") && !first.headline.contains("Estimate"));
    }

    void everyPartOfAComparisonAnswersBeforeAnyIsRefined()
    {
        const Request request{{longChain(), datasetOf(chainRows() + "9 0 5\n")}};
        std::vector<std::size_t> rows;
        const Report last = analysisNamed("people").run(
            request, {},
            Publisher([&](const Report& early) { rows.push_back(early.table("people").rows()); }));
        QVERIFY(!rows.empty());
        QCOMPARE(std::ranges::min(rows), 2 * 80'001U);
        QVERIFY(last.warnings.empty());
    }

    void anEstimateTakesThePlaceOfTooMuchWork()
    {
        const Report exact = runOn("people", longChain(), {{"exact", "true"}});
        const Report estimate = runOn("people", longChain());
        QVERIFY(exact.headline.starts_with("With") && exact.warnings.empty());
        QVERIFY(estimate.headline.starts_with("Estimate:"));
        VERIFY_CONTAINS(estimate.figures.front().subtitle,
                        "estimated from the paths that start at");
        VERIFY_CONTAINS(estimate.provenance.method, "of the 80,001 people");
        QVERIFY(estimate.fact("median_reach_low").value <= exact.fact("median_reach").value);
        QVERIFY(estimate.fact("median_reach_high").value >= exact.fact("median_reach").value);
        std::size_t known = 0;
        for (const auto [own, truth] : std::views::zip(*estimate.table("people")["reaches"].numbers,
                                                       *exact.table("people")["reaches"].numbers)) {
            QVERIFY(std::isnan(own) || own == truth);
            known += std::isnan(own) ? 0 : 1;
        }
        QCOMPARE(static_cast<double>(known), estimate.fact("sampled_people").value);
    }

    void aComparisonSaysWhichPartIsEstimated()
    {
        const DatasetPtr small = catalogueSet("sample");
        const Report report = analysisNamed("people").run({{small, longChain()}});
        VERIFY_CONTAINS(report.provenance.method, "For " + longChain()->origin.name
                                                      + ": “Accessibility matrix” was estimated");
        const std::vector<double> marks = columnOf(report, "people", "estimated");
        QVERIFY(std::isnan(marks.front()) && marks.back() == 1);
    }

    void noEstimateJoinsMoreThanTheStaticGraph()
    {
        // Half of the people are joined to each other, and the rest in pairs. The sample
        // happens to hold too many of the first half.
        std::string rows = "100000 x y\n";
        for (int person = 0; person < 60'000; ++person) {
            rows += std::format("0 hub z{0}\n20 hub z{0}\n0 b{0} b{1}\n", person, person ^ 1);
        }
        const Report first = firstEstimate("fidelity", datasetOf(rows));
        QCOMPARE(columnOf(first, "fidelity", "gamma_high").back(), 1);
        QCOMPARE(columnOf(first, "fidelity", "gamma").back(), 1);
    }

    void aListenerSeesGrowingSamplesAndThenTheExactResult()
    {
        std::vector<double> sizes;
        const Report last =
            analysisNamed("people").run({{longChain()}}, {}, Publisher([&](const Report& early) {
                                            sizes.push_back(early.fact("sampled_people").value);
                                        }));
        QCOMPARE(sizes, (std::vector<double>{1024, 4096}));
        QCOMPARE(last.headline, runOn("people", longChain(), {{"exact", "true"}}).headline);
        const auto commandFor = [](const std::vector<Report>& shown) {
            return commandLinesFor({}, {longChain()}, pageNamed("people"), shown);
        };
        VERIFY_CONTAINS(commandFor({last}), "--exact");
        QVERIFY(!commandFor({runOn("people", longChain())}).contains("--exact"));
    }

    void aSampleOfPeriodsCutsNoEncounter()
    {
        Random random(2);
        const NetworkPtr network =
            datasetOf(textOfRows(scatteredConversations(random, 60, 5000, 3000)))->mutual;
        const NetworkPtr sample = sampleOfPeriods(*network, network->contacts().size() / 5, 3);
        QVERIFY(closeTo(static_cast<double>(sample->contacts().size()),
                        static_cast<double>(network->contacts().size()) / 5, 0.15));
        const auto encountersOf = [](const ContactNetwork& contacts) {
            std::set<std::tuple<std::uint64_t, Duration, Duration>> all;
            for (const Encounter& each : Encounters(contacts, {}).all) {
                all.emplace(contacts.index<AggregatedGraph>().edges[each.edge].key(),
                            contacts.contacts().times[each.first],
                            contacts.contacts().times[each.last]);
            }
            return all;
        };
        QVERIFY(std::ranges::includes(encountersOf(*network), encountersOf(*sample)));
    }

    void shufflesOfASampleKeepTheirLevel()
    {
        constexpr int trials = 200;
        const Measure statistics = [](const ContactNetwork& network, const Progress&) {
            return likelihoodRatios(fitOrders(PathForest(network, 60s, Ties::Drawn), 2));
        };
        int alarms = 0;
        for (std::uint64_t seed = 1; seed <= trials; ++seed) {
            Random random(seed);
            const NetworkPtr network =
                datasetOf(textOfRows(scatteredConversations(random, 60, 2000, 3000)))->mutual;
            const NetworkPtr sample = sampleOfPeriods(*network, 1200, seed);
            const Measurements shuffles =
                measureReplicates(*sample, {NullModel::Spells, seed, 19}, {}, statistics, {});
            alarms +=
                shufflePValue(statistics(*sample, {})[1],
                              tabulate(shuffles.size(), [&](auto i) { return shuffles[i][1]; }))
                        <= 0.05
                    ? 1
                    : 0;
        }
        QVERIFY2(alarms >= 1 && alarms <= 20, std::to_string(alarms).c_str());
    }

    void manyContactsHaveASampleShuffled()
    {
        Random random(4);
        const DatasetPtr crowd =
            datasetOf(textOfRows(scatteredConversations(random, 300, 700'000, 100'000)));
        const Report estimate = runOn("order", crowd, {{"shuffles", "1"}, {"max-order", "2"}});
        const Report exact =
            runOn("order", crowd, {{"shuffles", "1"}, {"max-order", "2"}, {"exact", "true"}});
        QVERIFY(closeTo(estimate.fact("sampled_contacts").value, 1e6, 0.01));
        QCOMPARE(columnOf(estimate, "orders", "statistic")[1],
                 columnOf(exact, "orders", "statistic")[1]);
        QVERIFY(closeTo(columnOf(estimate, "orders", "sample_statistic")[1],
                        columnOf(estimate, "orders", "shuffle_median")[1], 0.02));
        QVERIFY(closeTo(columnOf(exact, "orders", "statistic")[1],
                        columnOf(exact, "orders", "shuffle_median")[1], 0.02));

        // One encounter is all or nothing.
        const Report endless =
            runOn("order", datasetOfTable(endlessConversation(2'100'000)), {{"shuffles", "1"}});
        QVERIFY(!endless.headline.starts_with("Estimate"));
    }
};

CONTACTSCOPE_TEST(TestEstimates);
#include "tst_estimates.moc"
