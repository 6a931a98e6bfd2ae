#include "core/analyses/people/network_analysis.h"
#include "core/base/text.h"
#include "core/contacts/aggregated_graph.h"
#include "core/contacts/shuffle.h"
#include "core/paths/first_paths.h"
#include "core/reach/accessibility.h"
#include "core/reach/person_reach.h"
#include "core/reach/person_trace.h"
#include "core/report/writers.h"
#include "core/settings/selection_settings.h"
#include "tests/support/brute_force.h"
#include "tests/support/command_line.h"
#include "tests/support/every_analysis.h"
#include "tests/support/support.h"

#include <set>

using namespace contactscope;
using namespace contactscope::test;

/// Shortest paths, people's reach, traces, selections and null models.
class TestQuestions : public QObject {
    Q_OBJECT

    const std::vector<Duration> m_deltas{10s, 40s, unlimited};
    const DatasetPtr m_ward = std::make_shared<const Dataset>(importText(
        "ward",
        "0 1 2 MED NUR\n20 1 2 MED NUR\n40 1 2 MED NUR\n60 2 3 NUR PAT\n400 3 4 PAT PAT\n"));

    static std::multiset<std::vector<Duration>> historiesOf(const ContactNetwork& network)
    {
        std::map<Pair, std::vector<Duration>> byPair;
        for (const brute::Arc& arc : brute::arcsOf(network)) {
            byPair[{arc.from, arc.to}].push_back(arc.time);
        }
        std::multiset<std::vector<Duration>> histories;
        for (const auto& entry : byPair) {
            histories.insert(entry.second);
        }
        return histories;
    }

    static std::multiset<std::vector<Pair>> snapshotsOf(const ContactNetwork& network)
    {
        std::multiset<std::vector<Pair>> snapshots;
        for (std::size_t step = 0; step < network.contacts().snapshots(); ++step) {
            snapshots.emplace(network.contacts().pairs[step].begin(),
                              network.contacts().pairs[step].end());
        }
        return snapshots;
    }

    [[nodiscard]] Report selected(const SettingTexts& selection,
                                  const char* analysis = "summary") const
    {
        return analysisNamed(analysis).run(
            {{m_ward}, {}, {}, parseSettings<SelectionSettings>(selection)});
    }

private slots:
    void shortestAndPersonReachMatchBruteForce()
    {
        std::vector<NetworkPtr> networks = smallNetworks(120);
        Random random(2);
        networks.push_back(datasetOf(randomRows(random, 90, 900))->mutual);
        for (const NetworkPtr& network : networks) {
            const std::size_t people = network->personCount();
            for (const Duration delta : m_deltas) {
                std::vector<double> lengths;
                std::vector<std::uint32_t> reachedBy(people);
                const PersonReach reach = personReach(*network, delta, indices(people), people);
                for (PersonId source = 0; source < people; ++source) {
                    std::vector<Duration> arrivals;
                    for (const auto& [target, found] :
                         brute::reachFrom(brute::arcsOf(*network), source, delta)) {
                        lengths.resize(std::max(lengths.size(), found.fewestArcs));
                        ++lengths[found.fewestArcs - 1];
                        ++reachedBy[target];
                        QCOMPARE(reach.arrivals[source * people + target],
                                 arrivals.emplace_back(found.firstArrival));
                    }
                    std::ranges::sort(arrivals);
                    QCOMPARE(reach.reaches[source], arrivals.size());
                    QCOMPARE(reach.halfAt[source], 2 * arrivals.size() >= people - 1
                                                       ? std::optional{arrivals[people / 2 - 1]}
                                                       : std::nullopt);
                }
                QCOMPARE(reach.reachedBy, reachedBy);
                QCOMPARE(shortestPaths(*network, delta).byLength, lengths);
            }
        }
    }

