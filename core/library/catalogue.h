#pragma once

#include "core/import/dataset.h"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace contactscope {

struct CatalogueFile {
    std::string name;
    std::string url;
    std::string sha256;
};

/// A public dataset. Its files are not shipped.
struct CatalogueEntry {
    std::string id;
    std::string title;
    std::string description;
    std::string licence;
    std::string citation;
    CatalogueFile contacts;
    std::optional<CatalogueFile> roster;
    /// Set if the roster is a table in the same archive as the contacts.
    std::string rosterTable;
    std::vector<std::string> rosterColumns;
    /// Import options for what its source states, such as its clock and zone.
    std::map<std::string, std::string> options;
    /// The values that the causal-paths paper prints, spelled as it does. Empty for other sets.
    std::map<std::string, std::string> published;
};

/// The catalogue id of the simulated sample, which is built into the program.
inline const std::string sampleId = "sample";

[[nodiscard]] const std::vector<CatalogueEntry>& catalogue();
[[nodiscard]] const CatalogueEntry* catalogueEntry(const std::string& id);

/// The entry whose file has this checksum, or null.
[[nodiscard]] const CatalogueEntry* catalogueEntryWithChecksum(const std::string& sha256);

/// Where downloads go.
[[nodiscard]] std::string userDataFolder();

/// The file's path in the folder named by CONTACTSCOPE_DATA, or else in the user's data folder.
[[nodiscard]] std::optional<std::string> locate(const CatalogueFile& file);

[[nodiscard]] std::string howToGet(const CatalogueEntry& entry);

/// Opens a path or, if there is no such path, a catalogue id. A catalogue file that is opened by
/// its path is recognised, and gets its title, citation, clock and roster too.
[[nodiscard]] DatasetPtr openDataset(const InputSpec& input, const Progress& progress = {},
                                     bool withChecksum = false);

} // namespace contactscope
