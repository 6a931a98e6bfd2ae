#pragma once

#include "core/base/ensemble.h"
#include "core/outbreak/draws.h"
#include "core/outbreak/group_mixing.h"
#include "core/outbreak/model.h"
#include "core/outbreak/spread_index.h"

namespace contactscope {

/// A model on a network, with all that its runs share. Any number of threads may use one.
struct Epidemic {
    /// The network must outlive it. For any contacts but the recorded ones, transmission must be
    /// below 1.
    Epidemic(const ContactNetwork& contacts, OutbreakModel itsModel, const Progress& progress = {});

    const ContactNetwork& network;
    OutbreakModel model;
    Duration firstContact;
    std::shared_ptr<const SpreadIndex> index;
    const Components& components;
    Jumps jumps;
    std::optional<GroupMixing> mixing;
    /// For each component, at how many cases a run changes from the walk by case to a sweep.
    std::vector<std::size_t> casesToSweep;
    /// Runs are made in fixed batches, since those of one sweep share a stream of
    /// draws.
    Batching batching;
    /// Whether a batch is made component by component, so that its sweeps are shared.
    bool sortsRuns = false;
    std::size_t sweptAtOnce;
};

} // namespace contactscope
