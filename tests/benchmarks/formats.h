#pragma once

#include <string>
#include <vector>

namespace contactscope::bench {

/// Every way in which a contact list can be stored, each taking another route through the importer.
[[nodiscard]] const std::vector<std::string>& formatNames();

/// Writes rows of "t,i,j", which have a header, in that format. Returns the path, or nothing if
/// the format cannot hold so many.
[[nodiscard]] std::string writeInFormat(const std::string& format, const std::string& rows,
                                        const std::string& folder);

} // namespace contactscope::bench
