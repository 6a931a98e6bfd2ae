#pragma once

#include "core/report/report.h"

#include <functional>

namespace contactscope {

/// Takes partial reports and estimates, while the final report is still being computed. The command
/// line does not listen, and then no such report is made.
class Publisher {
public:
    Publisher() = default;
    explicit Publisher(std::function<void(Report)> listener) : m_listener(std::move(listener)) {}

    [[nodiscard]] bool isHeard() const { return m_listener != nullptr; }

    void offer(const std::function<Report()>& makeReport) const
    {
        if (m_listener) {
            m_listener(makeReport());
        }
    }

    /// A listener for partial results, of which `describe` makes reports. Empty if nobody listens.
    template <typename Partial, typename Describe>
    [[nodiscard]] std::function<void(Partial)> through(const Describe& describe) const
    {
        if (!m_listener) {
            return {};
        }
        return [listener = m_listener, describe](Partial partial) {
            listener(describe(std::forward<Partial>(partial)));
        };
    }

private:
    std::function<void(Report)> m_listener;
};

} // namespace contactscope
