#pragma once

#include "core/contacts/people.h"
#include "core/files/records.h"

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

/// All rows of a small table with at least two columns, without comments and titles.
[[nodiscard]] std::vector<TextRow> readSmallTable(const std::string& path,
                                                  const std::string& encoding);

/// Reads a table with one row per person. The column that names most of `people` holds the labels,
/// and a first row that names none of them is a header.
[[nodiscard]] Roster readRoster(const std::string& path, const std::string& encoding,
                                const People& people);

/// Who is on one side only.
struct RosterMismatch {
    std::vector<std::string> withoutContacts;
    std::vector<std::string> unlisted;

    [[nodiscard]] std::vector<std::string> warnings() const;
};

/// Gives the people the roster's attributes.
RosterMismatch applyRoster(const Roster& roster, People& people);

} // namespace contactscope
