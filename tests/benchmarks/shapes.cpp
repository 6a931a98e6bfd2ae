#include "tests/benchmarks/shapes.h"

#include "core/base/random.h"
#include "core/base/text.h"
#include "core/time/duration.h"

#include <format>

namespace contactscope::bench {

bool isShape(const std::string& word)
{
    return word.ends_with('m')
           && isOneOf(word.substr(0, word.find('-')),
                      "groups crowd hub burst distinct chat oneway labels");
}

std::string shapeRows(const std::string& word)
{
    const std::string shape = word.substr(0, word.find('-'));
    const double millions =
        parseNumber<double>(word.substr(shape.size() + 1, word.size() - shape.size() - 2))
            .value_or(1);
    const auto rows = static_cast<std::uint64_t>(millions * 1e6);
    const std::uint64_t people = std::max<std::uint64_t>(rows / (shape == "crowd" ? 50 : 500), 25);
    constexpr std::uint64_t steps = 18'000;
    Random random(1);
    std::string text = shape == "oneway" ? "t,sender,recipient\n" : "t,i,j\n";
    // Each seat holds a conversation that goes on with a chance of three in four.
    std::vector<std::pair<std::uint64_t, std::uint64_t>> seats(rows / steps + 1);
    std::string time;
    for (std::uint64_t row = 0; row < rows; ++row) {
        const std::uint64_t step = row / seats.size();
        auto& [i, j] = seats[row % seats.size()];
        for (bool change = step == 0 || random.below(4) == 0; change; change = i == j) {
            i = shape == "hub" && random.below(10) > 0 ? 0 : random.below(people);
            j = shape == "hub" || random.below(5) == 0 ? random.below(people)
                                                       : i / 25 * 25 + random.below(25);
        }
        const std::uint64_t seconds = step / 1800 * 86'400 + step % 1800 * 20;
        const auto out = std::back_inserter(text);
        if (shape == "chat") {
            std::format_to(out, "{},1,2\n", 20 * row);
        } else if (shape == "burst") {
            const auto side = static_cast<std::uint64_t>(std::sqrt(static_cast<double>(rows) / 4));
            std::format_to(out, "{},{},{}\n", 20 * (row / (side * side)), row % side,
                           side + row / side % side);
        } else if (shape == "distinct") {
            std::format_to(out, "{}.{:06},{},{}\n", row / 10,
                           row % 10 * 100'000 + random.below(100'000), i, j);
        } else if (shape == "labels") {
            time = row % seats.size() == 0
                       ? describeClock(1.7e9 + static_cast<double>(seconds), "%Y-%m-%dT%H:%M:%SZ")
                       : time;
            std::format_to(out, "{},participant-{:06}-ward,participant-{:06}-ward\n", time, i, j);
        } else {
            std::format_to(out, "{},{},{}\n", seconds, shape == "oneway" ? std::min(i, j) : i,
                           shape == "oneway" ? std::max(i, j) : j);
        }
    }
    return text;
}

HcnConfig largeHcn(std::uint32_t people)
{
    HcnConfig config;
    config.people = people;
    config.attributes = {{"team", {people / 100}, 4, {0.1}},
                         {"project", {people / 20}, 3, {0.3}},
                         {"floor", {people / 50}, 2, {0.09}}};
    return config;
}

} // namespace contactscope::bench
