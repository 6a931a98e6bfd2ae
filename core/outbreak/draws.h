#pragma once

#include "core/base/random.h"

#include <boost/random/exponential_distribution.hpp>
#include <cmath>

namespace contactscope {

/// A stream of random numbers that costs nothing to start. Each thing that a run draws has its own,
/// so two scenarios of one run share all the draws that they can.
class Draws {
public:
    using result_type = std::uint64_t; // NOLINT(*-identifier-naming): the standard's name.

    explicit Draws(std::uint64_t seed) : m_state(scramble(seed)) {}

    /// An unrelated stream for each label.
    [[nodiscard]] Draws of(std::uint64_t label) const { return Draws(m_state + label); }
    /// A cheaper of(): this stream, 2³² draws further on for each unit of the label.
    [[nodiscard]] Draws ahead(std::uint32_t label) const
    {
        Draws later = *this;
        later.m_state += (std::uint64_t{label} << 32U) * stride;
        return later;
    }

    /// Wang Yi's wyrand: one multiplication, with the halves of its product folded together.
    std::uint64_t operator()()
    {
        __extension__ using Wide = unsigned __int128;
        m_state += stride;
        const Wide product = Wide{m_state} * (m_state ^ 0xe7037ed1a0b428dbU);
        return static_cast<std::uint64_t>(product) ^ static_cast<std::uint64_t>(product >> 64U);
    }
    [[nodiscard]] static constexpr std::uint64_t min() { return 0; }
    [[nodiscard]] static constexpr std::uint64_t max() { return UINT64_MAX; }

    std::uint64_t below(std::uint64_t bound) { return scaledBelow((*this)(), bound); }
    /// Uniform on (0, 1].
    double unit()
    {
        return static_cast<double>(static_cast<std::int64_t>((*this)() >> 11U) + 1) * 0x1p-53;
    }
    bool chance(double probability) { return unit() <= probability; }

    /// A draw is at most this with that probability.
    [[nodiscard]] static std::uint64_t boundFor(double probability)
    {
        return probability < 1 ? static_cast<std::uint64_t>(probability * 0x1p64) : max();
    }

    /// These have the mean 1.
    double exponential() { return boost::random::exponential_distribution<double>()(*this); }
    double gamma(double shape) { return shape == 1 ? exponential() : otherGamma(shape); }

private:
    double otherGamma(double shape);

    static constexpr std::uint64_t stride = 0xa0761d6478bd642fU;

    std::uint64_t m_state;
};

/// Jumps from one contact that would transmit to the next, by Walker's alias method.
class Jumps {
public:
    static constexpr std::uint32_t longest = 1024;

    explicit Jumps(double transmission);

    /// How many contacts further on it lands.
    [[nodiscard]] std::size_t next(Draws& draws) const
    {
        const std::uint64_t bits = draws();
        return std::min(bits, m_slots[bits % longest]) % longest + 1;
    }

    /// The longest jump says only that the contacts which it passes do not transmit, so the one
    /// that it lands on needs a draw. The distribution has no memory, and so no tail is cut off.
    [[nodiscard]] bool transmitsAfter(std::size_t jump, Draws draws) const
    {
        return jump < longest || draws.of(0).chance(m_transmission);
    }

private:
    double m_transmission;
    /// The high bits are the chance of the slot's own jump, and the low bits its other one.
    std::array<std::uint64_t, longest> m_slots{};
};

} // namespace contactscope
