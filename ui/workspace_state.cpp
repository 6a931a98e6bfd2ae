#include "ui/workspace_state.h"

#include "core/analyses/network_analysis.h"

namespace contactscope {
namespace {

/// Times and names mean nothing in another dataset.
void forgetChoicesOfData(ViewSettings& settings)
{
    settings.selection = {};
    settings.edit<NetworkSettings>(pageNamed("network"), [](NetworkSettings& network) {
        network.person.clear();
        network.other.clear();
        network.start.reset();
        network.end.reset();
    });
}

} // namespace

std::vector<DatasetPtr> WorkspaceState::ticked() const
{
    return entries | std::views::filter(&Entry::ticked) | std::views::transform(&Entry::dataset)
           | std::ranges::to<std::vector>();
}

void WorkspaceState::add(const std::vector<DatasetPtr>& datasets)
{
    for (Entry& entry : entries) {
        entry.ticked = false;
    }
    for (const DatasetPtr& dataset : datasets) {
        const auto same = std::ranges::find_if(entries, [&](const Entry& entry) {
            const Origin& known = entry.dataset->origin;
            return known.path == dataset->origin.path && known.name == dataset->origin.name
                   && known.rows.tables == dataset->origin.rows.tables;
        });
        (same == entries.end() ? entries.emplace_back() : *same) = {dataset, true};
    }
    forgetChoicesOfData(settings);
    settings.direction = ticked().at(0)->naturalDirection;
}

void WorkspaceState::remove(std::size_t entry)
{
    entries.erase(entries.begin() + static_cast<std::ptrdiff_t>(entry));
    if (!entries.empty() && ticked().empty()) {
        tickOnly(entries.size() - 1);
    }
}

void WorkspaceState::tickOnly(std::size_t entry)
{
    const std::vector<DatasetPtr> before = ticked();
    const DatasetPtr& chosen = entries.at(entry).dataset;
    for (Entry& each : entries) {
        each.ticked = each.dataset == chosen;
    }
    if (!std::ranges::contains(before, chosen)) {
        forgetChoicesOfData(settings);
    }
    // A direction that the user chose carries over between datasets of one kind.
    if (before.empty() || before.front()->naturalDirection != chosen->naturalDirection) {
        settings.direction = chosen->naturalDirection;
    }
}

} // namespace contactscope
