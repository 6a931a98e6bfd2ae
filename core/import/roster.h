#pragma once

#include "core/contacts/people.h"
#include "core/import/formats/small_table.h"
#include "core/import/note.h"

#include <string>
#include <vector>

namespace contactscope {

/// People's attributes, from a table or a graph file.
struct Roster {
    std::vector<std::string> attributeNames;
    std::vector<std::string> labels;
    /// For each label, one value for each attribute.
    std::vector<std::vector<std::string>> values;
};

/// From a table with one row per person. The column that names most of `people` holds the labels,
/// and a first row that names none of them is a header.
[[nodiscard]] Roster rosterFrom(const SmallTable& table, const People& people);

/// Who is on one side only.
struct RosterMismatch {
    std::vector<std::string> withoutContacts;
    std::vector<std::string> unlisted;

    [[nodiscard]] std::vector<Note> notes() const;
};

/// Gives the people the roster's attributes.
RosterMismatch applyRoster(const Roster& roster, People& people);

/// Gives the first attributes these names. Throws UsageError if there are more names than
/// attributes, or if two attributes would share a name.
void renameAttributes(People& people, const std::vector<std::string>& names);

} // namespace contactscope
