#pragma once

#include <string>

namespace contactscope::bench {

/// Whether the word names a generated input, such as "groups-1m" or "hub-10m".
[[nodiscard]] bool isShape(const std::string& word);

/// The shapes are groups, crowd (200,000 people), hub, burst (everyone at once), distinct (no two
/// times equal), chat (one endless conversation), oneway (never fills) and labels (long text and
/// ISO dates). The number is millions of contacts.
[[nodiscard]] std::string shapeRows(const std::string& word);

} // namespace contactscope::bench
