#pragma once

#include <string>

namespace contactscope {

/// Something to say about how a file was read.
struct Note {
    std::string text;
    /// The people concerned. The user sees this, but a report must not name them, since the
    /// selection may have left them out.
    std::string names{};

    [[nodiscard]] std::string inFull() const { return names.empty() ? text : text + " " + names; }
};

} // namespace contactscope
