#include "core/analyses/hcn/hcn_simulation.h"

#include "core/base/input_error.h"
#include "core/base/text.h"
#include "core/hcn/contact_simulation.h"
#include "core/report/contact_list.h"

namespace contactscope {

const ParamSpecs& simulationParams()
{
    static const ParamSpecs specs{
        {.key = "days",
         .label = "Days",
         .help = "How many days of contacts to simulate",
         .kind = ParamKind::Integer,
         .initial = "3",
         .least = 1,
         .most = 3650},
        {.key = "hours",
         .label = "Hours a day",
         .help = "The length of each day's active time",
         .kind = ParamKind::Real,
         .initial = "8",
         .least = 0.01,
         .most = 24},
        {.key = "slots-per-unit",
         .label = "Slots per unit",
         .help = "Slots of 20 s a day for each unit of weight. At 3, a weight is minutes a day",
         .kind = ParamKind::Real,
         .initial = "3",
         .least = 1e-9,
         .most = 1e6},
        {.key = "overlap",
         .label = "Conversations may overlap",
         .help = "Let a person be in several conversations at once",
         .kind = ParamKind::Flag,
         .initial = "false"}};
    return specs;
}

SimulationText simulationText(const HcnModel& model, const ParamValues& values, bool withAttributes,
                              const Progress& progress)
{
    const ParamSpecs& specs = simulationParams();
    const ContactSimulation settings{
        .days = static_cast<std::uint32_t>(*specs[0].integer(values)),
        .slotsPerUnit = *specs[2].real(values),
        .slotsPerDay = static_cast<std::uint32_t>(fromSeconds(3600 * *specs[1].real(values))
                                                  / ContactSimulation::slot),
        .exclusive = !specs[3].flag(values),
        .seed = model.config.seed};
    const SimulatedContacts simulated = simulateContacts(
        model.network().graph, model.weights.agreed, settings, progress.slice(0, 0.8));
    if (simulated.contacts.size() == 0) {
        throw InputError("The weights are too small to give a single contact. Raise the slots per "
                         "unit, or the days.");
    }
    return {contactListText(simulated.contacts, model.network().people, {withAttributes},
                            progress.slice(0.8, 1)),
            simulated.unplaced == 0
                ? ""
                : counted(simulated.unplaced, "contact")
                      + " found no room in the day, and are missing from the simulation."};
}

} // namespace contactscope
