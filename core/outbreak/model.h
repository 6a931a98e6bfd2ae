#pragma once

#include "core/base/enum_names.h"
#include "core/contacts/people.h"
#include "core/time/duration.h"

namespace contactscope {

struct Disease {
    /// The chance that one contact infects.
    double transmission = 0;
    /// Means. `unlimited` is infectious forever.
    Duration latent{0};
    Duration infectious = unlimited;
    /// Of the gamma distribution of both times. Infinite for fixed times.
    double shape = 1;

    friend bool operator==(const Disease&, const Disease&) = default;
};

/// How much of the recording the simulation keeps.
enum class ContactModel { Recorded, Static, Matrix, Homogeneous };

template <>
inline constexpr auto enumNames<ContactModel> =
    spelled<ContactModel>({{ContactModel::Recorded, "recorded"},
                           {ContactModel::Static, "static"},
                           {ContactModel::Matrix, "matrix"},
                           {ContactModel::Homogeneous, "homogeneous"}});

/// The default does nothing.
struct Interventions {
    /// For each person, or empty.
    std::vector<bool> vaccinated{};
    /// Given to others, who are drawn anew in each run.
    std::size_t randomDoses = 0;
    double efficacy = 1;
    /// The share of contacts between groups that is removed.
    double cohorting = 0;
    /// The share of cases that isolate, and how long after they turn infectious.
    double isolating = 0;
    Duration isolationDelay{0};
    /// After this many isolated cases while it is open, a group closes. Zero for never.
    std::size_t closeAfter = 0;
    Duration closeFor{0};
    std::optional<Duration> screenEvery{};
    double sensitivity = 1;

    friend bool operator==(const Interventions&, const Interventions&) = default;
};

/// How the contacts are gone through. All ways give the same distribution.
enum class Walk {
    /// By case while those are few, then in a sweep, and by susceptible once those are few.
    Fastest,
    ByCase,
    /// With other runs, through every contact.
    Sweep,
    /// For mutual contacts only. One-way contacts are swept instead.
    BySusceptible
};

struct OutbreakModel {
    Disease disease{};
    ContactModel contacts = ContactModel::Recorded;
    /// The time after which the contacts start again, if they do. It is at least the recording's
    /// length.
    std::optional<Duration> period{};
    /// How long after the first infection a run is cut.
    Duration horizon = 365 * oneDay;
    /// Those among whom the index case is drawn. Empty for everybody.
    std::vector<PersonId> indexCases{};
    /// Whether the possible index cases take turns, instead of being drawn.
    bool everybodyInTurn = false;
    /// When the index case is infected. If empty, a time is drawn for each run.
    std::optional<Duration> start{};
    /// For each person, their group. Empty if all are in one.
    std::vector<std::uint32_t> groupOf{};
    Interventions interventions{};
    std::uint64_t seed = 1;
    /// Whether nobody but the index case infects, as for R0.
    bool indexAlone = false;
    /// Whether it is held against another scenario run by run. Then no draw depends on another run,
    /// which slows a sweep.
    bool isPaired = false;
    Walk walk = Walk::Fastest;

    /// How far the repetition that holds this time lies from the recording.
    [[nodiscard]] Duration shiftAt(Duration time, Duration firstContact) const
    {
        if (!period) {
            return Duration{0};
        }
        const Duration into = (time - firstContact) % *period;
        return time - firstContact - into - (into < Duration{0} ? *period : Duration{0});
    }

    friend bool operator==(const OutbreakModel&, const OutbreakModel&) = default;
};

} // namespace contactscope
