#pragma once

#include <string>
#include <vector>

namespace contactscope::test {

using Members = std::vector<std::pair<std::string, std::string>>;

/// `format` is "raw", "ustar" or "zip"; `filter` is "gzip", "bzip2", "xz" or empty.
[[nodiscard]] std::string packed(const Members& members, const std::string& format,
                                 const std::string& filter = {});

/// An xlsx file whose one sheet has these <row> elements. Style 1 is a time of day, and the shared
/// strings are time, i, j and 007.
[[nodiscard]] std::string workbookWith(const std::string& rows);

} // namespace contactscope::test
