#pragma once

#include "core/settings/value_text.h"

#include <variant>

namespace contactscope {

/// A bare number that is large enough to be a Unix time.
struct UnixTime {
    /// As typed. It may count seconds, milliseconds or less.
    std::string number;

    friend bool operator==(const UnixTime&, const UnixTime&) = default;
};

/// A point in a recording: a time since the first contact, a date on its clock, or a Unix time.
/// Other text is kept until it meets a dataset, since only then can the error say whether a date
/// would do.
using Moment = std::variant<Duration, WrittenTime, UnixTime, std::string>;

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
