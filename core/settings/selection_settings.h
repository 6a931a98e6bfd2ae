#pragma once

#include "core/contacts/selection.h"
#include "core/settings/params.h"

namespace contactscope {

[[nodiscard]] const ParamSpecs& selectionParams();

/// Throws InputError for an unknown person or class, with near matches.
[[nodiscard]] Selection selectionFrom(const ParamValues& values, const ContactNetwork& network);

/// "from 2 h until 6 h, only NUR". Empty if nothing is selected.
[[nodiscard]] std::string describeSelection(const ParamValues& values);

[[nodiscard]] PersonId personNamed(const std::string& label, const People& people);

/// A time since the first contact ("31h") or, if the file has dates, a UTC date and time.
[[nodiscard]] std::optional<Duration> momentFrom(const ParamSpec& spec, const ParamValues& values,
                                                 const ContactNetwork& network);
/// As momentFrom reads it back.
[[nodiscard]] std::string spellMoment(Duration time, const ContactNetwork& network);

/// Commas part the items, and quotes protect a comma, as in CSV.
[[nodiscard]] std::vector<std::string> itemsOf(const std::string& list);

} // namespace contactscope
