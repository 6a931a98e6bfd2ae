#pragma once

#include "core/base/progress.h"
#include "core/files/byte_stream.h"

#include <cstddef>
#include <functional>
#include <string>

namespace contactscope {

/// Visits every plain file in a file, an archive or a folder, however they are nested in gzip,
/// bzip2, xz, zip and tar. Everything is streamed; nothing is written to disk. A damaged archive,
/// or a file that changes meanwhile, is an InputError. If `checksum` is given, it gets that of
/// the bytes that were read.
void forEachMember(const std::string& path, const Progress& progress, const MemberVisitor& visit,
                   std::string* checksum = nullptr);

/// The same for a zip archive that is already in memory.
void forEachMemberOf(const std::string& name, const std::string& archive,
                     const MemberVisitor& visit);

/// Whether the name has this lower-case ending, not counting a last .gz, .bz2 or .xz.
[[nodiscard]] bool isNamedWith(const std::string& name, std::string_view ending);

[[nodiscard]] bool isNamedAsWorkbook(const std::string& name);

/// The path if it is a file; otherwise the files below it, sorted, without hidden ones and without
/// our own projects and exported results. `passedOver` gets the exported results.
[[nodiscard]] std::vector<std::string> filesAt(const std::string& path,
                                               std::vector<std::string>* passedOver = nullptr);

} // namespace contactscope
