#pragma once

#include "core/base/progress.h"

#include <chrono>
#include <condition_variable>
#include <memory>
#include <mutex>

namespace contactscope {

/// A value built by the first thread that asks for it. Others wait, and can still be cancelled.
/// If the builder is cancelled or fails, the next caller builds.
template <typename Value>
class Lazy {
public:
    template <typename Build>
    std::shared_ptr<const Value> get(const Progress& progress, const Build& build) const
    {
        std::unique_lock lock(m_mutex);
        while (!m_idle.wait_for(lock, std::chrono::milliseconds(5), [&] { return !m_building; })) {
            progress.checkpoint();
        }
        if (!m_value) {
            m_building = true;
            lock.unlock();
            std::shared_ptr<const Value> built;
            std::exception_ptr failure;
            try {
                built = build();
            } catch (...) {
                failure = std::current_exception();
            }
            lock.lock();
            m_value = std::move(built);
            m_building = false;
            m_idle.notify_all();
            if (failure) {
                std::rethrow_exception(failure);
            }
        }
        return m_value;
    }

    /// Null until it has been built. Never waits for that.
    [[nodiscard]] std::shared_ptr<const Value> peek() const
    {
        const std::scoped_lock lock(m_mutex);
        return m_value;
    }

private:
    mutable std::mutex m_mutex;
    mutable std::condition_variable m_idle;
    mutable bool m_building = false;
    mutable std::shared_ptr<const Value> m_value;
};

/// A Lazy value for the most recent key only.
template <typename Key, typename Value>
class Latest {
public:
    template <typename Build>
    std::shared_ptr<const Value> get(const Key& key, const Progress& progress,
                                     const Build& build) const
    {
        std::unique_lock lock(m_mutex);
        if (!m_slot || m_key != key) {
            m_key = key;
            m_slot = std::make_shared<Lazy<Value>>();
        }
        const auto slot = m_slot;
        lock.unlock();
        return slot->get(progress, build);
    }

    [[nodiscard]] std::shared_ptr<const Value> peek() const
    {
        const std::scoped_lock lock(m_mutex);
        return m_slot ? m_slot->peek() : nullptr;
    }

    [[nodiscard]] bool holds(const Key& key) const
    {
        const std::scoped_lock lock(m_mutex);
        return m_slot && m_key == key && m_slot->peek();
    }

private:
    mutable std::mutex m_mutex;
    mutable Key m_key;
    mutable std::shared_ptr<Lazy<Value>> m_slot;
};

} // namespace contactscope
