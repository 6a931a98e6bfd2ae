#pragma once

#include "core/contacts/contact_network.h"

#include <utility>
#include <variant>

namespace contactscope {

/// One of the gaps between consecutive timestamps: δ_min, δ_avg or δ_max.
enum class NamedGap { Least, Mean, Greatest };

template <>
inline constexpr auto enumNames<NamedGap> = spelled<NamedGap>(
    {{NamedGap::Least, "min"}, {NamedGap::Mean, "avg"}, {NamedGap::Greatest, "max"}});

/// δ left to the program: see TimeGaps::usualDelta.
struct UsualDelta {
    friend bool operator==(UsualDelta, UsualDelta) = default;
};

/// The longest wait between two contacts of a path, as a user chooses it.
using Delta = std::variant<Duration, NamedGap, UsualDelta>;
inline constexpr Delta noLimit = unlimited;

/// The only place where a δ becomes a length of time. `gaps` are those of the selected contacts.
[[nodiscard]] inline Duration resolve(const Delta& delta, const TimeGaps& gaps)
{
    if (const auto* const length = std::get_if<Duration>(&delta)) {
        return *length;
    }
    if (std::holds_alternative<UsualDelta>(delta)) {
        return gaps.usualDelta;
    }
    switch (std::get<NamedGap>(delta)) {
    case NamedGap::Least:
        return gaps.least;
    case NamedGap::Mean:
        return gaps.mean;
    case NamedGap::Greatest:
        return gaps.greatest;
    }
    std::unreachable();
}

} // namespace contactscope
