#pragma once

#include "core/analyses/hcn/hcn_model.h"

namespace contactscope {

struct SimulationText {
    std::string rows;
    /// Set if some contacts found no room.
    std::string warning;
};

[[nodiscard]] SimulationText simulationText(const HcnModel& model, const SimulationSettings& chosen,
                                            bool withAttributes, const Progress& progress = {});

} // namespace contactscope
