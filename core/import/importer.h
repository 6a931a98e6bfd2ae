#pragma once

#include "core/contacts/dataset.h"

namespace contactscope {

/// Reads a file, an archive or a folder as one dataset. Throws InputError, with the file, the line
/// and the cause; AmbiguousInput if an import option would settle it.
[[nodiscard]] Dataset importContacts(const std::string& path, const ParamValues& options,
                                     const Progress& progress = {});

/// The same for text in memory.
[[nodiscard]] Dataset importText(const std::string& name, const std::string& text,
                                 const ParamValues& options = {}, const Progress& progress = {});

/// Throws UsageError if writing there would destroy a file that the dataset was read from.
void requireNotAnInput(const std::string& output, const Origin& origin);

} // namespace contactscope
