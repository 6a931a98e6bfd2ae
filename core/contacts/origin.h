#pragma once

#include "core/contacts/row_account.h"

#include <map>
#include <string>
#include <vector>

namespace contactscope {

/// Where a dataset came from, as a report records it.
struct Origin {
    std::string name;
    /// What the user asked for: a path or a catalogue id, and the import options by key.
    std::string source;
    std::map<std::string, std::string> options;
    /// The file or folder that was read.
    std::string path;
    /// Every file that was read, the roster included. None may be written over.
    std::vector<std::string> files;
    /// Empty unless it was asked for.
    std::string sha256;
    std::string citation;
    /// In words: which columns were taken, and how the times were read.
    std::string reading;
    RowAccount rows;
};

} // namespace contactscope
