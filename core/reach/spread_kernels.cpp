#include "core/reach/spread_kernels.h"

#include "core/paths/arrival_window.h"

// Highway compiles the rest of this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/reach/spread_kernels.cpp"
#include <hwy/foreach_target.h> // NOLINT(misc-header-include-cycle)

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace contactscope::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr std::size_t wordCount = sourcesPerBlock / 64;
constexpr hn::CappedTag<std::uint64_t, wordCount> words;

struct BitRow {
    static constexpr std::uint32_t width = sourcesPerBlock;
    SourceBits bits{};

    void absorb(const BitRow& other)
    {
        for (std::size_t i = 0; i < wordCount; i += hn::Lanes(words)) {
            hn::StoreU(hn::Or(load(i), other.load(i)), words, &bits[i]);
        }
    }

    [[nodiscard]] BitRow without(const BitRow& other) const
    {
        BitRow rest;
        for (std::size_t i = 0; i < wordCount; i += hn::Lanes(words)) {
            hn::StoreU(hn::AndNot(other.load(i), load(i)), words, &rest.bits[i]);
        }
        return rest;
    }

    [[nodiscard]] bool covers(const BitRow& other) const { return !other.without(*this).any(); }
    [[nodiscard]] BitRow afterOneArc() const { return *this; }

    static constexpr BitRow ofSource(std::uint32_t bit)
    {
        BitRow row;
        row.bits[bit / 64] = std::uint64_t{1} << (bit % 64);
        return row;
    }

    [[nodiscard]] bool any() const
    {
        auto all = hn::Zero(words);
        for (std::size_t i = 0; i < wordCount; i += hn::Lanes(words)) {
            all = hn::Or(all, load(i));
        }
        return !hn::AllTrue(words, hn::Eq(all, hn::Zero(words)));
    }

    [[nodiscard]] std::uint32_t count() const
    {
        std::size_t total = 0;
#pragma GCC unroll 8
        for (const std::uint64_t word : bits) {
            total += hwy::PopCount(word);
        }
        return static_cast<std::uint32_t>(total);
    }

    [[nodiscard]] hn::Vec<decltype(words)> load(std::size_t word) const
    {
        return hn::LoadU(words, &bits[word]);
    }
};

struct alignas(64) AlignedRow : BitRow {};

constexpr hn::CappedTag<std::uint32_t, sourcesPerDistanceBlock> lanes;

/// For each source, the fewest arcs so far, counted down from the top so that 0 means no path.
struct DistanceRow {
    static constexpr std::uint32_t width = sourcesPerDistanceBlock;
    std::array<std::uint32_t, width> closeness{};

    static constexpr DistanceRow ofSource(std::uint32_t lane)
    {
        DistanceRow row;
        row.closeness[lane] = UINT32_MAX;
        return row;
    }

    void absorb(const DistanceRow& other)
    {
        for (std::size_t i = 0; i < width; i += hn::Lanes(lanes)) {
            hn::StoreU(
                hn::Max(hn::LoadU(lanes, &closeness[i]), hn::LoadU(lanes, &other.closeness[i])),
                lanes, &closeness[i]);
        }
    }

    [[nodiscard]] DistanceRow afterOneArc() const
    {
        DistanceRow row;
        const auto one = hn::Set(lanes, 1);
        for (std::size_t i = 0; i < width; i += hn::Lanes(lanes)) {
            hn::StoreU(hn::Sub(hn::Max(hn::LoadU(lanes, &closeness[i]), one), one), lanes,
                       &row.closeness[i]);
        }
        return row;
    }

    /// Not worth testing: a fresh arrival is seldom closer to every source.
    [[nodiscard]] static bool covers(const DistanceRow& /*other*/) { return false; }
};

/// Who has been reached by whom so far.
class Reached {
public:
    explicit Reached(const Spread& spread)
        : m_rows(spread.memberCount),
          m_missing(std::uint64_t{spread.memberCount - 1} * spread.block.count)
    {
        for (std::uint32_t bit = 0; bit < spread.block.count; ++bit) {
            m_rows[spread.block.first + bit].absorb(BitRow::ofSource(bit));
        }
    }

    [[nodiscard]] const BitRow& row(std::uint32_t member) const { return m_rows[member]; }
    [[nodiscard]] bool complete() const { return m_missing == 0; }

    std::uint32_t deliver(std::uint32_t step, std::uint32_t member, const BitRow& sources,
                          const ArrivalListener& listener)
    {
        const BitRow fresh = sources.without(m_rows[member]);
        const std::uint32_t gained = fresh.count();
        m_rows[member].absorb(fresh);

        m_missing -= gained;
        if (listener && gained > 0) {
            listener(step, member, fresh.bits);
        }
        return gained;
    }

private:
    std::vector<AlignedRow> m_rows;

    std::uint64_t m_missing;
};

/// With no limit on waiting, a person passes on all that ever reached them.
struct CarryForever {
    const Reached& reached;

    void beginStep(std::uint32_t /*step*/) {}
    void prefetch(std::uint32_t member) const { __builtin_prefetch(&reached.row(member)); }
    bool offer(std::uint32_t from, std::uint32_t to, BitRow& sources) const
    {
        sources = reached.row(from).without(reached.row(to));
        return sources.any();
    }
    void receive(std::uint32_t /*member*/, const BitRow& /*sources*/) {}
};

/// Under δ, a person passes on what reached them lately, and can always start a path themselves.
template <typename Row>
class CarryForDelta {
public:
    explicit CarryForDelta(const Spread& spread) : m_spread(spread), m_windows(spread.memberCount)
    {
    }