    void tracesMatchBruteForceAndEveryPathIsCausal()
    {
        for (const NetworkPtr& network : smallNetworks(120)) {
            std::vector<brute::Arc> arcs = brute::arcsOf(*network);
            std::erase_if(arcs,
                          [](const brute::Arc& arc) { return arc.time < 20s || arc.time > 120s; });
            for (const Duration delta : m_deltas) {
                const PersonTrace forward(*network, {0, 20s, 120s, delta, false});
                const PersonTrace backward(*network, {0, 20s, 120s, delta, true});
                const auto expected = brute::reachFrom(arcs, 0, delta);
                for (PersonId other = 1; other < network->personCount(); ++other) {
                    QCOMPARE(forward.found(other).has_value(), expected.contains(other));
                    QVERIFY(!expected.contains(other)
                            || forward.found(other)->time == expected.at(other).firstArrival);
                    QCOMPARE(backward.found(other).has_value(),
                             brute::reachFrom(arcs, other, delta).contains(0));
                    QVERIFY(
                        !backward.found(other)
                        || !brute::reachFrom(arcs, other, delta, backward.found(other)->time + 1ns)
                                .contains(0));
                    for (const auto& [trace, from, to] :
                         {std::tuple{&forward, 0U, other}, {&backward, other, 0U}}) {
                        std::vector<brute::Arc> path;
                        for (const TimedArc& hop : trace->pathOf(other)) {
                            const brute::Arc arc{hop.time, hop.pair.source, hop.pair.target};
                            QVERIFY(std::ranges::binary_search(arcs, arc));
                            QVERIFY(path.empty() ? arc.from == from
                                                 : brute::follows(arc, path.back(), delta));
                            path.push_back(arc);
                        }
                        QCOMPARE(!path.empty() && path.back().to == to,
                                 trace->found(other).has_value());
                    }
                }
            }
        }
    }

    void fidelityIsExactAtEveryDelta()
    {
        Random random(4);
        const DatasetPtr dataset = datasetOf(randomRows(random, 30, 300));
        const Report report = runOn("fidelity", dataset);
        const std::vector<double> deltas = columnOf(report, "fidelity", "delta");
        const auto pairsAt = [&](double delta) {
            return static_cast<double>(accessibility(*dataset->mutual, fromSeconds(delta)).pairs());
        };
        QCOMPARE(columnOf(report, "fidelity", "pairs"),
                 tabulate(deltas.size(), [&](auto i) { return pairsAt(deltas[i]); }));
        const double scale = report.fact("delta_90").value;
        QVERIFY(pairsAt(scale) >= 0.9 * pairsAt(1e6) && pairsAt(scale - 1) < 0.9 * pairsAt(1e6));
    }

    void aBandHoldsTheQuantilesOfItsShuffles()
    {
        const DatasetPtr dataset = catalogueSet("sample");
        const Report report = runOn("paths", dataset,
                                    {{"delta", "5min"},
                                     {"bands", "true"},
                                     {"replicates", "5"},
                                     {"seed", "7"},
                                     {"null-model", "timelines"}});

        for (const std::size_t length : {1, 2, 3}) {
            std::vector<double> shares = tabulate(5, [&](auto replicate) {
                return firstPaths(*shuffled(*dataset->mutual, NullModel::Timelines, 7, replicate),
                                  5min)
                    .share(length);
            });
            std::ranges::sort(shares);
            QVERIFY(shares[0] < shares[1] && shares[3] < shares[4]);
            // Of five values, 2.5% lies a tenth of the way from the first to the second.
            QVERIFY(closeTo(columnOf(report, "lengths_band", "low")[length - 1],
                            0.9 * shares[0] + 0.1 * shares[1]));
            QCOMPARE(columnOf(report, "lengths_band", "median")[length - 1], shares[2]);
            QVERIFY(closeTo(columnOf(report, "lengths_band", "high")[length - 1],
                            0.1 * shares[3] + 0.9 * shares[4]));
        }
    }

    void eachShuffleKeepsWhatItSays()
    {
        Random random(6);
        // So sparse that no two contacts merge.
        const NetworkPtr network = datasetOf(randomRows(random, 400, 120))->mutual;
        const auto& graph = network->index<AggregatedGraph>();
        for (const NullModel model :
             {NullModel::Times, NullModel::Snapshots, NullModel::Timelines}) {
            const NetworkPtr moved = shuffled(*network, model, 3, 1);
            QVERIFY(moved->contacts().pairs.items != network->contacts().pairs.items);
            QVERIFY(moved->contacts().pairs.items
                    == shuffled(*network, model, 3, 1)->contacts().pairs.items);
            QVERIFY(moved->contacts().pairs.items
                    != shuffled(*network, model, 3, 2)->contacts().pairs.items);
            QVERIFY(std::ranges::equal(moved->contacts().times, network->contacts().times)
                    && moved->index<AggregatedGraph>().edges == graph.edges);
            QCOMPARE(historiesOf(*moved) == historiesOf(*network), model == NullModel::Timelines);
            QCOMPARE(snapshotsOf(*moved) == snapshotsOf(*network), model == NullModel::Snapshots);
        }
        std::size_t whole = 0;
        for (std::size_t replicate = 0; replicate < 20; ++replicate) {
            if (const NetworkPtr moved = shuffled(*network, NullModel::Times, 3, replicate);
                moved->contacts().size() == network->contacts().size()) {
                QVERIFY(moved->index<AggregatedGraph>().contactCounts == graph.contactCounts
                        && moved->contacts().pairs.offsets == network->contacts().pairs.offsets);
                ++whole;
            }
        }
        QVERIFY(whole > 0);
    }

