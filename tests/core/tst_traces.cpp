#include "core/paths/first_paths.h"
#include "core/reach/accessibility.h"
#include "core/reach/person_reach.h"
#include "core/reach/person_trace.h"
#include "tests/support/brute_force.h"
#include "tests/support/support.h"

using namespace contactscope;
using namespace contactscope::test;

/// Shortest paths, people's reach and traces.
class TestTraces : public QObject {
    Q_OBJECT

    const std::vector<Duration> m_deltas{10s, 40s, unlimited};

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
};

CONTACTSCOPE_TEST(TestTraces);
#include "tst_traces.moc"
