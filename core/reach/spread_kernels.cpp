#include "core/reach/spread_kernels.h"

#include "core/paths/arrival_queue.h"
#include "core/paths/arrival_window.h"
#include "core/paths/held_offers.h"

// Highway compiles the rest of this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/reach/spread_kernels.cpp"
#include <hwy/foreach_target.h> // NOLINT(misc-header-include-cycle)

// After foreach_target.h, like every header that depends on the instruction set.
#include "core/reach/spread_rows.h"

HWY_BEFORE_NAMESPACE();
namespace contactscope::HWY_NAMESPACE {
namespace {

/// Who has been reached by whom so far.
class Reached {
public:
    explicit Reached(const Spread& spread)
        : m_rows(spread.memberCount), m_counts(spread.memberCount),
          m_sources(spread.sources.size()),
          m_missing(std::uint64_t{spread.memberCount - 1} * spread.sources.size())
    {
        for (std::uint32_t bit = 0; bit < m_sources; ++bit) {
            m_rows[spread.sources[bit]].absorb(BitRow::ofSource(bit));
            m_counts[spread.sources[bit]] = 1;
        }
    }

    [[nodiscard]] const BitRow& row(std::uint32_t member) const { return m_rows[member]; }
    [[nodiscard]] bool byAny(std::uint32_t member) const { return m_counts[member] > 0; }
    [[nodiscard]] bool byAll(std::uint32_t member) const { return m_counts[member] == m_sources; }
    [[nodiscard]] bool complete() const { return m_missing == 0; }

    std::uint32_t deliver(std::uint32_t snapshot, std::uint32_t member, const BitRow& sources,
                          const ArrivalListener& listener)
    {
        const BitRow fresh = sources.without(m_rows[member]);
        const std::uint32_t gained = fresh.count();
        m_rows[member].absorb(fresh);
        m_counts[member] = static_cast<std::uint16_t>(m_counts[member] + gained);
        m_missing -= gained;
        if (listener && gained > 0) {
            listener(snapshot, member, fresh.bits);
        }
        return gained;
    }

private:
    std::vector<AlignedRow> m_rows;
    std::vector<std::uint16_t> m_counts;
    std::size_t m_sources;
    std::uint64_t m_missing;
};

/// With no limit on waiting, a person passes on all that ever reached them.
struct CarryForever {
    const Reached& reached;

    [[nodiscard]] std::uint32_t mayCarry(Pair arc) const
    {
        return static_cast<std::uint32_t>(reached.byAny(arc.source))
               & static_cast<std::uint32_t>(!reached.byAll(arc.target));
    }

    void beginSnapshot(std::uint32_t /*snapshot*/) {}
    void prefetch(std::uint32_t member) const { __builtin_prefetch(&reached.row(member)); }

    bool offer(Pair arc, BitRow& sources) const
    {
        sources = reached.row(arc.source).without(reached.row(arc.target));
        return sources.any();
    }

    void receive(std::uint32_t /*member*/, const BitRow& /*sources*/) {}
};

/// A window for each person, behind ArrivalQueue's interface. Soon every source has reached
/// everyone, so an arrival renews all that its receiver holds and the windows stay short.
class RenewedWindows {
public:
    explicit RenewedWindows(std::size_t people) : m_windows(people) {}

    void moveOn(Duration oldest, Duration time)
    {
        m_oldest = oldest;
        m_filed = time;
    }

    void add(PersonId receiver, const BitRow& sources)
    {
        ArrivalWindow<BitRow>& window = m_windows[receiver];
        window.expire(m_oldest);
        if (sources.covers(window.total())) {
            window.clear();
        }
        window.add(m_filed, sources);
    }

    /// Call it before total().
    [[nodiscard]] bool holdsAny(PersonId person)
    {
        m_windows[person].expire(m_oldest);
        return !m_windows[person].empty();
    }

    [[nodiscard]] BitRow total(PersonId person) const { return m_windows[person].total(); }
    void prefetch(PersonId person) const { __builtin_prefetch(&m_windows[person]); }

private:
    std::vector<ArrivalWindow<BitRow>> m_windows;
    Duration m_oldest{};
    Duration m_filed{};
};

/// Under δ, a person passes on what reached them lately, and can always start a path themselves.
template <typename Row, typename Recent>
class CarryForDelta {
public:
    explicit CarryForDelta(const Spread& spread)
        : m_spread(spread), m_recent(spread.memberCount), m_mayHold(spread.memberCount)
    {
        for (std::size_t lane = 0; lane < spread.sources.size(); ++lane) {
            m_mayHold[spread.sources[lane]] = static_cast<std::uint16_t>(2 * (lane + 1) + 1);
        }
    }

