#pragma once

#include "core/library/catalogue.h"

#include <chrono>

/// The only code that touches the network, and only when it is called.
namespace contactscope {

/// Fetches a file into the user's data folder, from its own address or from the mirror that
/// CONTACTSCOPE_MIRROR names. It follows redirects, gives up after `patience` without data, and
/// keeps the file only if its checksum is right. It blocks, and needs a QCoreApplication.
void download(const CatalogueFile& file, const Progress& progress = {},
              std::chrono::milliseconds patience = std::chrono::seconds(30));

/// Fetches those of the entry's files that are missing from this computer, or have the wrong
/// checksum. A failure says how to get them by hand.
void downloadEntry(const CatalogueEntry& entry, const Progress& progress = {});

/// Copies a file that was fetched by hand into the user's data folder, if its checksum is in the
/// catalogue. Returns its entry.
const CatalogueEntry& adoptFile(const std::string& path);

} // namespace contactscope
