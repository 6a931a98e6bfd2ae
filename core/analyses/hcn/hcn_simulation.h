#pragma once

#include "core/analyses/hcn/hcn_model.h"

namespace contactscope {

[[nodiscard]] const ParamSpecs& simulationParams();

struct SimulationText {
    std::string rows;
    /// Set if some contacts found no room.
    std::string warning;
};

[[nodiscard]] SimulationText simulationText(const HcnModel& model, const ParamValues& values,
                                            bool withAttributes, const Progress& progress = {});

} // namespace contactscope
