#pragma once

#include "core/contacts/contact_network.h"
#include "core/hcn/recording_fit.h"

namespace contactscope {

/// A fitted model, on the recording's own people.
struct PeopledModel {
    People people;
    HcnConfig config;

    /// If the fit has no budget, the model gets the least one that is enough for everybody.
    [[nodiscard]] static PeopledModel of(const RecordingFit& fit, std::uint64_t seed);

    void scaleBudget(double factor);
    /// Deals each cluster's people at random into this many.
    void split(std::size_t layer, std::uint32_t parts);
    void remove(std::size_t layer);
};

/// Draws a network from the model. Each edge then gets copies of random encounters of the
/// recording, at their own times: as many as give its minutes on average, and at least one. So the
/// twin has the recording's rhythm and its encounters' lengths. Null if it has no edge.
[[nodiscard]] NetworkPtr simulateTwin(const ContactNetwork& recording, const PeopledModel& model,
                                      std::uint64_t replicate = 0, const Progress& progress = {});

} // namespace contactscope
