#include "core/base/statistics.h"
#include "core/base/text.h"
#include "core/contacts/delta_grid.h"
#include "core/hcn/weights.h"
#include "core/io/catalogue.h"
#include "core/markov/order_test.h"
#include "core/paths/all_paths.h"
#include "core/paths/first_paths.h"
#include "core/reach/accessibility.h"
#include "tests/benchmarks/measures.h"
#include "tests/support/command_line.h"

#include <fmt/format.h>

namespace contactscope::bench {

Results measureKernels()
{
    using namespace std::chrono_literals;
    Results results;
    const auto measure = [&](const char* name, const char* id, Direction direction,
                             const std::function<void(const ContactNetwork&)>& work) {
        const NetworkPtr loaded = openDataset({id})->network(direction);
        std::vector<double> times;
        for (const Stopwatch total;
             times.size() < 3 || (times.size() < 41 && total.milliseconds() < 500);) {
            const NetworkPtr fresh = loaded->withContacts(loaded->contacts());
            const Stopwatch watch;
            work(*fresh);
            times.push_back(watch.milliseconds());
        }
        std::ranges::sort(times);
        results.emplace_back(name, describeNumber(quantileOf(times, 0.5), 3) + " ms");
    };
    constexpr Direction mutual = Direction::Mutual;
    measure("`first` paths, HT09, δ_min", "ht09", mutual,
            [](const auto& network) { (void)firstPaths(network, 20s); });
    measure(
        "The paper's sweep, High School one-way", "high-school", Direction::OneWay,
        [](const auto& network) { (void)firstPathSweep(network, linearGrid(network, 60s), 10); });
    measure("Order test, HT09, δ_min, K ≤ 4", "ht09", mutual,
            [](const auto& network) { (void)testOrders(network, 20s, 4); });
    measure("`all` paths, Hospital, δ = 60 s, l ≤ 10", "hospital", mutual,
            [](const auto& network) { (void)allPaths(network, 60s, 10); });
    measure("`shortest` paths, Hospital, δ = 600 s", "hospital", mutual,
            [](const auto& network) { (void)shortestPaths(network, 600s); });
    measure("ρ(𝒫ₙ), HT09", "ht09", mutual,
            [](const auto& network) { (void)accessibility(network); });
    measure("Reach, Infectious, δ = 60 s", "infectious", mutual,
            [](const auto& network) { (void)accessibility(network, 60s); });
    measure("HCN, 100,000 people and a million edges", "sample", mutual, [](const auto&) {
        HcnConfig config;
        config.people = 100'000;
        config.attributes = {{"team", {1000}, 4, {0.1}},
                             {"project", {5000}, 3, {0.3}},
                             {"floor", {2000}, 2, {0.09}}};
        (void)weighHcn(generateHcn(config), config);
    });
    return results;
}

Results measureCommands(const std::string& input, const std::string& scratch, int limitSeconds)
{
    Results results;
    for (const std::string command : {"summary",
                                      "activity",
                                      "durations",
                                      "paths",
                                      "paths --rule all",
                                      "paths --rule shortest --delta 60",
                                      "sweep",
                                      "order --shuffles 0",
                                      "order",
                                      "order-sweep",
                                      "transitions",
                                      "reach",
                                      "reach --delta 60",
                                      "fidelity",
                                      "people",
                                      "mixing",
                                      "network",
                                      "activity --out @.png",
                                      "activity --out @.svg",
                                      "activity --out @.pdf",
                                      "activity --out @.csv",
                                      "contacts --out @.tsv"}) {
        std::vector<std::string> words{"-f",
                                       "\n%M",
                                       "timeout",
                                       "-s",
                                       "KILL",
                                       "--foreground",
                                       std::to_string(limitSeconds),
                                       test::commandLineProgram().toStdString()};
        for (const std::string& word : split(command, ' ')) {
            words.push_back(word.starts_with('@') ? scratch + "/out" + word.substr(1) : word);
        }
        words.push_back(input);
        const Stopwatch watch;
        const test::Finished run = test::runProgram("/usr/bin/time", words);
        const double megabytes =
            parseNumber<double>(split(run.err, '\n').back()).value_or(0) / 1024;
        const std::string failure =
            run.status == 1 ? "refused" : fmt::format("over {} s", limitSeconds);
        std::string name = command;
        std::erase(name, '@');
        results.emplace_back(
            "`" + name + "`",
            run.status == 0
                ? fmt::format("{}, {:.0f} MB", showTime(watch.milliseconds()), megabytes)
                : failure);
    }
    return results;
}

} // namespace contactscope::bench
