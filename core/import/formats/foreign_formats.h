#pragma once

#include <optional>
#include <string>

namespace contactscope {

/// If these first bytes are of a kind of file that is not read: what it is, and how to convert it.
[[nodiscard]] std::optional<std::string> describeForeignFormat(std::string_view start);

} // namespace contactscope
