#pragma once

#include "core/files/byte_stream.h"
#include <filesystem>
#include <string>

namespace contactscope {

/// Writes a file whole or not at all: after a failure, a file that was there is untouched. A stream
/// is written to, not replaced. Throws InputError with the path and the cause. Results are written
/// through Inputs, which calls this.
void writeFile(const std::string& path, std::string_view bytes,
               std::filesystem::perms atMost = std::filesystem::perms::all);

/// Whether it is a pipe, a device, or a name for a file that is already open, such as /dev/stdout.
[[nodiscard]] bool isStream(const std::string& path);

void makeFolder(const std::string& path);

[[nodiscard]] ByteStream streamOfFile(const std::string& path, const Progress& progress = {});
/// A small file's bytes.
[[nodiscard]] std::string readFile(const std::string& path);

/// In lower case, without the dot.
[[nodiscard]] std::string extensionOf(const std::string& path);

/// A path as a report may show it: unchanged if it is relative, and otherwise only its last part.
[[nodiscard]] std::string withoutFolder(const std::string& path);

/// Differs once the file has been written again.
[[nodiscard]] std::string changeStampOf(const std::string& path);
/// Throws InputError if the file no longer has that stamp.
void requireUnchanged(const std::string& path, const std::string& stamp);

} // namespace contactscope
