#pragma once

#include "core/import/dataset.h"
#include "core/import/import_options.h"

namespace contactscope {

/// Reads a file, an archive or a folder as one dataset. Throws InputError, with the file, the line
/// and the cause; AmbiguousInput if an import option would settle it.
[[nodiscard]] Dataset importContacts(const std::string& path, const ImportOptions& options,
                                     const Progress& progress = {});

/// The same for text in memory.
[[nodiscard]] Dataset importText(const std::string& name, const std::string& text,
                                 const ImportOptions& options = {}, const Progress& progress = {});

} // namespace contactscope
