#pragma once

#include "core/base/progress.h"
#include "core/contacts/people.h"
#include "core/contacts/timeline.h"

#include "core/time/clock.h"
#include <string>

namespace contactscope {

struct ContactListStyle {
    /// Adds a header, and two columns for each attribute.
    bool withAttributes = false;
    /// Makes that header say so.
    bool oneWay = false;
    /// Added to every time.
    Duration origin{0};
    /// Adds a last column with the time on it.
    std::optional<Clock> clock{};
    char separator = '\t';
    /// Stated in a comment above the header.
    std::optional<Duration> step{};
};

/// A comma for .csv, and a tab for the other names of plain tables. Throws UsageError for any other
/// kind of file.
[[nodiscard]] char separatorFor(const std::string& path);

/// Rows of "t i j".
[[nodiscard]] std::string contactListText(const Timeline& contacts, const People& people,
                                          const ContactListStyle& style,
                                          const Progress& progress = {});

} // namespace contactscope
