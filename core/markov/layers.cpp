#include "core/markov/layers.h"

#include "core/base/parallel.h"
#include "core/paths/hand_ons.h"

#include <oneapi/tbb/enumerable_thread_specific.h>

#include <cmath>

namespace contactscope {
namespace {

/// The sub-paths that begin at one arc, followed as far as `cursor`.
struct Strand {
    ArcId cursor;
    /// The paths handed on to that first arc. With none, one path starts there.
    std::uint32_t inherited;

    [[nodiscard]] std::uint32_t paths() const { return std::max(inherited, 1U); }
};

/// The `first` paths at one δ.
struct PathForest {
    PathForest(const ContactNetwork& network, Duration delta, const Progress& progress)
        : next(network.index<HandOns>(progress).next), pairs(network.arcs().pairs.items),
          starts(network.personCount()), visits(network.personCount())
    {
        const Timeline& arcs = network.arcs();
        const std::vector<DeltaWindow> windows = deltaWindows(arcs, delta);
        // The spare last entry takes what is handed to nobody, which saves a branch.
        std::vector<std::uint32_t> inherited(arcs.size() + 1);
        const auto spare = static_cast<ArcId>(arcs.size());
        goesOn.resize(arcs.size());
        Pacer pacer(progress, arcs.size());
        for (std::size_t step = 0; step < arcs.steps(); ++step) {
            for (ArcId arc = arcs.pairs.offsets[step]; arc < arcs.pairs.offsets[step + 1]; ++arc) {
                const std::uint32_t paths = std::max(inherited[arc], 1U);
                const bool handsOn = windows[step].handsOn(next[arc]);
                goesOn[arc] = handsOn ? 1 : 0;
                inherited[handsOn ? next[arc] : spare] += paths;
                starts[pairs[arc].source] += inherited[arc] == 0 ? 1 : 0;
                visits[pairs[arc].target] += paths;
            }
            pacer.advance(arcs.pairs[step].size());
        }
        bySource = groupBy(
            arcs.size(), network.personCount(), [&](std::size_t arc) { return pairs[arc].source; },
            [&](std::size_t arc) { return Strand{static_cast<ArcId>(arc), inherited[arc]}; },
            progress);
    }

    /// The sum of log P(v₀), where P is a person's share of all visits.
    [[nodiscard]] double startLikelihood() const
    {
        double total = 0;
        for (std::size_t person = 0; person < starts.size(); ++person) {
            total += static_cast<double>(starts[person] + visits[person]);
        }
        double sum = 0;
        for (std::size_t person = 0; person < starts.size(); ++person) {
            if (starts[person] > 0) {
                sum += static_cast<double>(starts[person])
                       * std::log(static_cast<double>(starts[person] + visits[person]) / total);
            }
        }
        return sum;
    }

    const std::vector<ArcId>& next;
    const std::vector<Pair>& pairs;
    std::vector<std::uint8_t> goesOn;
    std::vector<std::uint64_t> starts;
    /// Arrivals only.
    std::vector<std::uint64_t> visits;
    Groups<Strand> bySource;
};

/// One layer's log-probabilities, summed over every sub-path, and over those that open a path.
struct LayerSums {
    double everywhere = 0;
    double atStarts = 0;
    std::uint64_t transitions = 0;
};

/// Splits the strands of one history by who comes next, and each part again: a walk through the
/// tree of sub-paths that needs no hash table.
class HistoryWalker {
public:
    HistoryWalker(const PathForest& forest, std::size_t maxOrder, const TransitionVisitor& visit,
                  const Progress& progress)
        : m_forest(forest), m_visit(visit), m_pacer(progress, 1), m_levels(maxOrder),
          m_history(maxOrder + 1), m_branchOf(forest.starts.size(), noBranch)
    {
    }

    void walkFrom(PersonId person, std::span<LayerSums> sums)
    {
        m_sums = sums;
        m_history[0] = person;
        branchOut(m_forest.bySource[person], 0);
    }

private:
    static constexpr std::uint32_t noBranch = UINT32_MAX;

    struct Branch {
        PersonId person;
        std::uint64_t paths = 0;
        std::uint32_t starts = 0;
        /// First how many strands go on, then where they end in Level::strands.
        std::uint32_t end = 0;
    };

