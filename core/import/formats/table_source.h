#pragma once

#include "core/files/unpack.h"
#include "core/import/import_options.h"

#include <memory>

namespace contactscope {

struct Roster;

/// One table of an input, as delimited text.
struct TableSource {
    std::string name;
    ByteStream bytes;
    /// Whether the text is CSV that was made from a sheet or a graph file.
    bool converted = false;
    /// What such a file says beside its contacts.
    bool oneWay = false;
    std::shared_ptr<const Roster> people{};
    std::optional<TimeUnit> timeUnit{};
    /// A sheet that its workbook hides. It is read only if it is asked for by name.
    bool hidden = false;
    /// Set if the bytes are no table at all, but a known kind of file: the words that say so.
    std::optional<std::string> foreign{};

    /// The user's options, less those that do not apply to converted text.
    [[nodiscard]] ImportOptions options(ImportOptions chosen) const;
};

using TableVisitor = std::function<void(const TableSource&)>;

/// Visits every table in a file, an archive or a folder. See forEachMember for `checksum`.
void forEachTable(const std::string& path, const Progress& progress, const TableVisitor& visit,
                  std::string* checksum = nullptr);
void forEachTableIn(const std::string& name, ByteStream bytes, const Progress& progress,
                    const TableVisitor& visit);

/// Whether the `table` import option is unset or asks for this table.
[[nodiscard]] bool matchesTableOption(const std::string& name, const ImportOptions& options);

/// Whether the name is that of a file that comes with data, such as a README or a roster.
[[nodiscard]] bool isNamedAsDocument(const std::string& name);

} // namespace contactscope