    void oneSeedGivesOneBandOnAnyThreads()
    {
        for (const char* analysis : {"paths", "reach", "fidelity"}) {
            const auto band = [&](const char* threads, const char* seed) {
                const std::string json = cli({analysis, "sample", "--bands", "--replicates", "12",
                                              "--json", "--threads", threads, "--seed", seed})
                                             .out;
                return json.substr(json.find("_band"),
                                   json.find("\"warnings\"") - json.find("_band"));
            };
            QVERIFY(band("1", "5") == band("2", "5") && band("2", "5") != band("2", "6"));
        }
    }

    void selectionsApplyAndAreNamed()
    {
        QCOMPARE(selected({{"from", "20"}, {"until", "400"}}).fact("contacts").value, 3);
        QCOMPARE(selected({{"keep-classes", "NUR, PAT"}}).fact("nodes").value, 3);
        QCOMPARE(
            selected({{"keep-classes", "class=NUR"}, {"keep-people", "1"}}).fact("contacts").value,
            3);
        QCOMPARE(selected({{"drop-people", "3"}}).fact("duration").value, 40);
        QCOMPARE(selected({{"min-duration", "1min"}, {"from", "40"}}).fact("contacts").value, 1);
        VERIFY_CONTAINS(selected({{"drop-classes", "MED"}}, "reach").figures.at(0).subtitle,
                        "without MED");
        QCOMPARE(selected({{"from", "60"}}, "reach").fact("t75").value, 100);
        QCOMPARE(columnOf(selected({}, "mixing"), "mixing", "value"),
                 (std::vector<double>{0, 3, 0, 3, 0, 1, 0, 1, 1}));
    }

    void anEmptySelectionIsAnEmptyState()
    {
        const EveryAnalysis every("0 a b\n400 b c\n");
        for (EveryAnalysis::Case each : every.cases()) {
            const std::string whole = toJson(each.run());
            each.request.selection.filter = {.from = 100s, .until = 200s};
            if (each.analysis->needsData()) {
                VERIFY_CONTAINS(each.run().headline, "No contact is in this selection");
            } else if (each.analysis->narrowed(each.request).datasets.empty()) {
                QCOMPARE(toJson(each.run()), whole);
            } else if (each.analysis->id == "hcn-seeds") { // It varies only a model.
                QVERIFY(each.run().tables.empty());
            } else {
                VERIFY_CONTAINS(errorOf([&] { return each.run(); }), "No contact is selected");
            }
        }
    }

    void unknownNamesGetNearMatches()
    {
        VERIFY_CONTAINS(errorOf([&] { return selected({{"keep-classes", "nurs"}}); }),
                        "no group \"nurs\". The nearest: \"NUR\"");
        VERIFY_CONTAINS(errorOf([&] { return runOn("network", m_ward, {{"person", "33"}}); }),
                        "no person \"33\". The nearest: \"3\"");
    }

    void aComparisonNamesTheDatasetThatLacksAPerson()
    {
        const Report report = analysisNamed("network").run(
            {{m_ward, datasetOf("0 a b\n")}, {}, NetworkSettings{.person = "1"}});
        VERIFY_CONTAINS(report.headline, "ward: 1 could have reached 3");
        VERIFY_CONTAINS(report.warnings.at(0), "test: A person or group in the settings is not");
    }

    void savedContactsOpenAsTheSelection()
    {
        const ScratchFolder folder;
        const std::string input = folder.write(
            "in.csv",
            "t,sender,recipient\n1700000000.5,b,@a\n1700000020,@a,\"c, d\"\n1700000099,x,y\n");
        QCOMPARE(
            cli({"contacts", input, "--drop-people", "x", "--out", folder.path("out.tsv")}).status,
            0);
        const Dataset saved = importContacts(folder.path("out.tsv"), {});
        QCOMPARE(join(saved.oneWay->people().labels, "|"), "@a|b|c, d");
        QCOMPARE(saved.naturalDirection, Direction::OneWay);
        QCOMPARE(saved.oneWay->clock(), Clock(DateTime{1'700'000'000'500ms}, TimeZone{}));
    }
};

CONTACTSCOPE_TEST(TestQuestions);
#include "tst_questions.moc"
