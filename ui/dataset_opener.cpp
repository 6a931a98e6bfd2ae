#include "ui/dataset_opener.h"

#include "core/base/input_error.h"
#include "core/import/layout/table_layout.h"
#include "core/library/catalogue.h"
#include "core/project/project_file.h"
#include "ui/dialogs/file_prompts.h"
#include "ui/dialogs/import_dialog.h"
#include "ui/remembered_readings.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/plain_text.h"

#include <QFileDialog>
#include <QSettings>

namespace contactscope {

QStringList recentFiles()
{
    return QSettings().value("recentFiles").toStringList();
}

void rememberFile(const QString& path)
{
    QStringList files = recentFiles();
    files.removeAll(path);
    files.prepend(path);
    QSettings().setValue("recentFiles", files.mid(0, 10));
}

DatasetOpener::DatasetOpener(Workspace& workspace, Banner& banner)
    : m_workspace(workspace), m_banner(banner), m_loader(workspace.jobs())
{
    connect(&workspace, &Workspace::changed, this, &DatasetOpener::showNotes);
}

void DatasetOpener::open(const QStringList& sources)
{
    if (sources.size() == 1 && sources[0].endsWith(toQString("." + projectExtension))) {
        Q_EMIT projectAsked(sources[0]);
        return;
    }
    std::vector<InputSpec> inputs;
    for (const QString& source : sources) {
        InputSpec& input = inputs.emplace_back(source.toStdString());
        // A file that is open already is read again as it was, with its roster and clock.
        for (const Workspace::Entry& entry : m_workspace.entries()) {
            std::error_code absent;
            if (entry.dataset->input.source == input.source
                || portableInputOf(*entry.dataset).source == input.source
                || std::filesystem::equivalent(input.source, entry.dataset->origin.path, absent)) {
                input = portableInputOf(*entry.dataset);
                break;
            }
        }
    }
    open(inputs);
}

void DatasetOpener::open(const std::vector<InputSpec>& inputs)
{
    struct Outcome {
        std::vector<DatasetPtr> datasets;
        std::vector<std::pair<InputSpec, std::exception_ptr>> failures;
    };
    m_loader.start(
        [inputs, remembered = RememberedReadings()](const Progress& progress) {
            Outcome outcome;
            for (std::size_t i = 0; i < inputs.size(); ++i) {
                try {
                    outcome.datasets.push_back(
                        remembered.open(inputs[i], progress.part(i, inputs.size())));
                } catch (const Cancelled&) {
                    throw;
                } catch (const std::exception&) {
                    outcome.failures.emplace_back(inputs[i], std::current_exception());
                }
            }
            return outcome;
        },
        [this](const Outcome& outcome) {
            if (!outcome.datasets.empty()) {
                adopt(outcome.datasets);
            }
            if (outcome.failures.size() == 1) {
                showFailure(outcome.failures[0].first, outcome.failures[0].second);
            } else if (!outcome.failures.empty()) {
                QStringList lines;
                for (const auto& failure : outcome.failures) {
                    lines << failureText(failure.second).section('\n', 0, 0);
                }
                m_banner.present(
                    Banner::Kind::Error, lines.mid(0, 6).join('\n'), tr("Import options…"),
                    [this, input = outcome.failures[0].first] { askForOptions(input); });
            }
        },
        m_banner.failureReporter());
}

void DatasetOpener::adopt(const std::vector<DatasetPtr>& datasets,
                          std::optional<Direction> direction)
{
    for (const DatasetPtr& dataset : datasets) {
        if (!dataset->origin.path.empty()) {
            rememberFile(toQString(dataset->origin.path));
        }
    }
    m_banner.clear();
    m_notes.clear();
    m_workspace.add(datasets, direction);
}

void DatasetOpener::askForOptions(const InputSpec& input)
{
    auto* const dialog = new ImportDialog(input, m_banner.window());
    connect(
        dialog, &ImportDialog::imported, this,
        [this](const DatasetPtr& dataset, Direction direction) { adopt({dataset}, direction); });
    dialog->open();
}

void DatasetOpener::showFailure(const InputSpec& input, const std::exception_ptr& failure)
{
    try {
        std::rethrow_exception(failure);
    } catch (const AmbiguousInput& error) {
        const auto* const question = dynamic_cast<const Question*>(&error);
        m_banner.present(Banner::Kind::Error, question ? toQString(question->doubt) : error.what(),
                         tr("Import options…"), [this, input] { askForOptions(input); });
        // For a file with no table in it at all, the dialog would have nothing to show.
        if (!dynamic_cast<const NotAContactTable*>(&error)) {
            askForOptions(input);
        }
    } catch (const std::exception&) {
        m_banner.present(Banner::Kind::Error, failureText(failure));
    }
}

void DatasetOpener::showNotes()
{
    QStringList lines;
    for (const DatasetPtr& dataset : m_workspace.ticked()) {
        for (const Note& note : dataset->notes(m_workspace.settings().direction)) {
            lines << toQString(dataset->origin.name + ": " + note.inFull());
        }
    }
    if (std::exchange(m_notes, lines.join('\n')) != lines.join('\n')) {
        const std::vector<DatasetPtr> ticked = m_workspace.ticked();
        const InputSpec input = ticked.size() == 1 ? ticked.front()->inputByPath() : InputSpec{};
        m_banner.present(Banner::Kind::Note, m_notes,
                         input.source.empty() ? QString{} : tr("Import options…"),
                         [this, input] { askForOptions(input); });
    }
}

void DatasetOpener::browse(bool folder)
{
    makePrompt(m_banner.window(),
               folder ? tr("Open a folder of contact files") : tr("Open contacts"),
               folder ? QFileDialog::Directory : QFileDialog::ExistingFiles,
               [this](const QStringList& paths) { open(paths); })
        ->open();
}

} // namespace contactscope
