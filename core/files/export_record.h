#pragma once

#include <map>
#include <string>

namespace contactscope {

inline constexpr const char* exportRecordName = ".contactscope-export";

/// Which files in a folder an export has written. Only those may be replaced or deleted, and they
/// are not read as data.
struct ExportRecord {
    struct Entry {
        /// Empty while the file is being written.
        std::string sha256;
        std::string analysis;
        /// Tells one set of datasets from another. Empty for a result that has none.
        std::string data;
    };

    /// Empty if the folder has none, or one that cannot be read.
    [[nodiscard]] static ExportRecord of(const std::string& folder);
    void saveIn(const std::string& folder) const;

    /// Whether the file is there just as it was written. One that has been edited is the user's.
    [[nodiscard]] bool isOurs(const std::string& folder, const std::string& name) const;

    /// By file name.
    std::map<std::string, Entry> files;
};

} // namespace contactscope
