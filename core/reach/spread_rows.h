// What a search carries along an arc, in vector instructions. It is included once for each
// instruction set, so its guard follows Highway's toggle.
#if defined(CONTACTSCOPE_SPREAD_ROWS_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CONTACTSCOPE_SPREAD_ROWS_H
#undef CONTACTSCOPE_SPREAD_ROWS_H
#else
#define CONTACTSCOPE_SPREAD_ROWS_H
#endif

#include "core/reach/spread_kernels.h"

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace contactscope::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
inline constexpr std::size_t wordCount = sourcesPerBlock / 64;
inline constexpr hn::CappedTag<std::uint64_t, wordCount> words;

/// For each source, whether it has a path.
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

/// For each source, the fewest arcs so far, counted down from the top so that 0 means no path.
/// It stops at `tooFar`.
template <typename Lane>
struct DistanceRow {
    /// A row has the same size whatever its lanes: a whole block fits only as bytes.
    static constexpr std::uint32_t width = sourcesPerDistanceBlock / sizeof(Lane);
    static constexpr Lane atSource = std::numeric_limits<Lane>::max();
    static constexpr Lane tooFar = 1;
    static constexpr hn::CappedTag<Lane, width> lanes{};

    std::array<Lane, width> closeness{};

    static constexpr DistanceRow ofSource(std::uint32_t lane)
    {
        DistanceRow row;
        row.closeness[lane] = atSource;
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
            const auto before = hn::LoadU(lanes, &closeness[i]);
            hn::StoreU(hn::Max(hn::Sub(hn::Max(before, one), one), hn::Min(before, one)), lanes,
                       &row.closeness[i]);
        }
        return row;
    }
};

} // namespace contactscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
