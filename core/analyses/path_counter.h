#pragma once

#include "core/analyses/refining.h"
#include "core/paths/first_paths.h"

namespace contactscope {

enum class PathRule { First, All, Shortest };

template <>
inline constexpr auto enumNames<PathRule> = spelled<PathRule>(
    {{PathRule::First, "first"}, {PathRule::All, "all"}, {PathRule::Shortest, "shortest"}});

/// Which paths are counted.
struct PathChoice {
    PathRule rule = PathRule::First;
    std::optional<std::size_t> maxLength{};
    Ties ties = Ties::Drawn;
    bool noReturns = false;
    bool exact = false;

    static const Fields<PathChoice>& fields();
};

/// Counts the chosen paths, and says what that costs and how to name it.
struct PathCounter {
    static constexpr std::size_t usualMaxLength = 10;

    explicit PathCounter(const PathChoice& choice);

    [[nodiscard]] bool isAll() const { return rule == PathRule::All; }
    [[nodiscard]] PathCounts count(const ContactNetwork& network, Duration delta,
                                   SourceSample sample, const Progress& progress) const;
    [[nodiscard]] std::vector<PathCounts> sweep(const ContactNetwork& network,
                                                const std::vector<Duration>& deltas,
                                                SourceSample sample,
                                                const Progress& progress) const;
    [[nodiscard]] SearchWork work(const Context& context, std::size_t deltas) const;
    [[nodiscard]] std::string label() const;

    /// Whether the counts stop short, where a double can no longer hold them.
    [[nodiscard]] bool overflows(const PathCounts& counts) const
    {
        return isAll() && counts.byLength.size() < maxLength;
    }

    /// The shares that the sweep draws, by their names in its legend.
    [[nodiscard]] std::vector<std::pair<std::string, double>>
    sharesDrawn(const PathCounts& counts) const;

    PathRule rule;
    FirstRule firstRule;
    std::optional<std::size_t> chosenLength;
    std::size_t maxLength;
};

[[nodiscard]] std::string overflowWarning(const std::string& where, const PathCounts& counts);

} // namespace contactscope
