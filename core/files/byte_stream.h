#pragma once

#include "core/base/progress.h"

#include <functional>
#include <span>
#include <string>

namespace contactscope {

/// Fills the buffer and returns the number of bytes, which is less than its size only at the end.
using ByteStream = std::function<std::size_t(std::span<char>)>;

/// Gets a member's name and its bytes. It need not read them all.
using MemberVisitor = std::function<void(const std::string& name, const ByteStream& bytes)>;

inline constexpr std::size_t streamBlockBytes = 1U << 16U;

[[nodiscard]] ByteStream streamOf(std::string bytes);

/// For bytes that come from memory, where no file's progress would notice a cancellation.
[[nodiscard]] ByteStream cancellable(ByteStream stream, const Progress& progress);

/// Up to `count` first bytes. `stream` still gives them afterwards.
[[nodiscard]] std::string peek(ByteStream& stream, std::size_t count);

/// Both throw InputError past limits::wholeFileBytes.
[[nodiscard]] ByteStream withinWholeFileLimit(std::string name, ByteStream stream);
[[nodiscard]] std::string readAll(const std::string& name, const ByteStream& stream);

} // namespace contactscope
