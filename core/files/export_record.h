#pragma once

#include <map>
#include <string>

namespace contactscope {

inline constexpr const char* exportRecordName = ".contactscope-export";

/// Which files in a folder we have exported. Only those may be replaced or deleted by a later
/// export, and they are not read as part of the folder.
struct ExportRecord {
    struct Entry {
        /// Empty while the file is being written.
        std::string sha256;
        /// "file" for one that was exported on its own, beside its input.
        std::string analysis;
        /// Tells one set of datasets from another. Empty for a result that has none.
        std::string data;
    };

    /// Empty if the folder has none, or one that cannot be read.
    [[nodiscard]] static ExportRecord of(const std::string& folder);
    [[nodiscard]] static ExportRecord fromText(const std::string& text);
    void saveIn(const std::string& folder) const;

    /// Whether the file is there just as it was written. One that has been edited is the user's.
    [[nodiscard]] bool isOurs(const std::string& folder, const std::string& name) const;

    /// By file name.
    std::map<std::string, Entry> files;
};

} // namespace contactscope
