#pragma once

#include <set>
#include <string>
#include <sys/types.h>
#include <vector>

namespace contactscope {

/// The files and folders that results are made from. Every result is written through this, so that
/// it harms none of them and is no easier for others to read.
class Inputs {
public:
    Inputs() = default;
    /// Paths that are empty or do not exist are passed over.
    explicit Inputs(const std::vector<std::string>& paths);

    [[nodiscard]] bool holds(const std::string& path) const;
    /// Throws UsageError if the output is an input, or would be read as part of one next time.
    void requireApart(const std::string& output) const;
    /// Only the first of those, for a file that is never read as data.
    void requireNotOverwritten(const std::string& output) const;

    /// Checks that, and then writes the file whole or not at all.
    void write(const std::string& output, std::string_view bytes) const;

private:
    using FileId = std::pair<dev_t, ino_t>;

    void add(const std::string& path);

    std::set<FileId> m_files;
    std::set<FileId> m_folders;
    bool m_everyoneReads = true;
    /// The group of each input that only its group may read, or `noGroup` if not even that may.
    std::set<gid_t> m_readingGroups;
};

/// Throws UsageError if two of them are one file.
void requireDistinctOutputs(const std::vector<std::string>& outputs);

/// Throws UsageError unless the name has no extension or one of the blank-separated `extensions`.
/// `what` is such as "Contacts".
void requireExtension(const std::string& output, std::string_view extensions,
                      std::string_view what);

} // namespace contactscope
