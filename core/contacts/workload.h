#pragma once

#include "core/contacts/contact_network.h"

#include <functional>

namespace contactscope {

/// How work on a network is shared among the cores. It depends on the network's size alone.

/// With more people, what a search keeps for each no longer fits the cache.
inline constexpr std::size_t peopleInCache = 50'000;

/// Whether one pass over it takes long enough to be worth waking a second core for.
[[nodiscard]] bool fillsCores(const ContactNetwork& network);

/// Into how many periods a pass may be cut. Each period keeps a value for every person, so it must
/// have many more arcs than there are people.
[[nodiscard]] std::size_t mostPeriods(const ContactNetwork& network);

/// Whether one pass takes so much memory that only one should run at a time. Such a pass keeps the
/// cores busy by itself.
[[nodiscard]] bool passesTakeTurns(const ContactNetwork& network);

/// Calls `work(i)` for i below `count`: on all cores, unless passes take turns.
void forEachPass(const ContactNetwork& network, std::size_t count, const Progress& progress,
                 const std::function<void(std::size_t)>& work);

/// Two passes over the contacts: on two cores if the network fills them.
void sideBySide(const ContactNetwork& network, const std::function<void()>& first,
                const std::function<void()>& second);

} // namespace contactscope
