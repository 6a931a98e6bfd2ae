#include "core/project/migrations.h"

namespace contactscope {
namespace {

/// Version 1 counted every date in UTC, where they are now on the recording's own clock. An offset
/// keeps the instant, and a clock with no zone passes over it.
void pinToUtc(std::optional<Moment>& moment)
{
    if (auto* const date = moment ? std::get_if<WrittenTime>(&*moment) : nullptr) {
        *date = {date->wall - date->offset.value_or(Duration{0}), Duration{0}};
    }
}

} // namespace

void migrateFromVersion1(Project& project)
{
    ViewSettings& settings = project.settings;
    DataChoices choices = settings.exchangeDataChoices({});
    for (auto* moment : {&choices.selection.from, &choices.selection.until, &choices.trace.start,
                         &choices.trace.end}) {
        pinToUtc(*moment);
    }
    settings.exchangeDataChoices(choices);

    const Settings hcn = settings.of(pageNamed("hcn"));
    for (ProjectInput& each : project.inputs) {
        each.bareTimesAreUtc = true;
        // It named a simulation only by its file. The HCN page is likely to make that file again.
        if (each.input.source.contains("/simulations/simulated-")
            && hcn.as<HcnSettings>().source != HcnSource::Dataset) {
            each.simulation = Simulation{hcn.as<HcnSettings>(), hcn.as<SimulationSettings>()};
        }
    }
}

} // namespace contactscope
