#pragma once

#include "core/contacts/contact_network.h"
#include "core/contacts/origin.h"
#include "core/import/import_options.h"

#include "core/import/roster.h"
#include <memory>
#include <string>
#include <vector>

namespace contactscope {

/// What to open, and how.
struct InputSpec {
    /// A file, an archive, a folder or a catalogue id.
    std::string source;
    ImportOptions options{};

    friend bool operator==(const InputSpec&, const InputSpec&) = default;
};

/// A file's contacts, read both ways.
struct Dataset {
    InputSpec input;
    Origin origin;
    std::vector<Note> remarks;
    RosterMismatch rosterMismatch;
    /// One-way only if the file says so.
    Direction naturalDirection = Direction::Mutual;
    /// Whether the file itself has dates or Unix times.
    bool hasDates = false;
    NetworkPtr mutual;
    NetworkPtr oneWay;

    [[nodiscard]] const NetworkPtr& network(Direction direction) const
    {
        return direction == Direction::Mutual ? mutual : oneWay;
    }

    /// For reading it again with other options. The source is empty for the built-in sample.
    [[nodiscard]] InputSpec inputByPath() const { return {origin.path, input.options}; }

    /// One-way, a mirrored row is a contact of its own and is kept.
    [[nodiscard]] Origin originFor(Direction direction) const
    {
        Origin seen = origin;
        if (direction == Direction::OneWay) {
            seen.rows[Omission::Mirrored] = {};
        }
        return seen;
    }

    /// What the user should hear: an account of the rows if any were left out, and the remarks.
    [[nodiscard]] std::vector<Note> notes(std::optional<Direction> direction) const
    {
        std::vector<Note> all;
        if (const RowAccount rows = originFor(direction.value_or(naturalDirection)).rows;
            rows.leftOut() > 0) {
            all.emplace_back(rows.describe());
        }
        all.append_range(remarks);
        all.append_range(rosterMismatch.notes());
        return all;
    }
};

using DatasetPtr = std::shared_ptr<const Dataset>;

} // namespace contactscope
