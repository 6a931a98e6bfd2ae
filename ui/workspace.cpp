#include "ui/workspace.h"

#include "core/contacts/workload.h"
#include "core/files/inputs.h"

namespace contactscope {

class Workspace::Step : public QUndoCommand {
public:
    Step(Workspace& workspace, const QString& what, WorkspaceState after)
        : QUndoCommand(what), m_workspace(workspace), m_before(workspace.m_state),
          m_after(std::move(after)), m_drag(workspace.m_drag)
    {
    }

    void undo() override { m_workspace.adopt(m_before); }
    void redo() override { m_workspace.adopt(m_after); }
    [[nodiscard]] int id() const override { return 0; }

    bool mergeWith(const QUndoCommand* command) override
    {
        const auto& next = dynamic_cast<const Step&>(*command);
        if (next.text() != text()
            || (text() != tr("the zoom") && (!m_drag || next.m_drag != m_drag))) {
            return false;
        }
        m_after = next.m_after;
        setObsolete(m_after == m_before);
        return true;
    }

private:
    Workspace& m_workspace;
    WorkspaceState m_before;
    WorkspaceState m_after;
    std::optional<std::size_t> m_drag;
};

Workspace::Workspace()
{
    m_history.setUndoLimit(200);
}

NetworkPtr Workspace::leadingNetwork() const
{
    const auto first = std::ranges::find_if(entries(), &Entry::ticked);
    return first == entries().end() ? nullptr : first->dataset->network(settings().direction);
}

void Workspace::change(const QString& what, const std::function<void(WorkspaceState&)>& edit)
{
    WorkspaceState after = m_state;
    edit(after);
    const auto mayBeKept = [&](const Entry& entry) {
        return !passesTakeTurns(*entry.dataset->mutual)
               || std::ranges::any_of(after.entries, [&](const Entry& other) {
                      return other.dataset->mutual == entry.dataset->mutual;
                  });
    };
    if (!std::ranges::all_of(entries(), mayBeKept)) {
        m_history.clear();
        adopt(std::move(after));
    } else if (after != m_state) {
        m_history.push(new Step(*this, what, std::move(after)));
    }
}

void Workspace::adopt(WorkspaceState state)
{
    const bool sameDatasets = state.entries == entries();
    m_state = std::move(state);
    m_deltas.follow(leadingNetwork(), settings().selection);
    if (const NetworkPtr network = leadingNetwork();
        !network || !network->people().find(m_markedPerson)) {
        markPerson({});
    }
    if (!sameDatasets) {
        Q_EMIT datasetsChanged();
    }
    Q_EMIT changed();
}

void Workspace::add(const std::vector<DatasetPtr>& datasets, std::optional<Direction> direction)
{
    change(tr("opening a dataset"), [&](WorkspaceState& state) {
        state.add(datasets | std::views::transform(freedOffThread<Dataset>)
                  | std::ranges::to<std::vector>());
        state.settings.direction = direction.value_or(state.settings.direction);
    });
}

void Workspace::remove(std::size_t entry)
{
    change(tr("closing a dataset"), [&](WorkspaceState& state) { state.remove(entry); });
}

void Workspace::setTicked(std::size_t entry, bool ticked)
{
    change(tr("the choice of datasets"),
           [&](WorkspaceState& state) { state.setTicked(entry, ticked); });
}

void Workspace::tickOnly(std::size_t entry)
{
    change(tr("the choice of datasets"), [&](WorkspaceState& state) { state.tickOnly(entry); });
}

void Workspace::setDelta(const Delta& delta)
{
    change(tr("the change of δ"), [&](WorkspaceState& state) { state.settings.delta = delta; });
}

void Workspace::select(const SelectionSettings& selection)
{
    change(tr("the selection"),
           [&](WorkspaceState& state) { state.settings.selection = selection; });
}

void Workspace::setPageSettings(const PageSpec& page, const Settings& values)
{
    change(tr("the change to %1").arg(QString::fromStdString(page.title)),
           [&](WorkspaceState& state) { state.settings.set(page, values); });
}

void Workspace::setFigureOptions(const FigureOptions& options)
{
    change(tr("the change of figure size"),
           [&](WorkspaceState& state) { state.settings.figure = options; });
}

void Workspace::editChart(const std::string& page, const std::string& figureKey,
                          const FigureEdits& edits, bool isZoom)
{
    change(isZoom ? tr("the zoom") : tr("the edit of a chart"),
           [&](WorkspaceState& state) { state.settings.setEdits(page, figureKey, edits); });
}

void Workspace::markPerson(const std::string& label)
{
    if (std::exchange(m_markedPerson, label) != label) {
        Q_EMIT personMarked();
    }
}

void Workspace::restore(WorkspaceState state)
{
    for (Entry& entry : state.entries) {
        entry.dataset = freedOffThread(entry.dataset);
    }
    change(tr("opening a project"), [&](WorkspaceState& current) { current = std::move(state); });
    m_history.clear();
}

std::vector<std::string> Workspace::inputPaths() const
{
    std::vector<std::string> paths = m_state.inputPaths();
    paths.push_back(m_projectPath.toStdString());
    return paths;
}

JobRunner::OnFailure Workspace::failureReporter()
{
    return [this](const std::exception_ptr& failure) { Q_EMIT problem(failureText(failure)); };
}

void Workspace::write(std::function<QString(const Progress&)> work,
                      const std::function<void()>& onDone, JobRunner::OnFailure onFailure)
{
    const auto idle = std::ranges::find_if_not(m_writers, &JobRunner::busy);
    JobRunner& writer = idle == m_writers.end() ? m_writers.emplace_back(m_jobs) : *idle;
    writer.markAsWriter();
    writer.start(
        std::move(work),
        [this, onDone](const QString& text) {
            Q_EMIT done(text);
            if (onDone) {
                onDone();
            }
        },
        onFailure ? std::move(onFailure) : failureReporter());
}

void Workspace::save(const QString& path, std::function<std::string(const Progress&)> contents,
                     const std::function<void()>& onDone, JobRunner::OnFailure onFailure)
{
    write(
        [path, paths = inputPaths(), contents = std::move(contents)](const Progress& progress) {
            const Inputs inputs(paths);
            inputs.requireApart(path.toStdString());
            const std::string bytes = contents(progress);
            progress.checkpoint();
            inputs.write(path.toStdString(), bytes);
            return tr("Wrote %1").arg(path);
        },
        onDone, std::move(onFailure));
}

} // namespace contactscope