    struct Level {
        std::vector<Branch> branches;
        std::vector<Strand> strands;
    };

    void branchOut(std::span<const Strand> strands, std::size_t depth)
    {
        m_pacer.advance(strands.size());
        Level& level = m_levels[depth];
        const bool deeper = depth + 1 < m_levels.size();
        level.branches.clear();
        std::uint64_t total = 0;
        for (const Strand strand : strands) {
            const PersonId person = m_forest.pairs[strand.cursor].target;
            if (m_branchOf[person] == noBranch) {
                m_branchOf[person] = static_cast<std::uint32_t>(level.branches.size());
                level.branches.push_back({person});
            }
            Branch& branch = level.branches[m_branchOf[person]];
            branch.paths += strand.paths();
            branch.starts += strand.inherited == 0 ? 1 : 0;
            branch.end += deeper ? m_forest.goesOn[strand.cursor] : 0;
            total += strand.paths();
        }
        if (deeper) {
            passOn(strands, level);
        }
        for (const Branch& branch : level.branches) {
            m_branchOf[branch.person] = noBranch;
        }
        LayerSums& sums = m_sums[depth];
        sums.transitions += level.branches.size();
        std::uint32_t begin = 0;
        for (const Branch& branch : level.branches) {
            const auto paths = static_cast<double>(branch.paths);
            if (branch.paths != total) {
                const double logProbability = std::log(paths / static_cast<double>(total));
                sums.everywhere += paths * logProbability;
                sums.atStarts += branch.starts * logProbability;
            }
            m_history[depth + 1] = branch.person;
            if (m_visit) {
                m_visit({m_history.data(), depth + 2}, paths, static_cast<double>(total));
            }
            if (branch.end > begin) {
                branchOut(std::span(level.strands).subspan(begin, branch.end - begin), depth + 1);
            }
            begin = branch.end;
        }
    }

    void passOn(std::span<const Strand> strands, Level& level) const
    {
        std::uint32_t count = 0;
        for (Branch& branch : level.branches) {
            count += std::exchange(branch.end, count);
        }
        if (level.strands.size() < count) {
            level.strands.resize(count);
        }
        for (const Strand strand : strands) {
            if (m_forest.goesOn[strand.cursor] != 0) {
                Branch& branch = level.branches[m_branchOf[m_forest.pairs[strand.cursor].target]];
                level.strands[branch.end++] = {m_forest.next[strand.cursor], strand.inherited};
            }
        }
    }

    const PathForest& m_forest;
    const TransitionVisitor& m_visit;
    Pacer m_pacer;
    std::vector<Level> m_levels;
    std::vector<PersonId> m_history;
    std::vector<std::uint32_t> m_branchOf;
    std::span<LayerSums> m_sums;
};

} // namespace

std::vector<OrderFit> fitOrders(const ContactNetwork& network, Duration delta, std::size_t maxOrder,
                                const Progress& progress, const TransitionVisitor& visit)
{
    const PathForest forest(network, delta, progress.slice(0, 0.3));
    const std::size_t people = network.personCount();
    const std::size_t peoplePerPiece = people / 64 + 1;
    std::vector<std::vector<LayerSums>> pieces((people + peoplePerPiece - 1) / peoplePerPiece);
    const Progress inner = progress.cancelOnly();
    tbb::enumerable_thread_specific<HistoryWalker> walkers(
        [&] { return HistoryWalker(forest, maxOrder, visit, inner); });
    parallelRanges(people, peoplePerPiece, progress.slice(0.3, 1),
                   [&](std::size_t begin, std::size_t end) {
                       std::vector<LayerSums> sums(maxOrder);
                       for (std::size_t person = begin; person < end; ++person) {
                           walkers.local().walkFrom(static_cast<PersonId>(person), sums);
                       }
                       pieces[begin / peoplePerPiece] = std::move(sums);
                   });
    std::vector<OrderFit> fits(maxOrder);
    double opening = forest.startLikelihood();
    for (std::size_t k = 0; k < maxOrder; ++k) {
        fits[k].logLikelihood = opening;
        for (const std::vector<LayerSums>& sums : pieces) {
            fits[k].logLikelihood += sums[k].everywhere;
            fits[k].transitions += sums[k].transitions;
            opening += sums[k].atStarts;
        }
    }
    return fits;
}

} // namespace contactscope
