#include "ui/project_keeper.h"

#include "core/project/replay.h"
#include "ui/dataset_opener.h"
#include "ui/dialogs/file_prompts.h"
#include "ui/render/bundle.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/plain_text.h"

#include "core/files/checksum.h"
#include "core/files/inputs.h"
#include <QMessageBox>
#include <QPushButton>

namespace contactscope {

ProjectKeeper::ProjectKeeper(Workspace& workspace, Banner& banner)
    : m_workspace(workspace), m_banner(banner), m_loader(workspace.jobs())
{
    connect(&workspace, &Workspace::changed, this, &ProjectKeeper::showTitle);
}

Project ProjectKeeper::current() const
{
    return m_workspace.state().asProject(m_page);
}

bool ProjectKeeper::hasUnsavedChanges() const
{
    if (!m_workspace.projectPath().isEmpty()) {
        return !m_saved || m_workspace.settings() != m_saved->settings
               || current().inputs != m_saved->inputs;
    }
    // Just opening a file is nothing that could be lost.
    ViewSettings untouched;
    const std::vector<DatasetPtr> ticked = m_workspace.ticked();
    untouched.direction =
        ticked.empty() ? m_workspace.settings().direction : ticked.front()->naturalDirection;
    return m_workspace.settings() != untouched
           || std::ranges::any_of(m_workspace.entries(), [](const Workspace::Entry& entry) {
                  return entry.remembered != DataChoices{};
              });
}

void ProjectKeeper::startRecovery()
{
    const QString left = Recovery::abandoned().value(0);
    m_recovery = std::make_unique<Recovery>(
        [this] { return hasUnsavedChanges() ? std::optional{current()} : std::nullopt; });
    if (left.isEmpty()) {
        return;
    }
    auto* const box = new QMessageBox(
        QMessageBox::Question, tr("Unsaved work"),
        tr("Contactscope did not close in order on %1. Bring back the work that was not saved?")
            .arg(QLocale().toString(QFileInfo(left).lastModified(), QLocale::ShortFormat)),
        QMessageBox::Discard, m_banner.window());
    box->setAttribute(Qt::WA_DeleteOnClose);
    QPushButton* const restore = box->addButton(tr("&Restore"), QMessageBox::AcceptRole);
    box->setEscapeButton(box->addButton(tr("&Later"), QMessageBox::RejectRole));
    box->setDefaultButton(restore);
    restore->setObjectName("restore");
    box->button(QMessageBox::Discard)->setObjectName("discard");
    connect(box->button(QMessageBox::Discard), &QPushButton::clicked, this,
            [left] { QFile::remove(left); });
    connect(restore, &QPushButton::clicked, this, [this, left] {
        m_loader.start([left](const Progress&) { return loadProject(left.toStdString()); },
                       [this, left](const Project& project) {
                           m_recovery->takeOver(left);
                           load({}, project, {}, false);
                       },
                       m_workspace.failureReporter());
    });
    box->open();
}

void ProjectKeeper::showTitle()
{
    if (m_recovery) {
        m_recovery->noteChange();
    }
    const QString& path = m_workspace.projectPath();
    m_banner.window()->setWindowTitle(path.isEmpty() ? QString{}
                                                     : QFileInfo(path).completeBaseName()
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

void ProjectKeeper::writeTo(const QString& path, const std::function<void()>& then)
{
    try {
        Inputs(m_workspace.state().inputPaths()).requireNotOverwritten(path.toStdString());
        saveProject(current(), path.toStdString());
        m_fileChecksum = checksumOf(path.toStdString());
    } catch (const std::exception&) {
        m_workspace.failureReporter()(std::current_exception());
        return;
    }
    m_saved = current();
    m_workspace.setProjectPath(path);
    rememberFile(path);
    showTitle();
    Q_EMIT m_workspace.done(tr("Saved %1").arg(path));
    if (then) {
        then();
    }
}

void ProjectKeeper::confirmReplacing(const std::function<void()>& proceed,
                                     const std::function<void()>& saveAsNew)
{
    QFile file(m_workspace.projectPath());
    if (!file.open(QIODevice::ReadOnly)
        || checksumOfBytes(file.readAll().toStdString()) == m_fileChecksum) {
        proceed();
        return;
    }
    auto* const box =
        new QMessageBox(QMessageBox::Warning, tr("The project has changed"),
                        tr("Another window or program has saved this project since it was opened "
                           "here. Saving over it would lose that work."),
                        QMessageBox::Cancel, m_banner.window());
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->button(QMessageBox::Cancel)->setObjectName("stay");
    QPushButton* const copy = box->addButton(tr("Save &as…"), QMessageBox::AcceptRole);
    QPushButton* const replace = box->addButton(tr("&Replace it"), QMessageBox::DestructiveRole);
    copy->setObjectName("saveAsNew");
    replace->setObjectName("replace");
    box->setDefaultButton(copy);
    connect(copy, &QPushButton::clicked, this, saveAsNew, Qt::QueuedConnection);
    connect(replace, &QPushButton::clicked, this, proceed, Qt::QueuedConnection);
    box->open();
}

void ProjectKeeper::save(bool asNew, const std::function<void()>& then)
{
    if (asNew || m_workspace.projectPath().isEmpty()) {
        askToSave(m_banner.window(), toQString("project." + projectExtension),
                  [this, then](const QString& path) { writeTo(path, then); });
    } else {
        confirmReplacing([this, then] { writeTo(m_workspace.projectPath(), then); },
                         [this, then] { save(true, then); });
    }
}

void ProjectKeeper::open(const QString& path)
{
    confirmLeaving([this, path] {
        m_loader.start(
            [path](const Progress&) {
                std::string checksum = checksumOf(path.toStdString());
                return std::pair{loadProject(path.toStdString()), std::move(checksum)};
            },
            [this, path](const std::pair<Project, std::string>& read) {
                load(QFileInfo(path).absoluteFilePath(), read.first, read.second, true);
            },
            m_workspace.failureReporter());
    });
}

void ProjectKeeper::load(const QString& path, const Project& project,
                         const std::string& fileChecksum, bool isSaved)
{
    const auto adopt = [=, this](const std::vector<OpenedInput>& opened) {
        WorkspaceState state{{}, project.settings};
        QStringList problems;
        for (std::size_t i = 0; i < opened.size(); ++i) {
            const ProjectInput& input = project.inputs[i];
            if (const DatasetPtr& dataset = opened[i].dataset) {
                // A simulation is trusted only if it is what gave these contacts.
                const bool wasSimulated =
                    input.input.source.empty() || dataset->origin.path != input.input.source;
                state.entries.push_back({dataset, input.ticked, input.remembered,
                                         wasSimulated ? input.simulation : std::nullopt, input.id});
            } else {
                state.absent[i] = input;
            }
            problems << toQString(opened[i].problem);
        }
        if (!state.absent.empty() && !state.entries.empty() && state.ticked().empty()) {
            state.tickOnly(0);
        }
        m_workspace.setProjectPath(path);
        m_fileChecksum = fileChecksum;
        if (!path.isEmpty()) {
            rememberFile(path);
        }
        m_banner.clear();
        m_workspace.restore(std::move(state));
        m_saved = isSaved ? std::optional{current()} : std::nullopt;
        showTitle();
        Q_EMIT m_workspace.pageAsked(toQString(project.page));
        const auto first = static_cast<std::size_t>(
            std::ranges::find_if_not(problems, &QString::isEmpty) - problems.begin());
        if (problems.removeAll(QString{}); !problems.empty()) {
            offerToLocate(problems.join('\n'), project.inputs[first], first);
        }
    };
    m_loader.start([inputs = project.inputs](
                       const Progress& progress) { return openInputs(inputs, progress); },
                   adopt, m_workspace.failureReporter());
}

void ProjectKeeper::offerToLocate(const QString& text, const ProjectInput& lost,
                                  std::size_t position)
{
    const bool lacksRoster = lost.lacksRoster();
    const auto retry = [=, this](const QString& found) {
        Project located = current();
        ProjectInput& input =
            position < located.inputs.size() && located.inputs[position].input == lost.input
                ? located.inputs[position]
                : located.inputs.emplace_back(lost);
        input.sha256 = lost.sha256;
        (lacksRoster ? input.input.options.roster : input.input.source) = found.toStdString();
        load(m_workspace.projectPath(), located, m_fileChecksum, false);
    };
    m_banner.present(Banner::Kind::Error, text, tr("Locate…"), [=, this] {
        if (!lacksRoster && lost.input.source.ends_with('/')) {
            askForFolder(m_banner.window(), tr("Locate the input"), retry);
        } else {
            askToOpen(m_banner.window(),
                      lacksRoster ? tr("Locate the roster") : tr("Locate the input"), "*", retry);
        }
    });
}

void ProjectKeeper::exportEverything()
{
    askToSave(m_banner.window(), "contactscope-results", [this](const QString& folder) {
        m_workspace.write([settings = m_workspace.settings(), datasets = m_workspace.ticked(),
                           page = m_page, open = m_workspace.state().datasetsById(),
                           inputs = m_workspace.inputPaths(), folder](const Progress& progress) {
            Inputs(inputs).requireApart(folder.toStdString());
            std::vector<std::string> notes;
            for (const DatasetPtr& dataset : datasets) {
                notes.append_range(dataset->notes(settings.direction)
                                   | std::views::transform(&Note::text));
            }
            writeBundle(folder.toStdString(),
                        computeEverything(settings, datasets, page, open, progress.slice(0, 0.9)),
                        notes, settings.figure, inputs, progress.slice(0.9, 1));
            return tr("Wrote every figure and table, and report.html, to %1").arg(folder);
        });
    });
}

} // namespace contactscope