    void beginStep(std::uint32_t step)
    {
        m_oldest = m_spread.times[step] - m_spread.delta;
        m_filed = filingTime(m_spread.times[step], m_spread.delta, m_spread.times.back());
    }

    void prefetch(std::uint32_t member) const { __builtin_prefetch(&m_windows[member]); }

    bool offer(std::uint32_t from, std::uint32_t /*to*/, Row& sources)
    {
        ArrivalWindow<Row>& window = m_windows[from];
        window.expire(m_oldest);
        const std::uint32_t own = from - m_spread.block.first;
        if (own >= m_spread.block.count && window.empty()) {
            return false;
        }
        Row known = window.total();
        if (own < m_spread.block.count) {
            // Through a table: writing one word would stall the vector load that follows.
            known.absorb(ownRows[own]);
        }
        sources = known.afterOneArc();
        return true;
    }

    void receive(std::uint32_t member, const Row& sources)
    {
        ArrivalWindow<Row>& window = m_windows[member];
        window.expire(m_oldest);
        if (sources.covers(
                window.total())) { // NOLINT(readability-static-accessed-through-instance)
            window.clear();        // All of it has just been renewed.
        }
        window.add(m_filed, sources);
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
    std::vector<ArrivalWindow<Row>> m_windows;
    Duration m_oldest{};
    Duration m_filed{};
};

/// Gathers each timestamp's offers before it delivers any, because nothing may be passed on within
/// one. `deliver(step, member, row)` returns false once there is nothing left to find.
template <typename Row, typename Carrier, typename Deliver>
void sweepContacts(const Spread& spread, Carrier carrier, const Deliver& deliver,
                   const Progress& progress)
{
    std::vector<Row> offers(16);
    std::vector<std::uint32_t> receivers(offers.size());
    Pacer pacer(progress, spread.contacts.size());
    const bool outgrowsCache = spread.memberCount > 8192;
    const LocalContact* next = spread.contacts.data();
    const LocalContact* const end = next + spread.contacts.size();
    while (next != end) {
        const LocalContact* const first = next;
        const std::uint32_t step = next->step;
        carrier.beginStep(step);
        std::size_t waiting = 0;
        for (; next != end && next->step == step; ++next) {
            if (waiting + 2 > offers.size()) {
                offers.resize(2 * offers.size());
                receivers.resize(offers.size());
            }
            // With many people the rows outgrow the cache, and the next contacts are known.
            if (constexpr std::ptrdiff_t ahead = 24; outgrowsCache && end - next > ahead) {
                carrier.prefetch(next[ahead].source);
                carrier.prefetch(next[ahead].target);
            }
            receivers[waiting] = next->target;
            waiting += carrier.offer(next->source, next->target, offers[waiting]) ? 1 : 0;
            if (spread.mutual) {
                receivers[waiting] = next->source;
                waiting += carrier.offer(next->target, next->source, offers[waiting]) ? 1 : 0;
            }
        }
        for (std::size_t i = 0; i < waiting; ++i) {
            carrier.receive(receivers[i], offers[i]);
            if (!deliver(step, receivers[i], offers[i])) {
                return;
            }
        }
        pacer.advance(static_cast<std::size_t>(next - first));
    }
}

HWY_FLATTEN void spreadOnTarget(const Spread& spread, std::span<std::uint64_t> newPairs,
                                const ArrivalListener& listener, const Progress& progress)
{
    Reached reached(spread);
    const auto deliver = [&](std::uint32_t step, std::uint32_t member, const BitRow& sources)
                             HWY_ATTR {
                                 newPairs[step] += reached.deliver(step, member, sources, listener);
                                 return !reached.complete();
                             };
    if (spread.delta == unlimited) {
        sweepContacts<AlignedRow>(spread, CarryForever{reached}, deliver, progress);
    } else {
        sweepContacts<AlignedRow>(spread, CarryForDelta<BitRow>(spread), deliver, progress);
    }
}

HWY_FLATTEN void measureOnTarget(const Spread& spread, std::vector<double>& pairsByLength,
                                 const Progress& progress)
{
    std::vector<DistanceRow> best(spread.memberCount);
    const auto deliver = [&](std::uint32_t /*step*/, std::uint32_t member, const DistanceRow& row)
                             HWY_ATTR {
                                 best[member].absorb(row);
                                 return true;
                             };
    sweepContacts<DistanceRow>(spread, CarryForDelta<DistanceRow>(spread), deliver, progress);
    for (std::uint32_t member = 0; member < spread.memberCount; ++member) {
        for (std::uint32_t lane = 0; lane < spread.block.count; ++lane) {
            if (const std::uint32_t closeness = best[member].closeness[lane];
                closeness != 0 && member != spread.block.first + lane) {
                const std::size_t length = UINT32_MAX - closeness;
                pairsByLength.resize(std::max(pairsByLength.size(), length));
                ++pairsByLength[length - 1];
            }
        }
    }
}

} // namespace
} // namespace contactscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace contactscope {

HWY_EXPORT(spreadOnTarget);
HWY_EXPORT(measureOnTarget);

void measureDistances(const Spread& spread, std::vector<double>& pairsByLength,
                      const Progress& progress)
{
    HWY_DYNAMIC_DISPATCH(measureOnTarget)(spread, pairsByLength, progress);
}

void spreadSources(const Spread& spread, std::span<std::uint64_t> newPairs,
                   const ArrivalListener& listener, const Progress& progress)
{
    HWY_DYNAMIC_DISPATCH(spreadOnTarget)(spread, newPairs, listener, progress);
}

} // namespace contactscope
#endif
