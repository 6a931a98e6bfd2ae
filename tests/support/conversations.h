#pragma once

#include "core/base/random.h"
#include "core/contacts/timeline.h"

namespace contactscope::test {

struct Row {
    Duration time;
    std::uint64_t first;
    std::uint64_t second;
};

/// Conversations with a contact every 20 s, between random people and at random times.
[[nodiscard]] std::vector<Row> scatteredConversations(Random& random, std::size_t people,
                                                      std::size_t conversations, std::size_t scans);

/// A small table of intervals that gives a contact every second for this long, a multiple of 1,000.
[[nodiscard]] std::string endlessConversation(int seconds);

/// As rows of "t i j".
[[nodiscard]] std::string textOfRows(const std::vector<Row>& rows);

} // namespace contactscope::test
