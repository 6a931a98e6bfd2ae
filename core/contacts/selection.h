#pragma once

#include "core/contacts/contact_network.h"

#include <vector>

namespace contactscope {

/// A part of a recording. A contact stays if both its people do, and its time and encounter
/// qualify.
struct Selection {
    /// From `from` up to, but not including, `until`.
    Duration from{0};
    Duration until = unlimited;
    /// For each person. Empty keeps everyone.
    std::vector<bool> people{};
    /// Encounters are measured in the whole recording, before the window cuts them.
    Duration leastEncounter{0};

    friend bool operator==(const Selection&, const Selection&) = default;
};

/// The selected contacts, with their times unchanged and only the people who are left. It may have
/// none. The latest result is kept, so that all pages share it and its indexes.
[[nodiscard]] NetworkPtr select(const ContactNetwork& network, const Selection& selection,
                                const Progress& progress = {});

/// What select() last gave for this network, or null.
[[nodiscard]] NetworkPtr latestSelectionOf(const ContactNetwork& network);

} // namespace contactscope
