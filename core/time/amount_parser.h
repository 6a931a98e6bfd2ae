#pragma once

#include "core/time/time_parser.h"

namespace contactscope {

/// A number of the format's units, with its decimal mark and any marks between the thousands.
[[nodiscard]] std::optional<Duration> parseAmount(std::string_view text, const TimeFormat& format,
                                                  TimeEvidence& evidence);

} // namespace contactscope
