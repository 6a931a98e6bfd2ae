#include "core/base/input_error.h"
#include "core/base/text.h"
#include "core/io/files.h"
#include "tests/benchmarks/measures.h"
#include "tests/benchmarks/shapes.h"

#include <QApplication>
#include <QTemporaryDir>
#include <fmt/format.h>

namespace contactscope::bench {
namespace {

void printTable(const std::string& title, const std::vector<std::string>& names,
                const std::vector<Results>& columns)
{
    fmt::print("\n| {} | {} |\n|---|{}\n", title, join(names, " | "),
               join(std::vector<std::string>(names.size(), "--:|"), ""));
    for (std::size_t row = 0; row < columns.front().size(); ++row) {
        fmt::print("| {} |", columns.front()[row].first);
        for (const Results& column : columns) {
            fmt::print(" {} |", column.at(row).second);
        }
        fmt::print("\n");
    }
    std::fflush(stdout);
}

void measureAll(std::vector<std::string> words, const std::string& scratch)
{
    int limit = 60;
    if (words.size() >= 2 && words[0] == "--limit") {
        limit = parseNumber<int>(words[1]).value_or(limit);
        words.erase(words.begin(), words.begin() + 2);
    }
    if (words.empty()) {
        words = split("kernels hcn hospital infectious groups-1m groups-10m crowd-10m hub-1m "
                      "burst-1m distinct-1m chat-1m oneway-1m labels-1m",
                      ' ');
    }
    if (std::erase(words, "kernels") > 0) {
        printTable("Kernel", {"Time"}, {measureKernels()});
    }
    if (std::erase(words, "hcn") > 0) {
        printTable("HCN page", {"Median"}, {measureHcnWindow()});
    }
    const bool windowOnly = std::erase(words, "window") > 0;
    std::vector<Results> commands;
    std::vector<Results> windows;
    for (const std::string& word : words) {
        const std::string input = isShape(word) ? scratch + "/input.csv" : word;
        if (isShape(word)) {
            writeFile(input, shapeRows(word));
        }
        commands.push_back(windowOnly ? Results{} : measureCommands(input, scratch, limit));
        windows.push_back(measureWindow(input, limit));
    }
    if (!words.empty()) {
        printTable("Command line", words, commands);
        printTable("Window", words, windows);
    }
}

} // namespace

std::string showTime(double milliseconds)
{
    return milliseconds < 1000 ? describeNumber(milliseconds, milliseconds < 100 ? 2 : 3) + " ms"
                               : describeNumber(milliseconds / 1000, 2) + " s";
}

} // namespace contactscope::bench

int main(int argc, char** argv)
{
    const QTemporaryDir scratch;
    qputenv("XDG_CONFIG_HOME", scratch.path().toUtf8());
    const QApplication application(argc, argv);
    try {
        contactscope::bench::measureAll({argv + 1, argv + argc}, scratch.path().toStdString());
    } catch (const std::exception& error) {
        qCritical("%s", error.what());
        return 1;
    }
    return 0;
}
