#pragma once

#include "core/analyses/hcn/hcn_model.h"
#include "core/report/contact_list.h"

namespace contactscope {

struct SimulationText {
    std::string rows;
    /// Set if some contacts found no room.
    std::string warning;
};

[[nodiscard]] SimulationText simulationText(const HcnModel& model, const SimulationSettings& chosen,
                                            const ContactListStyle& style,
                                            const Progress& progress = {});

} // namespace contactscope
