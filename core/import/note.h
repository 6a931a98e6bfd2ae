#pragma once

#include <string>

namespace contactscope {

/// Something to say about how a file was read.
struct Note {
    std::string text;
    /// Whom it concerns. The user sees this, but a report must not: they may have been left out.
    std::string names{};

    [[nodiscard]] std::string inFull() const { return names.empty() ? text : text + " " + names; }
};

} // namespace contactscope