    [[nodiscard]] std::uint32_t mayCarry(Pair arc) const { return m_mayHold[arc.source] & 1U; }

    void beginSnapshot(std::uint32_t snapshot)
    {
        const Duration now = m_spread.times[snapshot];
        m_recent.moveOn(now - m_spread.delta,
                        filingTime(now, m_spread.delta, m_spread.times.back()));
    }

    void prefetch(std::uint32_t member) const { m_recent.prefetch(member); }

    bool offer(Pair arc, Row& sources)
    {
        const std::uint32_t from = arc.source;
        const std::uint32_t laneFromOne = m_mayHold[from] / 2U;
        if (!m_recent.holdsAny(from) && laneFromOne == 0) {
            m_mayHold[from] = 0;
            return false;
        }
        Row known = m_recent.total(from);
        if (laneFromOne > 0) {
            // The bit comes from a table, because setting it in memory would delay the vector load
            // after it.
            known.absorb(ownRows[laneFromOne - 1]);
        }
        sources = known.afterOneArc();
        return true;
    }

    void receive(std::uint32_t member, const Row& sources)
    {
        m_recent.add(member, sources);
        m_mayHold[member] |= 1U;
    }

private:
    static constexpr std::array<Row, Row::width> ownRows = [] {
        std::array<Row, Row::width> rows{};
        for (std::uint32_t source = 0; source < Row::width; ++source) {
            rows[source] = Row::ofSource(source);
        }
        return rows;
    }();

    const Spread& m_spread;
    Recent m_recent;
    /// For each member. The lowest bit is clear only if they have nothing to pass on, which is
    /// faster to test than their row. The higher bits are a source's lane, counted from 1.
    std::vector<std::uint16_t> m_mayHold;
};

/// `deliver(snapshot, member, row)` returns false once there is nothing left to find.
template <typename Row, typename Carrier, typename Deliver>
void sweepContacts(const Spread& spread, Carrier carrier, const Deliver& deliver,
                   const Progress& progress)
{
    constexpr std::uint32_t contactsAtOnce = 64;
    std::array<Pair, 2 * contactsAtOnce> live;
    HeldOffers<Row> offers(spread.memberCount);
    const Pair* const pairs = spread.contacts.pairs.data();
    const std::uint32_t mutual = spread.mutual ? 1 : 0;
    const bool outgrowsCache = spread.memberCount > 4096;
    Pacer pacer(progress, spread.contacts.pairs.size());
    std::uint32_t next = 0;
    for (const LocalContacts::Snapshot now : spread.contacts.snapshots) {
        while (next < now.end) {
            // Most arcs carry nothing from these sources, so they are filtered out first.
            const std::uint32_t stop = std::min(now.end, next + contactsAtOnce);
            pacer.advance(stop - next);
            std::uint32_t count = 0;
            for (; next < stop; ++next) {
                const Pair pair = pairs[next];
                live[count] = pair;
                count += carrier.mayCarry(pair);
                live[count] = pair.reversed();
                count += carrier.mayCarry(pair.reversed()) & mutual;
            }
            for (std::uint32_t i = 0; outgrowsCache && i < count; ++i) {
                carrier.prefetch(live[i].source);
                carrier.prefetch(live[i].target);
            }
            if (count > 0) {
                carrier.beginSnapshot(now.snapshot);
            }
            for (std::uint32_t i = 0; i < count; ++i) {
                offers.keepDraft(live[i].target, carrier.offer(live[i], offers.draft()));
            }
        }
        bool goOn = true;
        offers.release([&](std::uint32_t member, const Row& row) HWY_ATTR {
            carrier.receive(member, row);
            goOn = deliver(now.snapshot, member, row);
        });
        if (!goOn) {
            return;
        }
    }
}

HWY_FLATTEN void spreadOnTarget(const Spread& spread, std::span<std::uint64_t> newPairs,
                                const ArrivalListener& listener, const Progress& progress)
{
    Reached reached(spread);
    const auto deliver = [&](std::uint32_t snapshot, std::uint32_t member,
                             const BitRow& sources) HWY_ATTR {
        if (!reached.byAll(member)) {
            newPairs[snapshot] += reached.deliver(snapshot, member, sources, listener);
        }
        return !reached.complete();
    };
    if (spread.delta == unlimited) {
        sweepContacts<AlignedRow>(spread, CarryForever{reached}, deliver, progress);
    } else {
        sweepContacts<AlignedRow>(spread, CarryForDelta<BitRow, RenewedWindows>(spread), deliver,
                                  progress);
    }
}

/// With no limit on waiting, a person passes on the shortest paths that ever reached them.
template <typename Row>
struct CarryShortest {
    const std::vector<Row>& best;

