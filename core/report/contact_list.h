#pragma once

#include "core/base/progress.h"
#include "core/contacts/people.h"
#include "core/contacts/timeline.h"

#include <string>

namespace contactscope {

struct ContactListStyle {
    /// Adds a header, and two columns for each attribute.
    bool withAttributes = false;
    /// Makes that header say so.
    bool oneWay = false;
    /// Added to every time.
    Duration origin{0};
};

/// Rows of "t i j", with tabs.
[[nodiscard]] std::string contactListText(const Timeline& contacts, const People& people,
                                          const ContactListStyle& style,
                                          const Progress& progress = {});

} // namespace contactscope
