#pragma once

#include <algorithm>
#include <cstddef>
#include <exception>
#include <functional>
#include <utility>

namespace contactscope {

/// Unwinds a computation that nobody waits for any more. Not a failure.
struct Cancelled : std::exception {};

/// How a computation tells its caller how far it is, and learns that it should stop.
class Progress {
public:
    /// Takes the fraction done and returns false to cancel. Any thread may call it.
    using Listener = std::function<bool(double)>;

    Progress() = default;
    explicit Progress(Listener listener) : m_listener(std::move(listener)) {}

    /// Throws Cancelled if the caller has lost interest. Call it every few milliseconds of work.
    void checkpoint(std::size_t done = 0, std::size_t total = 1) const
    {
        const double share =
            static_cast<double>(done) / static_cast<double>(std::max<std::size_t>(total, 1));
        if (m_listener && !m_listener(m_from + (m_to - m_from) * std::min(share, 1.0))) {
            throw Cancelled{};
        }
    }

    /// The stretch of this work between two fractions of it.
    [[nodiscard]] Progress slice(double from, double to) const
    {
        Progress part = *this;
        part.m_from = m_from + (m_to - m_from) * from;
        part.m_to = m_from + (m_to - m_from) * to;
        return part;
    }

    /// Part `index` of `count` equal parts.
    [[nodiscard]] Progress part(std::size_t index, std::size_t count) const
    {
        const double width = 1.0 / static_cast<double>(count);
        return slice(static_cast<double>(index) * width, static_cast<double>(index + 1) * width);
    }

    /// For inner work that can be cancelled but whose own fraction would mislead.
    [[nodiscard]] Progress cancelOnly() const { return slice(0, 0); }

private:
    Listener m_listener;
    double m_from = 0;
    double m_to = 1;
};

/// Spaces out the checkpoints of a hot loop whose rounds differ in size.
class Pacer {
public:
    Pacer(const Progress& progress, std::size_t total) : m_progress(progress), m_total(total) {}

    void advance(std::size_t work = 1)
    {
        m_done += work;
        if (m_done >= m_next) {
            m_next = m_done + stride;
            m_progress.checkpoint(m_done, m_total);
        }
    }

private:
    static constexpr std::size_t stride = 1U << 15U;
    const Progress& m_progress;
    std::size_t m_total;
    std::size_t m_done = 0;
    std::size_t m_next = 0;
};

} // namespace contactscope
