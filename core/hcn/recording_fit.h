#pragma once

#include "core/contacts/contact_network.h"
#include "core/hcn/fit_attributes.h"
#include "core/hcn/link_fit.h"
#include "core/hcn/time_fit.h"

namespace contactscope {

/// Who met on some days, and for how long.
struct Observed {
    LayeredGraph network;
    /// For each edge.
    std::vector<double> minutesADay;
};

/// The HCN that fits a mutual recording best. Its times are minutes a day.
struct RecordingFit {
    static constexpr std::size_t mostOwnChances = 60;

    /// The recording must have a step. Throws UsageError for too many clusters with a chance of
    /// their own.
    RecordingFit(const ContactNetwork& recording, bool perCluster, const Progress& progress = {});

    /// An ordinary configuration. Its clusters are sorted so that they nest.
    [[nodiscard]] HcnConfig config() const;
    /// The same with the clusters in the order of their values, for generateHcnAmong.
    [[nodiscard]] HcnConfig configOfPeople() const;

    FittedPeople fitted;
    bool hasOwnChances;
    Observed observed;
    LinkFit links;
    TimeFit times;
};

/// How much of the error of a model with no attributes the fit removes, on days that neither has
/// seen. It is negative if the fit does worse.
struct HeldOutGain {
    /// Fitted to as many, which alternate with them.
    std::size_t days = 0;
    /// Of the log loss on who meets.
    double links = 0;
    /// Of the squared error on the time of those who do.
    double times = 0;
};

/// Empty with fewer than two days.
[[nodiscard]] std::optional<HeldOutGain> heldOutGain(const ContactNetwork& recording,
                                                     const RecordingFit& fit,
                                                     const Progress& progress = {});

} // namespace contactscope
