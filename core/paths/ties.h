#pragma once

#include "core/contacts/contact_network.h"

namespace contactscope {

/// Which of a person's simultaneous arcs the `first` rule takes.
enum class Ties {
    /// One fixed draw for each person and timestamp, which does not depend on names.
    Drawn,
    /// The one to the person whose name sorts first, as in the paper's code.
    Name
};

template <>
inline constexpr auto enumNames<Ties> =
    spelled<Ties>({{Ties::Drawn, "drawn"}, {Ties::Name, "name"}});

/// Where an arc stands among those that leave its person in its snapshot.
enum class Standing : std::uint8_t {
    Other,
    Chosen,
    /// It is taken instead if the chosen one may not be.
    RunnerUp
};

/// For each arc. Cost: O(arcs).
[[nodiscard]] std::vector<Standing> breakTies(const ContactNetwork& network, Ties ties,
                                              bool withRunnersUp, const Progress& progress);

} // namespace contactscope
