#pragma once

#include "core/hcn/config.h"

#include <string>

namespace contactscope::bench {

/// Whether the word names a generated input, such as "groups-1m" or "hub-10m".
[[nodiscard]] bool isShape(const std::string& word);

/// The shapes are groups, crowd (ten times the people), hub, burst (everyone at once), distinct (no
/// two times equal), chat (one endless conversation), oneway (never fills) and labels (long text
/// and ISO dates). The number is millions of contacts, and may be a fraction.
[[nodiscard]] std::string shapeRows(const std::string& word);

/// With about ten edges for each person.
[[nodiscard]] HcnConfig largeHcn(std::uint32_t people);

} // namespace contactscope::bench
