#pragma once

#include "core/contacts/row_account.h"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace contactscope {

/// A file that a result depends on, besides its contacts.
struct InputFile {
    /// Absolute. A report shows only the name.
    std::string path;
    std::string sha256;

    friend bool operator==(const InputFile&, const InputFile&) = default;
};

/// Where a dataset came from, as a report records it.
struct Origin {
    std::string name;
    /// What the user asked for: a file or a catalogue id, and the import options by key. Neither
    /// holds an absolute path.
    std::string source;
    std::map<std::string, std::string> options;
    /// The file or folder that was read. It is absolute, and is not for reports.
    std::string path;
    std::optional<InputFile> roster;
    /// Empty unless it was asked for.
    std::string sha256;
    std::string citation;
    /// In words: which columns were taken, and how the times were read.
    std::string reading;
    RowAccount rows;

    /// What was read.
    [[nodiscard]] std::vector<std::string> paths() const
    {
        return {path, roster ? roster->path : ""};
    }
};

} // namespace contactscope
