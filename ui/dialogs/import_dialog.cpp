#include "ui/dialogs/import_dialog.h"

#include "core/import/preview.h"
#include "core/library/catalogue.h"
#include "ui/remembered_readings.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/enum_choices.h"
#include "ui/widgets/job_progress.h"
#include "ui/widgets/plain_text.h"
#include "ui/widgets/role_table.h"
#include "ui/widgets/settings_form.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QHeaderView>
#include <QListWidget>
#include <QTabWidget>

#include <filesystem>
#include <format>

namespace contactscope {
namespace {

constexpr std::size_t shownPeople = 200;

/// "264 people over 2.95 days: time from column 3, …"
QString wordsFor(const Reading& reading)
{
    return toQString(reading.outcome + (reading.outcome.empty() ? "" : ":  ")
                     + (reading.meaning.empty() ? reading.flags().substr(2) : reading.meaning));
}

} // namespace

ImportDialog::ImportDialog(InputSpec input, QWidget* parent)
    : QDialog(parent), m_input(std::move(input)),
      m_options(new SettingsForm(m_input.options, false)), m_table(new QComboBox),
      m_direction(new QComboBox), m_readings(new QListWidget), m_rows(new RoleTable),
      m_people(new QTableWidget), m_outcome(new Banner("outcome", false)),
      m_remember(new QCheckBox(tr("&Remember for files of this layout"))),
      m_open(makeButton(tr("&Open"), "import", [this] { finish(); }))
{
    setWindowTitle(
        tr("Import %1").arg(toQString(std::filesystem::path(m_input.source).filename().string())));
    setAttribute(Qt::WA_DeleteOnClose);
    resize(1120, 660);

    m_readings->setObjectName("readings");
    m_readings->setAccessibleName(tr("The possible readings"));
    m_readings->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_readings->hide();
    m_people->setObjectName("previewPeople");
    m_people->setEditTriggers(QAbstractItemView::NoEditTriggers);
    m_people->setTabKeyNavigation(false);
    m_people->verticalHeader()->hide();
    m_remember->setObjectName("remember");
    m_remember->setChecked(true);

    auto* const previews = new QTabWidget;
    previews->setObjectName("previews");
    previews->addTab(m_rows, tr("Rows"));
    previews->addTab(m_people, tr("People"));
    auto* const middle = new QHBoxLayout;
    middle->addWidget(previews, 1);
    middle->addWidget(makeOptionsPane());
    auto* const buttons = new QHBoxLayout;
    buttons->addWidget(m_remember);
    buttons->addWidget(new JobProgress(m_jobs));
    buttons->addStretch();
    buttons->addWidget(m_open);
    buttons->addWidget(makeButton(tr("Close"), "close", [this] { reject(); }));
    auto* const column = new QVBoxLayout(this);
    column->addWidget(m_outcome);
    column->addWidget(m_readings);
    column->addLayout(middle, 1);
    column->addLayout(buttons);

    connect(m_readings, &QListWidget::itemSelectionChanged, this, [this] {
        if (!m_readings->selectedItems().empty()) {
            setOptions(m_offered.at(m_readings->row(m_readings->selectedItems().front()))
                           .appliedTo(m_askedWith));
        }
    });
    connect(m_rows, &RoleTable::rolesEdited, this, &ImportDialog::takeRoles);
    connect(m_table, &QComboBox::activated, this, [this] {
        m_input.options.table = m_table->currentData().toString().toStdString();
        setOptions(m_input.options);
    });
    connect(m_options, &SettingsForm::edited, this, [this] {
        // What the user sets besides the answer must outlast a change of answer.
        const auto edited = m_options->settings().as<ImportOptions>();
        for (const Settings::Entry& entry : m_options->settings().entries()) {
            if (entry != Settings(m_input.options).at(entry.spec->key)) {
                m_askedWith = Reading{{{entry.spec->key, entry.text()}}}.appliedTo(m_askedWith);
            }
        }
        m_input.options = edited;
        reread();
    });
    reread();
}

QWidget* ImportDialog::makeOptionsPane()
{
    m_options->setShown({"table"}, false);
    m_direction->addItem(tr("as the file says"));
    addChoices<Direction>(*m_direction);
    auto* const side = new QWidget;
    auto* const form = new QFormLayout(side);
    form->setContentsMargins(0, 0, 6, 0);
    for (const auto& [label, name, box] : {std::tuple{tr("Ta&ble"), "tableName", m_table},
                                           {tr("&Contacts"), "importDirection", m_direction}}) {
        box->setObjectName(name);
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        form->addRow(label, box);
    }
    form->addRow(m_options);
    return makeSidePane(side, 350);
}

void ImportDialog::setOptions(const ImportOptions& options)
{
    m_input.options = options;
    m_options->setSettings(options);
    reread();
}

void ImportDialog::takeRoles()
{
    m_readings->clearSelection();
    m_input.options.columns = m_askedWith.columns = m_rows->roles();
    if (!m_input.options.columns.empty()) {
        setOptions(m_input.options);
        return;
    }
    m_reader.cancel();
    m_open->setEnabled(false);
    m_outcome->present(Banner::Kind::Note,
                       tr("Choose a column for the time and one for each person."));
}

void ImportDialog::reread()
{
    m_open->setEnabled(false);
    m_reader.startWork(
        [this, input = m_input, hasKey = !m_layoutKey.empty()](const Progress& progress,
                                                               const JobRunner::Deliver& deliver) {
            if (!hasKey) {
                deliver([this, key = layoutKeyOf(input.source, progress.cancelOnly())] {
                    m_layoutKey = key;
                });
            }
            deliver(
                [this, preview = previewInput(input.source, input.options, progress.cancelOnly())] {
                    showPreview(preview);
                });
            deliver([this, dataset = openDataset(input, progress, true)] { showDataset(dataset); });
        },
        [this](const std::exception_ptr& failure) { showFailure(failure); });
}

void ImportDialog::showPreview(const InputPreview& preview)
{
    m_table->clear();
    m_table->addItem(tr("all that hold contacts"));
    for (const std::string& name : preview.tables) {
        m_table->addItem(toQString(name), toQString(name));
    }
    m_table->setCurrentIndex(std::max(0, m_table->findData(toQString(m_input.options.table))));
    m_table->setEnabled(preview.tables.size() > 1);
    m_rows->present(preview, m_input.options.columns);
}

void ImportDialog::showDataset(const DatasetPtr& dataset)
{
    m_dataset = dataset;
    const ContactNetwork& network = *dataset->network(dataset->naturalDirection);
    auto lines =
        dataset->notes({}) | std::views::transform(&Note::inFull) | std::ranges::to<std::vector>();
    lines.insert(
        lines.begin(),
        std::format("{}, {} over {}. {}", counted(network.personCount(), "person", "people"),
                    counted(network.contacts().size(), nameOf(network.direction()) + " contact"),
                    describe(network.span()), dataset->origin.reading));
    m_outcome->present(lines.size() == 1 ? Banner::Kind::Success : Banner::Kind::Note,
                       toQString(join(lines, "\n")));
    showPeople(network.people());
    m_open->setEnabled(true);
}

void ImportDialog::showPeople(const People& people)
{
    QStringList names{tr("Person")};
    for (const Attribute& attribute : people.attributes) {
        names << toQString(printable(attribute.name));
    }
    m_people->clear();
    m_people->setColumnCount(static_cast<int>(names.size()));
    m_people->setRowCount(static_cast<int>(std::min(people.size(), shownPeople)));
    m_people->setHorizontalHeaderLabels(names);
    for (int person = 0; person < m_people->rowCount(); ++person) {
        for (int column = 0; column < names.size(); ++column) {
            const std::string text =
                column == 0 ? people.labels[person] : people.attributes[column - 1].textOf(person);
            m_people->setItem(person, column, new QTableWidgetItem(toQString(printable(text))));
        }
    }
    m_people->resizeColumnsToContents();
}

void ImportDialog::showFailure(const std::exception_ptr& failure)
{
    showPeople({});
    try {
        std::rethrow_exception(failure);
    } catch (const Question& question) {
        m_outcome->present(Banner::Kind::Note,
                           toQString(question.doubt) + " " + tr("Choose a reading:"));
        m_readings->clear();
        m_offered = question.readings;
        m_askedWith = m_input.options;
        for (const Reading& reading : m_offered) {
            m_readings->addItem(wordsFor(reading));
        }
        m_readings->setFixedHeight(m_readings->sizeHintForRow(0) * m_readings->count()
                                   + 2 * m_readings->frameWidth() + 4);
        m_readings->show();
    } catch (const std::exception&) {
        m_outcome->present(Banner::Kind::Error, failureText(failure));
    }
}

void ImportDialog::finish()
{
    RememberedReadings::remember(m_layoutKey,
                                 m_remember->isChecked() ? m_input.options : ImportOptions{});
    Q_EMIT imported(m_dataset,
                    chosenIn<Direction>(*m_direction).value_or(m_dataset->naturalDirection));
    accept();
}

} // namespace contactscope
