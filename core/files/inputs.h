#pragma once

#include <filesystem>
#include <map>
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
    /// Throws UsageError only if the output is an input. For a file that is never read as data.
    void requireNotOverwritten(const std::string& output) const;

    /// Calls requireApart(), and then writes the file whole or not at all. A table in an input's
    /// own folder is recorded there, so that it does not become data if that folder is opened.
    void write(const std::string& output, std::string_view bytes) const;
    /// The same for a caller that keeps the record itself.
    void writeUnrecorded(const std::string& output, std::string_view bytes) const;

private:
    using FileId = std::pair<dev_t, ino_t>;

    void add(const std::string& path);
    [[nodiscard]] std::filesystem::perms accessFor(const std::string& output) const;

    std::set<FileId> m_files;
    std::set<FileId> m_folders;
    /// The folders that hold the inputs.
    std::set<std::filesystem::path> m_homes;
    /// The inputs, and the folders above them, that keep some users out. Each has the one group
    /// that it lets in, or `noGroup`.
    std::map<std::filesystem::path, gid_t> m_barriers;
};

/// Throws UsageError if two of them are one file.
void requireDistinctOutputs(const std::vector<std::string>& outputs);

/// Throws UsageError unless the name has no extension or one of the blank-separated `extensions`.
/// `what` is such as "Contacts".
void requireExtension(const std::string& output, std::string_view extensions,
                      std::string_view what);

} // namespace contactscope
