#pragma once

#include "core/base/progress.h"

#include <cstddef>
#include <functional>
#include <span>
#include <string>

namespace contactscope {

/// Fills the buffer and returns the number of bytes, which is less than its size only at the end.
using ByteStream = std::function<std::size_t(std::span<char>)>;

/// Gets a member's name and its bytes. It need not read them all.
using MemberVisitor = std::function<void(const std::string& name, const ByteStream& bytes)>;

/// Visits every plain file in a file, an archive or a folder, however they are nested in gzip,
/// bzip2, xz, zip and tar. Everything is streamed; nothing is written to disk. A damaged archive,
/// or a file that changes meanwhile, is an InputError.
void forEachMember(const std::string& path, const Progress& progress, const MemberVisitor& visit);

/// The same for a zip archive that is already in memory.
void forEachMemberOf(const std::string& name, const std::string& archive,
                     const MemberVisitor& visit);

[[nodiscard]] ByteStream streamOf(std::string bytes);

/// Up to `count` first bytes. `stream` still gives them afterwards.
[[nodiscard]] std::string peek(ByteStream& stream, std::size_t count);

/// Throws InputError past limits::wholeFileBytes.
[[nodiscard]] std::string readAll(const std::string& name, const ByteStream& stream);

/// The path if it is a file; otherwise the files below it, sorted, without hidden ones.
[[nodiscard]] std::vector<std::string> filesAt(const std::string& path);

} // namespace contactscope
