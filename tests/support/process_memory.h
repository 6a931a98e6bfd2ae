#pragma once

#include "core/files/files.h"

namespace contactscope::test {

/// A line of one of the kernel's lists, such as VmRSS in /proc/self/status.
[[nodiscard]] inline std::size_t kernelBytes(const std::string& file, const std::string& key)
{
    const std::string text = readFile(file);
    return 1024 * std::stoull(text.substr(text.find(key + ":") + key.size() + 1));
}

} // namespace contactscope::test
