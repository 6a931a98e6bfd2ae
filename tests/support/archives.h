#pragma once

#include <string>
#include <vector>

namespace contactscope::test {

using Members = std::vector<std::pair<std::string, std::string>>;

/// `format` is "raw", "ustar" or "zip"; `filter` is "gzip", "bzip2", "xz" or empty.
[[nodiscard]] std::string packed(const Members& members, const std::string& format,
                                 const std::string& filter = {});

} // namespace contactscope::test
