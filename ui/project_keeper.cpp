#include "ui/project_keeper.h"

#include "core/project/replay.h"
#include "ui/dataset_opener.h"
#include "ui/dialogs/file_prompts.h"
#include "ui/render/bundle.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/plain_text.h"

#include <QMessageBox>

namespace contactscope {

ProjectKeeper::ProjectKeeper(Workspace& workspace, Banner& banner)
    : m_workspace(workspace), m_banner(banner), m_loader(workspace.jobs()),
      m_exporter(workspace.jobs())
{
    connect(&workspace, &Workspace::changed, this, &ProjectKeeper::showTitle);
}

Project ProjectKeeper::current() const
{
    Project project{{}, m_workspace.settings(), m_page};
    for (const Workspace::Entry& entry : m_workspace.entries()) {
        project.inputs.push_back(projectInputOf(*entry.dataset, entry.ticked));
    }
    return project;
}

bool ProjectKeeper::hasUnsavedChanges() const
{
    if (!m_path.isEmpty()) {
        return m_workspace.settings() != m_saved.settings || current().inputs != m_saved.inputs;
    }
    // Just opening a file is nothing that could be lost.
    ViewSettings untouched;
    const std::vector<DatasetPtr> ticked = m_workspace.ticked();
    untouched.direction =
        ticked.empty() ? m_workspace.settings().direction : ticked.front()->naturalDirection;
    return m_workspace.settings() != untouched;
}

void ProjectKeeper::showTitle()
{
    m_banner.window()->setWindowTitle(m_path.isEmpty() ? QString{}
                                                       : QFileInfo(m_path).completeBaseName()
                                                             + (hasUnsavedChanges() ? " *" : ""));
}

void ProjectKeeper::confirmLeaving(const std::function<void()>& proceed)
{
    if (!hasUnsavedChanges()) {
        proceed();
        return;
    }
    auto* const box = new QMessageBox(
        QMessageBox::Question, tr("Unsaved changes"), tr("Save this workspace as a project first?"),
        QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, m_banner.window());
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->button(QMessageBox::Discard)->setObjectName("discard");
    box->button(QMessageBox::Cancel)->setObjectName("stay");
    connect(
        box, &QMessageBox::finished, this,
        [this, proceed](int answer) {
            if (answer == QMessageBox::Save) {
                save(false, proceed);
            } else if (answer == QMessageBox::Discard) {
                proceed();
            }
        },
        Qt::QueuedConnection);
    box->open();
}

void ProjectKeeper::save(bool asNew, const std::function<void()>& then)
{
    const auto writeTo = [this, then](const QString& path) {
        try {
            m_workspace.requireNotAnInput(path);
            saveProject(current(), path.toStdString());
        } catch (const std::exception&) {
            m_workspace.failureReporter()(std::current_exception());
            return;
        }
        m_saved = current();
        rememberFile(m_path = path);
        showTitle();
        Q_EMIT m_workspace.done(tr("Saved %1").arg(path));
        if (then) {
            then();
        }
    };
    if (asNew || m_path.isEmpty()) {
        askToSave(m_banner.window(), toQString("project." + projectExtension), writeTo);
    } else {
        writeTo(m_path);
    }
}

void ProjectKeeper::open(const QString& path)
{
    confirmLeaving([this, path] {
        m_loader.start([path](const Progress&) { return loadProject(path.toStdString()); },
                       [this, path](const Project& project) {
                           load(QFileInfo(path).absoluteFilePath(), project, project);
                       },
                       m_workspace.failureReporter());
    });
}

void ProjectKeeper::load(const QString& path, const Project& stored, const Project& wanted)
{
    m_loader.start([wanted](const Progress& progress) { return openInputs(wanted, progress); },
                   [=, this](const OpenedInputs& opened) {
                       std::vector<Workspace::Entry> entries;
                       entries.reserve(opened.datasets.size());
                       for (const DatasetPtr& dataset : opened.datasets) {
                           entries.push_back({dataset, wanted.inputs[entries.size()].ticked});
                       }
                       m_saved = stored;
                       rememberFile(m_path = path);
                       m_banner.clear();
                       m_workspace.restore({std::move(entries), wanted.settings});
                       showTitle();
                       Q_EMIT pageAsked(toQString(wanted.page));
                       if (!opened.changed.empty()) {
                           offerToLocate(toQString(opened.changed[0].second), path, stored, wanted,
                                         opened.changed[0].first);
                       }
                   },
                   [=, this](const std::exception_ptr& failure) {
                       try {
                           std::rethrow_exception(failure);
                       } catch (const MovedInput& moved) {
                           offerToLocate(moved.what(), path, stored, wanted, moved.input);
                       } catch (const std::exception&) {
                           m_workspace.failureReporter()(failure);
                       }
                   });
}

void ProjectKeeper::offerToLocate(const QString& text, const QString& path, const Project& stored,
                                  const Project& wanted, std::size_t input)
{
    m_banner.present(Banner::Kind::Error, text, tr("Locate…"), [=, this] {
        const auto retry = [=, this](const QString& found) {
            Project located = wanted;
            located.inputs[input].input.source = found.toStdString();
            load(path, stored, located);
        };
        if (wanted.inputs[input].input.source.ends_with('/')) {
            askForFolder(m_banner.window(), tr("Locate the input"), retry);
        } else {
            askToOpen(m_banner.window(), tr("Locate the input"), "*", retry);
        }
    });
}

void ProjectKeeper::exportEverything()
{
    askToSave(m_banner.window(), "contactscope-results", [this](const QString& folder) {
        m_exporter.start(
            [settings = m_workspace.settings(), datasets = m_workspace.ticked(), page = m_page,
             folder](const Progress& progress) {
                std::vector<std::string> notes;
                for (const DatasetPtr& dataset : datasets) {
                    notes.append_range(dataset->notes(settings.direction));
                }
                writeBundle(folder.toStdString(),
                            computeEverything(settings, datasets, page, progress.slice(0, 0.9)),
                            notes, settings.figure, progress.slice(0.9, 1));
                return tr("Wrote every figure and table, and report.html, to %1").arg(folder);
            },
            [this](const QString& text) { Q_EMIT m_workspace.done(text); },
            m_workspace.failureReporter());
    });
}

} // namespace contactscope
