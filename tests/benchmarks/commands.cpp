#include "core/base/text.h"
#include "core/files/files.h"
#include "core/settings/hcn_files.h"
#include "tests/benchmarks/measures.h"
#include "tests/benchmarks/shapes.h"
#include "tests/support/command_line.h"

namespace contactscope::bench {

Measure measureCommand(const std::string& command, const std::string& input,
                       const BenchmarkOptions& settings)
{
    std::vector<std::string> words{"-f",
                                   "\n%M",
                                   "timeout",
                                   "-s",
                                   "KILL",
                                   "--foreground",
                                   std::to_string(settings.limitSeconds),
                                   test::commandLineProgram().toStdString()};
    for (const std::string& word : split(command, ' ')) {
        words.push_back(word.starts_with('@') ? settings.scratch + "/out" + word.substr(1) : word);
    }
    words.insert(words.end(), input.empty() ? 0 : 1, input);
    Measure measure{"`" + command + "`", std::numeric_limits<double>::infinity()};
    std::erase(measure.name, '@');
    // Quick ones are repeated, and the best stands: a single run of those is mostly noise.
    int runs = 0;
    for (const Stopwatch total; runs < 3 && total.milliseconds() < 600; ++runs) {
        const Stopwatch watch;
        const test::Finished run = test::runProgram("/usr/bin/time", words, {}, -1);
        measure.milliseconds = std::min(measure.milliseconds, watch.milliseconds());
        measure.megabytes = parseNumber<double>(split(run.err, '\n').back()).value_or(0) / 1024;
        if (run.status != 0) {
            const bool refused =
                run.status == 1
                && (run.err.contains("the limit is") || run.err.contains("Select less"));
            if (!refused && watch.milliseconds() < 1000.0 * settings.limitSeconds) {
                throw std::runtime_error(command + " failed: " + run.err);
            }
            measure.note = refused ? "refused" : settings.overLimit();
        }
    }
    return measure;
}

Results measureCommands(const std::string& input, const BenchmarkOptions& settings)
{
    std::vector<std::string> commands{"summary",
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
                                      "rates",
                                      "rhythm",
                                      "mixing",
                                      "days",
                                      "outbreak",
                                      "timing",
                                      "scenarios",
                                      "vaccination",
                                      "centrality",
                                      "exposure",
                                      "rates --split-by day",
                                      "network"};
    if (settings.exports) {
        commands.insert(commands.end(),
                        {"paths --bands --replicates 10", "reach --bands --replicates 10",
                         "sweep --rule all", "paths --min-duration 60", "activity --out @.png",
                         "activity --out @.svg", "activity --out @.pdf", "activity --out @.csv",
                         "activity --out @.json", "activity --out @.tex", "network --out @.png",
                         "network --out @.svg", "network --out @.pdf", "people --out @folder",
                         "contacts --out @.tsv"});
    }
    Results results;
    for (const std::string& command : commands) {
        results.push_back(measureCommand(command, input, settings));
    }
    return results;
}

Results measureModelCommands(const BenchmarkOptions& settings)
{
    Results results{measureCommand("paper --shuffles 0 --out @folder", "", settings),
                    measureCommand("paper --out @folder", "", settings),
                    measureCommand("hcn --out @folder", "", settings),
                    measureCommand("hcn --seeds 100", "", settings)};
    const std::string config = settings.scratch + "/hcn.json";
    writeFile(config, hcnConfigJson(largeHcn(100'000)));
    for (const char* flags :
         {"", " --statistics", " --communities", " --out @.png", " --edges @.csv",
          " --graphml @.graphml", " --days 1 --slots-per-unit 2 --contacts @.tsv"}) {
        results.push_back(measureCommand(std::string("hcn") + flags, config, settings));
        results.back().name += ", 100,000 people";
    }
    return results;
}

} // namespace contactscope::bench
