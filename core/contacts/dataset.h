#pragma once

#include "core/contacts/contact_network.h"
#include "core/contacts/row_account.h"
#include "core/settings/params.h"

#include <memory>
#include <string>
#include <vector>

namespace contactscope {

/// What to open, and how.
struct InputSpec {
    /// A file, an archive, a folder or a catalogue id.
    std::string source;
    /// Values for importOptions().
    ParamValues options{};

    friend bool operator==(const InputSpec&, const InputSpec&) = default;
};

/// Where a dataset came from.
struct Origin {
    std::string name;
    InputSpec input;
    /// The file or folder that was read.
    std::string path;
    /// Empty unless it was asked for.
    std::string sha256;
    std::string citation;
    /// In words: which columns were taken, and how the times were read.
    std::string reading;
    RowAccount rows;
};

/// A file's contacts, read both ways.
struct Dataset {
    Origin origin;
    std::vector<std::string> warnings;
    /// One-way only if the file says so.
    Direction naturalDirection = Direction::Mutual;
    NetworkPtr mutual;
    NetworkPtr oneWay;

    [[nodiscard]] const NetworkPtr& network(Direction direction) const
    {
        return direction == Direction::Mutual ? mutual : oneWay;
    }

    /// One-way, a mirrored row is a contact of its own and is kept.
    [[nodiscard]] Origin originFor(Direction direction) const
    {
        Origin seen = origin;
        if (direction == Direction::OneWay) {
            seen.rows[Omission::Mirrored] = {};
        }
        return seen;
    }

    /// The warnings, after an account of the rows if any were left out.
    [[nodiscard]] std::vector<std::string> notes(std::optional<Direction> direction) const
    {
        std::vector<std::string> all = warnings;
        if (const RowAccount rows = originFor(direction.value_or(naturalDirection)).rows;
            rows.leftOut() > 0) {
            all.insert(all.begin(), rows.describe());
        }
        return all;
    }
};

using DatasetPtr = std::shared_ptr<const Dataset>;

} // namespace contactscope
