#include "core/base/random.h"
#include "core/contacts/encounters.h"
#include "core/hcn/contact_simulation.h"
#include "core/hcn/twin.h"
#include "core/hcn/weights.h"
#include "core/library/catalogue.h"
#include "core/settings/hcn_fields.h"
#include "core/settings/hcn_files.h"
#include "tests/support/command_line.h"
#include "tests/support/support.h"

using namespace contactscope;
using namespace contactscope::test;

/// Fitting the HCN to a recording, and its twins.
class TestHcnFit : public QObject {
    Q_OBJECT

    static HcnConfig truth(std::optional<double> budget, std::uint64_t seed = 1)
    {
        return {.people = 120,
                .seed = seed,
                .attributes = {{.name = "team",
                                .clusters = {50, 30, 20, 10, 10},
                                .time = 3,
                                .probability = {0.45}},
                               {.name = "floor", .clusters = {3}, .time = 1, .probability = {0.15}},
                               {.name = commonAttribute,
                                .clusters = {1},
                                .time = 0.5,
                                .probability = {0.05}}},
                .budget = budget,
                .budgetShare = 1};
    }

    /// Six days of contacts.
    static DatasetPtr recordingOf(const HcnConfig& config)
    {
        LayeredGraph network = generateHcn(config);
        Timeline contacts = simulateContacts(network.graph, weighHcn(network, config).agreed,
                                             {.days = 6, .slotsPerUnit = 3})
                                .contacts;
        contacts.tidy();
        network.people.attributes.pop_back();
        Dataset dataset;
        dataset.mutual = dataset.oneWay = std::make_shared<const ContactNetwork>(
            std::make_shared<const People>(network.people),
            std::make_shared<const Timeline>(std::move(contacts)), Direction::Mutual,
            Recording{20s, Sampling::OnGrid});
        return std::make_shared<const Dataset>(std::move(dataset));
    }

private slots:
    void knownValuesComeBackFromContacts()
    {
        for (const std::optional<double> budget : {std::optional<double>{}, std::optional{60.0}}) {
            const HcnConfig config = truth(budget);
            const DatasetPtr dataset = recordingOf(config);
            const RecordingFit fit(*dataset->mutual, false);
            QVERIFY(fit.links.converged() && fit.times.converged);
            QCOMPARE(fit.times.budget.has_value(), budget.has_value());
            QVERIFY(!budget || closeTo(fit.times.budget->mean, *budget, 0.02));
            for (std::size_t k = 0; k < 3; ++k) {
                QVERIFY(closeTo(fit.times.times[k].mean, config.attributes[k].time, 0.02));
                QCOMPARE_LT(std::abs(fit.links.chance(k) - config.attributes[k].probability[0]),
                            0.04);
            }
            const HeldOutGain gain = heldOutGain(*dataset->mutual, fit).value();
            QVERIFY(gain.days == 3 && gain.links > 0.1 && gain.times > 0.9);
        }
    }

    void intervalsCoverAsOftenAsTheyClaim()
    {
        constexpr int trials = 150;
        for (const std::optional<double> budget : {std::optional<double>{}, std::optional{60.0}}) {
            std::array<int, 3> covered{};
            for (int trial = 0; trial < trials; ++trial) {
                const HcnConfig config = truth(budget, trial + (budget ? trials : 0));
                const LayeredGraph network = generateHcn(config);
                std::vector<double> observed = weighHcn(network, config).agreed;
                Random noise(trial);
                for (double& time : observed) {
                    time *= -std::log1p(-noise.unit());
                }
                const LinkFit links(network, false);
                const TimeFit times = fitTimes(network, observed);
                for (std::size_t k = 0; k < 3; ++k) {
                    covered[0] +=
                        covers(links.estimate(k), config.attributes[k].probability[0]) ? 1 : 0;
                    covered[1] += covers(times.times[k], config.attributes[k].time) ? 1 : 0;
                }
                const bool isRight =
                    budget ? times.budget && covers(*times.budget, *budget) : !times.budget;
                covered[2] += isRight ? 3 : 0;
            }
            for (const int count : covered) {

                QCOMPARE_GT(count / 3.0 / trials, 0.9);
            }
            QCOMPARE_LT(std::max(covered[0], covered[1]) / 3.0 / trials, 0.985);
        }
    }

    void theChancesMaximiseTheLikelihoodOverAllPairs()
    {
        const LayeredGraph network = generateHcn(truth({}));
        for (const bool perCluster : {false, true}) {
            const LinkFit fit(network, perCluster);
            const auto lossWith = [&](std::size_t layer, double shift) {
                double loss = 0;
                for (PersonId j = 0; j < 120; ++j) {
                    for (PersonId i = 0; i < j; ++i) {
                        double apart = 1;
                        for (std::size_t k = 0; k < 3; ++k) {
                            const std::vector<std::uint32_t>& value =
                                network.people.attributes[k].valueOf;
                            const double chance =
                                fit.chance(k, value[i]) + (k == layer && value[i] == 0 ? shift : 0);
                            apart *= value[i] == value[j] ? 1 - chance : 1;
                        }
                        loss -= std::log(std::ranges::binary_search(network.graph.edges, Pair{i, j})
                                             ? 1 - apart
                                             : apart);
                    }
                }
                return loss;
            };
            QVERIFY(closeTo(fit.lossOn(network), lossWith(0, 0), 1e-3));
            for (std::size_t layer = perCluster ? 0 : 2; layer < 3; ++layer) {
                QCOMPARE_LT(lossWith(0, 0),
                            std::min(lossWith(layer, 1e-3), lossWith(layer, -1e-3)));
            }
        }
    }

