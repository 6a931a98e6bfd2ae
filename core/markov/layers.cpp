#include "core/markov/layers.h"

#include "core/base/parallel.h"

#include <oneapi/tbb/enumerable_thread_specific.h>

#include <cmath>

namespace contactscope {
namespace {

/// One layer's log-probabilities, summed over every sub-path, and over those that open a path.
struct LayerSums {
    double everywhere = 0;
    double atStarts = 0;
    std::uint64_t transitions = 0;
};

/// Counts sub-paths without a hash table, by sorting them by one person after another, as a radix
/// sort does.
///
/// A "strand" follows the paths through one first arc: it holds the arc that they have come to, and
/// their number. A "history" is a sequence of people, and owns the strands that have followed it.
/// Splitting those by the next person gives "branches", which are the histories of the next level.
/// Most histories have few strands, so many histories are split in one loop.
class HistoryWalker {
public:
    HistoryWalker(const PathForest& forest, std::size_t maxOrder, const TransitionVisitor& visit,
                  const Progress& progress)
        : m_departures(forest.departures), m_visit(visit), m_progress(progress),
          m_pacer(progress, 1), m_levels(maxOrder + 1), m_people(maxOrder + 1),
          m_latestBranchOf(forest.departures.size(), 0)
    {
    }

    /// Adds the sub-paths whose first person is in [first, last) to one sum for each order.
    void walkFrom(PersonId first, PersonId last, std::span<LayerSums> sums)
    {
        m_sums = sums;
        std::vector<Branch>& roots = m_levels[0].branches;
        roots.clear();
        for (PersonId person = first; person < last; ++person) {
            if (!m_departures[person].empty()) {
                roots.push_back({.person = person, .end = m_departures.offsets[person + 1]});
            }
        }
        splitAll(m_departures.items, m_departures.offsets[first], roots.size(), 0);
    }

private:
    /// Few enough strands to stay in cache.
    static constexpr std::uint32_t batch = 2048;

    /// A distinct sub-path: its history, in the level above, and one more person.
    struct Branch {
        std::uint32_t history = 0;
        PersonId person = 0;
        std::uint32_t starts = 0;
        /// split() counts here the strands that go on. passOn() turns that into the position at
        /// which they end in the next level.
        std::uint32_t end = 0;
        /// The paths through it. Once it is a history, only those that go on from it.
        std::uint64_t paths = 0;
    };

    struct Level {
        std::vector<Branch> branches;
        std::vector<Departure> strands;
    };

    /// Splits the first `count` histories of a level, and then their branches in turn. Each must
    /// have a strand.
    void splitAll(std::span<const Departure> strands, std::uint32_t begin, std::size_t count,
                  std::size_t depth)
    {
        const std::vector<Branch>& histories = m_levels[depth].branches;
        for (std::uint32_t first = 0, last = 0; first < count; first = last) {
            last = first + 1;
            while (last < count && histories[last].end - begin <= batch) {
                ++last;
            }
            const std::uint32_t end = histories[last - 1].end;
            const std::span<const Departure> own = strands.subspan(begin, end - begin);
            const std::span<Branch> branches = split(own, begin, first, last, depth);
            score(branches, depth);
            if (depth + 1 < m_sums.size()) {
                // To save memory, a level's last batch hands its buffer to a deeper level. If no
                // history has split, the strands keep their order, so the very next level can
                // overwrite them.
                const bool inPlace = depth > 0 && branches.size() == last - first;
                const std::size_t borrower = last < count ? depth : depth + (inPlace ? 1 : 2);
                m_levels[depth].strands.swap(m_levels[borrower].strands);
                const std::size_t goingOn = passOn(own, branches, m_levels[depth + 1].strands);
                splitAll(m_levels[depth + 1].strands, 0, goingOn, depth + 1);
                m_levels[depth].strands.swap(m_levels[borrower].strands);
            }
            begin = end;
        }
    }

    /// `position` is that of the first strand, which belongs to `history`.
    std::span<Branch> split(std::span<const Departure> strands, std::uint32_t position,
                            std::uint32_t history, std::uint32_t afterLastHistory,
                            std::size_t depth)
    {
        std::vector<Branch>& histories = m_levels[depth].branches;
        std::vector<Branch>& branches = m_levels[depth + 1].branches;
        const std::size_t most =
            std::min(strands.size(), (afterLastHistory - history) * m_departures.size());
        branches.resize(std::max(branches.size(), most + 1));
        growTo(m_branchOfStrand, strands.size(), m_progress);
        // Branch numbers only ever grow, so m_latestBranchOf needs no clearing: an entry below the
        // history's first branch is left over from an earlier history.
        const std::uint64_t base = m_branchesSoFar;
        std::uint64_t firstOfHistory = base;
        std::uint32_t count = 0;
        for (std::size_t i = 0; i < strands.size(); ++i, ++position) {
            const Departure strand = strands[i];
            m_pacer.advance();
            // Arithmetic replaces `if` here, because the processor would often guess wrong.
            const auto nextHistory = static_cast<std::uint32_t>(position == histories[history].end);
            history += nextHistory;
            firstOfHistory = std::max(firstOfHistory, (base + count) * nextHistory);
            branches[count] = {history, strand.target};
            std::uint64_t& latest = m_latestBranchOf[strand.target];
            const auto isNew = static_cast<std::uint32_t>(latest < firstOfHistory);
            latest = std::max(latest, (base + count) * isNew);
            count += isNew;
            m_branchOfStrand[i] = static_cast<std::uint32_t>(latest - base);
            Branch& branch = branches[m_branchOfStrand[i]];
            branch.paths += strand.paths();
            branch.starts += static_cast<std::uint32_t>(strand.inherited == 0);
            branch.end += static_cast<std::uint32_t>(strand.next != Departure::none);
        }
        m_branchesSoFar += count;
        for (const Branch& branch : std::span(branches).first(count)) {
            histories[branch.history].paths += branch.paths;
        }

        return std::span(branches).first(count);
    }

