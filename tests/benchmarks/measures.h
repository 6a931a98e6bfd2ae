#pragma once

#include <chrono>
#include <string>
#include <vector>

namespace contactscope::bench {

/// One input's results: what was measured, and how it came out.
using Results = std::vector<std::pair<std::string, std::string>>;

class Stopwatch {
public:
    [[nodiscard]] double milliseconds() const
    {
        return std::chrono::duration<double, std::milli>(Clock::now() - m_start).count();
    }

private:
    using Clock = std::chrono::steady_clock;
    Clock::time_point m_start = Clock::now();
};

[[nodiscard]] std::string showTime(double milliseconds);

/// The work of the peer comparisons, without reading, and with every index built afresh.
[[nodiscard]] Results measureKernels();
/// Each command as a whole process: wall time and peak memory.
[[nodiscard]] Results measureCommands(const std::string& input, const std::string& scratch,
                                      int limitSeconds);
[[nodiscard]] Results measureWindow(const std::string& input, int limitSeconds);
[[nodiscard]] Results measureHcnWindow();

} // namespace contactscope::bench
