#include "core/analyses/path_counter.h"

#include "core/analyses/common.h"
#include "core/base/input_error.h"
#include "core/base/parallel.h"
#include "core/contacts/workload.h"
#include "core/paths/all_paths.h"
#include "core/reach/accessibility.h"

#include <format>

namespace contactscope {

const Fields<PathChoice>& PathChoice::fields()
{
    static const Fields<PathChoice> table(
        field("rule", &PathChoice::rule, "Rule",
              "Which paths count. first: each contact hands on to just the next one. all: every "
              "causal path. shortest: the fewest contacts between each two people"),
        field("max-length", &PathChoice::maxLength, "Longest length",
              "The greatest length to list. By default 10, but one δ lists every length unless the "
              "rule is all. Under all, shares are of the paths up to this length")
            .within(1, 100)
            .folded(),
        tiesField(&PathChoice::ties),
        field("no-returns", &PathChoice::noReturns, "No returns",
              "Never hand on straight back, as in A → B → A. One long conversation is then no long "
              "path"),
        exactField(&PathChoice::exact));
    return table;
}

PathCounter::PathCounter(const PathChoice& choice)
    : rule(choice.rule), firstRule{choice.ties, choice.noReturns}, chosenLength(choice.maxLength),
      maxLength(chosenLength.value_or(usualMaxLength))
{
    if (choice.noReturns && rule != PathRule::First) {
        throw UsageError("no-returns: it applies to the rule “first” only. Choose that rule, "
                         "or allow returns.");
    }
}

PathCounts PathCounter::count(const ContactNetwork& network, Duration delta, SourceSample sample,
                              const Progress& progress) const
{
    if (rule == PathRule::Shortest) {
        return shortestPaths(network, delta, progress, sample);
    }
    return isAll() ? allPaths(network, delta, maxLength, progress)
                   : firstPaths(network, delta, firstRule, progress);
}

std::vector<PathCounts> PathCounter::sweep(const ContactNetwork& network,
                                           const std::vector<Duration>& deltas, SourceSample sample,
                                           const Progress& progress) const
{
    if (rule == PathRule::First) {
        return firstPathSweep(network, deltas, maxLength, firstRule, progress);
    }
    std::vector<PathCounts> all(deltas.size());
    const auto countAt = [&](std::size_t i) {
        all[i] = count(network, deltas[i], sample, progress.cancelOnly());
    };
    // A small sample alone would leave a core idle.
    sample.isEverybody() ? forEachPass(network, deltas.size(), progress, countAt)
                         : parallelFor(deltas.size(), progress, countAt);
    return all;
}

SearchWork PathCounter::work(const Context& context, std::size_t deltas) const
{
    // Only the shortest paths need a search from each person.
    return rule == PathRule::Shortest
               ? SearchWork{distanceCost(context.network, context.progress.cancelOnly())
                                * static_cast<double>(deltas),
                            2UZ * sourcesPerDistanceBlock}
               : SearchWork{};
}

std::string PathCounter::label() const
{
    if (rule == PathRule::First) {
        return describeFirstRule(firstRule);
    }
    return isAll() ? std::format("rule “all”, lengths up to {}", maxLength)
                   : std::format("rule “{}”", nameOf(rule));
}

std::vector<std::pair<std::string, double>> PathCounter::sharesDrawn(const PathCounts& counts) const
{
    constexpr std::size_t mostCurves = 5;
    const std::size_t drawn = std::min(maxLength, mostCurves);
    std::vector<std::pair<std::string, double>> shares;
    for (std::size_t length = 1; length <= drawn; ++length) {
        shares.emplace_back(std::format("l = {}", length), counts.share(length));
    }
    shares.emplace_back(std::format("l > {}", drawn), counts.shareLongerThan(drawn));
    return shares;
}

std::string overflowWarning(const std::string& where, const PathCounts& counts)
{
    return std::format(
        "{}, the number of paths passes 10³⁰⁸, the largest that can be held, at length {}. "
        "Totals and shares cover only the shorter lengths.",
        where, counts.byLength.size() + 1);
}

} // namespace contactscope
