#pragma once

#include "core/base/progress.h"
#include "core/base/statistics.h"

#include <string>
#include <string_view>
#include <vector>

namespace contactscope {

/// Writes a file whole or not at all: after a failure, a file that was there is untouched.
/// Throws InputError with the path and the cause.
void writeFile(const std::string& path, std::string_view bytes);

/// Throws UsageError if writing `output` would destroy one of the `inputs`.
void requireNotAnInput(const std::string& output, const std::vector<std::string>& inputs);

void makeFolder(const std::string& path);

/// A small file's bytes.
[[nodiscard]] std::string readFile(const std::string& path);

/// SHA-256 of a file, or of a folder's files one after another in name order.
[[nodiscard]] std::string checksumOf(const std::string& path, const Progress& progress = {});

/// In lower case, without the dot.
[[nodiscard]] std::string extensionOf(const std::string& path);

/// Differs once the file has been written again.
[[nodiscard]] std::string changeStampOf(const std::string& path);
/// Throws InputError if the file no longer has that stamp.
void requireUnchanged(const std::string& path, const std::string& stamp);

[[nodiscard]] std::string checksumOfBytes(std::string_view bytes);

} // namespace contactscope
