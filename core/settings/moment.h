#pragma once

#include "core/settings/value_text.h"

#include <variant>

namespace contactscope {

/// A point in a recording: a time since the first contact, or a date. Text that is neither is kept
/// until it meets a dataset, since only then can the error say whether a date would do.
using Moment = std::variant<Duration, DateTime, std::string>;

template <>
struct ValueText<Moment> : TextDefaults {
    static std::optional<Moment> parse(std::string_view text);
    static std::string print(const Moment& value);
};

/// The moment as a time since the first contact. Throws UsageError, naming the setting, if it
/// means nothing in this network.
[[nodiscard]] Duration timeOf(const Moment& moment, const ContactNetwork& network,
                              std::string_view setting);

/// The way back: a date if the network has a clock.
[[nodiscard]] Moment momentAt(Duration time, const ContactNetwork& network);

} // namespace contactscope
