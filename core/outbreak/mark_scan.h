#pragma once

#include "core/contacts/contact_network.h"

#include <functional>

namespace contactscope {

/// A contact has a mark in each lane in which it joins an infectious person to a susceptible one.
struct MarkScan {
    std::span<const Pair> contacts;
    bool mutual;
    /// For each person, a bit for each lane.
    const std::uint64_t* susceptible;
    const std::uint64_t* infectious;
    /// Told of a mark that a jump lands on. It may change the bits, and returns the next jump's
    /// length.
    std::function<std::size_t(std::size_t contact, std::uint32_t lane)> land;
};

/// Jumps over the marks of the contacts, first by `jump`. Returns what is left of the last jump.
[[nodiscard]] std::size_t jumpOverMarks(const MarkScan& scan, std::size_t jump);

} // namespace contactscope
