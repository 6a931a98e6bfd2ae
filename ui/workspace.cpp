#include "ui/workspace.h"
#include "core/base/text.h"
#include "core/files/files.h"
#include "core/import/importer.h"

#include <algorithm>

namespace contactscope {

std::vector<DatasetPtr> Workspace::ticked() const
{
    std::vector<DatasetPtr> datasets;
    for (const Entry& entry : m_entries) {
        if (entry.ticked) {
            datasets.push_back(entry.dataset);
        }
    }
    return datasets;
}

NetworkPtr Workspace::leadingNetwork() const
{
    const auto first = std::ranges::find_if(m_entries, &Entry::ticked);
    return first == m_entries.end() ? nullptr : first->dataset->network(m_settings.direction);
}

void Workspace::add(const std::vector<DatasetPtr>& datasets)
{
    for (Entry& entry : m_entries) {
        entry.ticked = false;
    }
    for (const DatasetPtr& dataset : datasets) {
        const auto same = std::ranges::find_if(m_entries, [&](const Entry& entry) {
            const Origin& known = entry.dataset->origin;
            return known.path == dataset->origin.path && known.name == dataset->origin.name
                   && known.rows.tables == dataset->origin.rows.tables;
        });
        Entry& entry = same == m_entries.end() ? m_entries.emplace_back() : *same;
        entry = {freedOffThread(dataset), true};
    }
    forgetChoicesOfData();
    announceDatasets(true);
}

void Workspace::remove(std::size_t entry)
{
    m_entries.erase(m_entries.begin() + static_cast<std::ptrdiff_t>(entry));
    if (!m_entries.empty() && ticked().empty()) {
        tickOnly(m_entries.size() - 1);
    } else {
        announceDatasets(false);
    }
}

void Workspace::setTicked(std::size_t entry, bool ticked)
{
    m_entries.at(entry).ticked = ticked;
    announceDatasets(false);
}

void Workspace::tickOnly(std::size_t entry)
{
    const std::vector<DatasetPtr> before = ticked();
    for (std::size_t i = 0; i < m_entries.size(); ++i) {
        m_entries[i].ticked = i == entry;
    }
    if (!std::ranges::contains(before, m_entries[entry].dataset)) {
        forgetChoicesOfData();
    }
    // A direction that the user chose carries over between datasets of one kind.
    announceDatasets(before.empty()
                     || before.front()->naturalDirection
                            != m_entries[entry].dataset->naturalDirection);
}

void Workspace::change(const std::function<void(ViewSettings&)>& edit)
{
    const ViewSettings before = m_settings;
    edit(m_settings);
    if (m_settings != before) {
        Q_EMIT changed();
    }
}

void Workspace::setDelta(const std::string& delta)
{
    change([&](ViewSettings& settings) { settings.delta = delta; });
}

void Workspace::restore(std::vector<Entry> entries, ViewSettings settings)
{
    m_entries = std::move(entries);
    for (Entry& entry : m_entries) {
        entry.dataset = freedOffThread(entry.dataset);
    }
    m_settings = std::move(settings);
    m_earlierSelections.clear();
    announceDatasets(false);
}

void Workspace::announceDatasets(bool adoptDirection)
{
    if (const std::vector<DatasetPtr> datasets = ticked(); adoptDirection && !datasets.empty()) {
        m_settings.direction = datasets.front()->naturalDirection;
    }
    Q_EMIT datasetsChanged();
    Q_EMIT changed();
}

void Workspace::requireNotAnInput(const QString& path) const
{
    for (const Entry& entry : m_entries) {
        contactscope::requireNotAnInput(path.toStdString(), entry.dataset->origin);
    }
}

JobRunner::OnFailure Workspace::failureReporter()
{
    return [this](const std::exception_ptr& failure) { Q_EMIT problem(failureText(failure)); };
}

void Workspace::save(const QString& path, std::function<std::string(const Progress&)> contents)
{
    try {
        requireNotAnInput(path);
    } catch (const std::exception&) {
        failureReporter()(std::current_exception());
        return;
    }
    const auto idle = std::ranges::find_if_not(m_savers, &JobRunner::busy);
    (idle == m_savers.end() ? m_savers.emplace_back(m_jobs) : *idle)
        .start(
            [path, contents = std::move(contents)](const Progress& progress) {
                writeFile(path.toStdString(), contents(progress));
                return tr("Wrote %1").arg(path);
            },
            [this](const QString& text) { Q_EMIT done(text); }, failureReporter());
}

void Workspace::select(ParamValues selection)
{
    if (selection != m_settings.selection) {
        m_earlierSelections.push_back(std::exchange(m_settings.selection, std::move(selection)));
        Q_EMIT changed();
    }
}

void Workspace::undoSelection()
{
    if (canUndoSelection()) {
        m_settings.selection = m_earlierSelections.back();
        m_earlierSelections.pop_back();
        Q_EMIT changed();
    }
}

void Workspace::forgetChoicesOfData()
{
    if (!m_settings.selection.empty()) {
        m_earlierSelections.push_back(std::exchange(m_settings.selection, {}));
    }
    ParamValues network = m_settings.pageParams("network");
    std::erase_if(network,
                  [](const auto& entry) { return isOneOf(entry.first, "person other start end"); });
    m_settings.setPageParams("network", network);
}

} // namespace contactscope