    void score(std::span<const Branch> branches, std::size_t depth)
    {
        LayerSums sums = m_sums[depth];
        sums.transitions += branches.size();
        for (const Branch& branch : branches) {
            const auto paths = static_cast<double>(branch.paths);
            const auto total = static_cast<double>(m_levels[depth].branches[branch.history].paths);
            if (paths != total) {
                const double logProbability = std::log(paths / total);
                sums.everywhere += paths * logProbability;
                sums.atStarts += branch.starts * logProbability;
            }
            if (m_visit) {
                m_visit(peopleOf(branch, depth + 1), paths, total);
            }
        }
        m_sums[depth] = sums;
    }

    std::span<const PersonId> peopleOf(Branch branch, std::size_t arcs)
    {
        for (std::size_t depth = arcs; depth > 0; --depth) {
            m_people[depth] = branch.person;
            branch = m_levels[depth - 1].branches[branch.history];
        }
        m_people[0] = branch.person;
        return {m_people.data(), arcs + 1};
    }

    /// Moves each strand on by one arc, sorted by branch. The branches that still have one come
    /// first afterwards, and their number is returned.
    std::size_t passOn(std::span<const Departure> strands, std::span<Branch> branches,
                       std::vector<Departure>& onward)
    {
        std::uint32_t count = 0;
        for (Branch& branch : branches) {
            count += std::exchange(branch.end, count);
        }
        growTo(onward, count + 1, m_progress);
        // A slot that no strand uses, even if `onward` and `strands` are one buffer.
        const auto spare = static_cast<std::uint32_t>(onward.size() - 1);
        for (std::size_t i = 0; i < strands.size(); ++i) {
            // A strand that stops is written to the spare slot, which is faster than an `if`.
            const auto goesOn = static_cast<std::uint32_t>(strands[i].next != Departure::none);
            std::uint32_t& end = branches[m_branchOfStrand[i]].end;
            onward[std::max(end, spare * (1 - goesOn))] = strands[i];
            end += goesOn;
            m_pacer.advance();
        }
        for (Departure& strand : std::span(onward).first(count)) {
            const Departure& next = m_departures.items[strand.next];
            strand = {next.target, next.next, strand.inherited};
            m_pacer.advance();
        }
        std::size_t kept = 0;
        std::uint32_t begin = 0;
        for (const Branch branch : branches) {
            branches[kept] = {
                .history = branch.history, .person = branch.person, .end = branch.end};
            kept += branch.end > std::exchange(begin, branch.end) ? 1 : 0;
        }
        return kept;
    }

    const Groups<Departure>& m_departures;
    const TransitionVisitor& m_visit;
    const Progress& m_progress;
    Pacer m_pacer;
    std::vector<Level> m_levels;
    std::vector<PersonId> m_people;
    std::vector<std::uint64_t> m_latestBranchOf;
    std::uint64_t m_branchesSoFar = 1;
    std::vector<std::uint32_t> m_branchOfStrand;
    std::span<LayerSums> m_sums;
};

} // namespace

std::vector<OrderFit> fitOrders(const PathForest& forest, std::size_t maxOrder,
                                const Progress& progress, const TransitionVisitor& visit)
{
    // Cut by arcs, not by people, so that the pieces cost about the same.
    const std::size_t arcs = forest.departures.items.size();
    const std::size_t arcsPerPiece = arcs / 256 + 4096;
    std::vector<std::vector<LayerSums>> pieces(arcs / arcsPerPiece + 1,
                                               std::vector<LayerSums>(maxOrder));
    const Progress inner = progress.cancelOnly();
    tbb::enumerable_thread_specific<HistoryWalker> walkers(
        [&] { return HistoryWalker(forest, maxOrder, visit, inner); });
    parallelRanges(arcs, arcsPerPiece, progress, [&](std::size_t begin, std::size_t end) {
        walkers.local().walkFrom(forest.departures.firstFrom(begin),
                                 forest.departures.firstFrom(end), pieces[begin / arcsPerPiece]);
    });

    std::vector<OrderFit> fits(maxOrder);
    double opening = forest.startLikelihood;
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
