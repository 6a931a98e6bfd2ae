#include "core/project/project.h"

namespace contactscope {

const Fields<ViewSettings>& ViewSettings::fields()
{
    static const Fields<ViewSettings> table(
        field("direction", &ViewSettings::direction, "Contacts",
              "Whether a contact works both ways, or only as listed"),
        deltaField(&ViewSettings::delta));
    return table;
}

Settings ViewSettings::of(const PageSpec& page) const
{
    const auto found = pages.find(page.id);
    return found == pages.end() ? page.defaults() : found->second;
}

void ViewSettings::set(const PageSpec& page, const Settings& values)
{
    const Settings before = of(page);
    Settings after = before;
    after.take(values);
    if (after == before) {
        return;
    }
    if (after == page.defaults()) {
        pages.erase(page.id);
    } else {
        pages[page.id] = std::move(after);
    }
}

DataChoices ViewSettings::exchangeDataChoices(DataChoices choices)
{
    std::swap(selection, choices.selection);
    edit<NetworkSettings>(pageNamed("network"), [&](NetworkSettings& own) {
        std::swap(own.person, choices.trace.person);
        std::swap(own.other, choices.trace.other);
        std::swap(own.start, choices.trace.start);
        std::swap(own.end, choices.trace.end);
    });
    return choices;
}

Request ViewSettings::requestFor(const PageSpec& page, const Panel& panel,
                                 const std::vector<DatasetPtr>& datasets) const
{
    Settings values = of(page);
    values.setDelta(delta);
    if (panel.adjust) {
        panel.adjust(values);
    }
    return panel.analysis->narrowed({datasets, direction, std::move(values), selection});
}

} // namespace contactscope