    [[nodiscard]] static std::uint32_t mayCarry(Pair /*arc*/) { return 1; }
    void beginSnapshot(std::uint32_t /*snapshot*/) {}
    void prefetch(std::uint32_t member) const { __builtin_prefetch(&best[member]); }
    bool offer(Pair arc, Row& sources) const
    {
        sources = best[arc.source].afterOneArc();
        return true;
    }
    void receive(std::uint32_t /*member*/, const Row& /*sources*/) {}
};

/// False, with nothing counted, if a distance does not fit the lanes.
template <typename Lane>
HWY_FLATTEN bool measureWith(const Spread& spread, const DistanceSums& sums,
                             const Progress& progress)
{
    using Row = DistanceRow<Lane>;
    std::vector<Row> best(spread.memberCount);
    for (std::uint32_t lane = 0; lane < spread.sources.size(); ++lane) {
        best[spread.sources[lane]] = Row::ofSource(lane);
    }
    const auto deliver = [&](std::uint32_t /*snapshot*/, std::uint32_t member, const Row& row)
                             HWY_ATTR {
                                 best[member].absorb(row);
                                 return true;
                             };
    if (spread.delta == unlimited) {
        sweepContacts<Row>(spread, CarryShortest<Row>{best}, deliver, progress);
    } else {
        sweepContacts<Row>(spread, CarryForDelta<Row, ArrivalQueue<Row>>(spread), deliver,
                           progress);
    }
    for (std::uint32_t lane = 0; lane < spread.sources.size(); ++lane) {
        best[spread.sources[lane]].closeness[lane] = 0;
    }
    if (std::ranges::any_of(best, [](const Row& row) {
            return std::ranges::contains(row.closeness, Row::tooFar);
        })) {
        return false;
    }
    std::array<std::vector<double>*, Row::width> pairsByLength{};
    std::ranges::transform(spread.sources, pairsByLength.begin(),
                           [&](std::uint32_t source) { return &sums.pairsByLength(source); });
    for (const auto [member, row] : best | std::views::enumerate) {
        for (std::uint32_t lane = 0; lane < spread.sources.size(); ++lane) {
            if (row.closeness[lane] != 0) {
                const std::size_t length = Row::atSource - row.closeness[lane];
                ++entryAt(*pairsByLength[lane], length - 1);
                sums.closeness[spread.sources[lane]] += 1 / static_cast<double>(length);
                if (!sums.byTarget.empty()) {
                    sums.byTarget[member].add(DistanceSums::one
                                              / static_cast<std::int64_t>(length));
                }
            }
        }
    }
    return true;
}

void measureOnTarget(const Spread& spread, const DistanceSums& sums, const Progress& progress)
{
    if (measureWith<std::uint8_t>(spread, sums, progress)) {
        return;
    }
    // Some pair is over 253 arcs apart. Wide lanes hold any distance, for fewer sources at a time.
    for (const auto fewer : spread.sources | std::views::chunk(DistanceRow<std::uint32_t>::width)) {
        Spread part = spread;
        part.sources = fewer;
        measureWith<std::uint32_t>(part, sums, progress);
    }
}

} // namespace
} // namespace contactscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace contactscope {

HWY_EXPORT(spreadOnTarget);
HWY_EXPORT(measureOnTarget);

void measureDistances(const Spread& spread, const DistanceSums& sums, const Progress& progress)
{
    HWY_DYNAMIC_DISPATCH(measureOnTarget)(spread, sums, progress);
}

void spreadSources(const Spread& spread, std::span<std::uint64_t> newPairs,
                   const ArrivalListener& listener, const Progress& progress)
{
    HWY_DYNAMIC_DISPATCH(spreadOnTarget)(spread, newPairs, listener, progress);
}

} // namespace contactscope
#endif