    void aFitThatIsCutShortHasNotConverged()
    {
        const HcnConfig config = truth(60);
        const LayeredGraph network = generateHcn(config);
        QVERIFY(!fitTimes(network, weighHcn(network, config).agreed, {}, 1).converged);
    }

    void uselessAttributesAreNamedAndGiveNoNaN()
    {
        const ScratchFolder folder;
        const std::string rows = folder.write("rows.txt", "0 a b\n20 a b\n40 c d\n60 b c\n");
        const std::string roster = folder.write(
            "roster.csv", "id,site,badge,team,copy\na,x,1,p,u\nb,x,2,p,u\nc,x,3,q,v\nd,x,4,q,v\n");
        const Finished run = cli({"hcn", "--dataset", rows, "--roster", roster, "--fit", "--json",
                                  "--save-config", folder.path("fit.json")});
        QCOMPARE(run.status, 0);
        for (const char* part : {"everybody has the same value", "no two people share a value",
                                 "it groups people just as"}) {
            VERIFY_CONTAINS(run.err, part);
        }
        const HcnConfig config = loadHcnConfig(folder.path("fit.json"));
        QCOMPARE(config.attributes.size(), 2U);
        QVERIFY(closeTo(config.attributes[0].probability[0], 1, 1e-6)
                && closeTo(config.attributes[1].probability[0], 0.25, 1e-4));

        const Report plain = runOn("fit", openDataset({rows}));
        VERIFY_CONTAINS(plain.warnings.at(0), "no attributes");
        VERIFY_CONTAINS(plain.headline, "only one day");
        QVERIFY(closeTo(columnOf(plain, "fit", "probability").at(0), 0.5, 1e-6));
        QVERIFY(std::isfinite(columnOf(plain, "fit", "time_high").at(0)));
    }

    void theFitIsAnOrdinaryConfigurationThatNests()
    {
        HcnConfig config = truth({});
        config.attributes[0].within = "floor";
        config.attributes[1].clusters = {80, 40};
        const HcnConfig fitted = RecordingFit(*recordingOf(config)->mutual, true).config();
        validate(fitted);
        QCOMPARE(fitted.attributes[0].within, "floor");
        QCOMPARE(fitted.attributes[0].clusters, config.attributes[0].clusters);
    }

    void aTwinKeepsTheTimeTheRhythmAndTheEncounters()
    {
        const DatasetPtr dataset = recordingOf(truth({}));
        const ContactNetwork& real = *dataset->mutual;
        const NetworkPtr twin = simulateTwin(real, PeopledModel::of(RecordingFit(real, false), 1));
        QVERIFY(closeTo(totalEncounters(*twin).seconds, totalEncounters(real).seconds, 0.1));
        QVERIFY(closeTo(static_cast<double>(totalEncounters(*twin).count),
                        static_cast<double>(totalEncounters(real).count), 0.1));
        QVERIFY(std::ranges::includes(real.contacts().times, twin->contacts().times));
        const Report report = runOn("twin", dataset, {{"runs", "400"}});
        for (const std::size_t measure : {0, 2, 4}) {
            QCOMPARE_LT(std::abs(columnOf(report, "twin", "off").at(measure)), 0.1);
        }
    }

    void changesActOnTheModel()
    {
        const DatasetPtr dataset = recordingOf(truth({}));
        PeopledModel model = PeopledModel::of(RecordingFit(*dataset->mutual, false), 1);
        model.split(0, 2);
        QCOMPARE(model.config.attributes[0].clusters,
                 (std::vector{25U, 25U, 15U, 15U, 10U, 10U, 5U, 5U, 5U, 5U}));
        model.remove(1);
        model.remove(2);
        const NetworkPtr twin = simulateTwin(*dataset->mutual, model);
        const std::vector<std::uint32_t>& team = model.people.attributes[0].valueOf;
        QVERIFY(std::ranges::all_of(twin->contacts().pairs.items, [&](Pair pair) {
            return team[pair.source] == team[pair.target];
        }));

        const auto averted = [&](const char* factor) {
            return columnOf(
                       runOn("what-if", dataset, {{"budget-factor", factor}, {"runs", "1600"}}),
                       "what_if", "averted_low")
                .at(1);
        };
        QCOMPARE_GT(averted("0.25"), 0);
        QCOMPARE(averted("50"), averted("100"));
        VERIFY_CONTAINS(errorOf([&] { return runOn("what-if", dataset, {{"split", "wing"}}); }),
                        "It has: team, floor, everyone");
    }
};

CONTACTSCOPE_TEST(TestHcnFit);
#include "tst_hcn_fit.moc"
