#include "ui/dialogs/import_dialog.h"

#include "core/import/import_options.h"
#include "core/import/preview.h"
#include "core/library/catalogue.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/enum_choices.h"
#include "ui/widgets/job_progress.h"
#include "ui/widgets/plain_text.h"
#include "ui/widgets/settings_form.h"

#include <QComboBox>
#include <QFormLayout>
#include <QTableWidget>

#include <format>

namespace contactscope {

ImportDialog::ImportDialog(InputSpec input, QWidget* parent)
    : QDialog(parent), m_input(std::move(input)),
      m_options(new SettingsForm(m_input.options, false)), m_table(new QComboBox),
      m_direction(new QComboBox), m_rows(new QTableWidget), m_outcome(new Banner("outcome", false)),
      m_open(makeButton(tr("&Open"), "import", [this] {
          Q_EMIT imported(m_dataset,
                          chosenIn<Direction>(*m_direction).value_or(m_dataset->naturalDirection));
          accept();
      }))
{
    setWindowTitle(
        tr("Import %1").arg(toQString(m_input.source.substr(m_input.source.rfind('/') + 1))));
    setAttribute(Qt::WA_DeleteOnClose);
    resize(1000, 620);

    m_options->setShown({"table"}, false);
    m_direction->addItem(tr("as the file says"));
    addChoices<Direction>(*m_direction);
    m_rows->setObjectName("previewRows");
    m_rows->setAccessibleName(tr("The first rows"));
    m_rows->setEditTriggers(QAbstractItemView::NoEditTriggers);
    m_rows->setTabKeyNavigation(false);

    auto* const side = new QWidget;
    side->setFixedWidth(340);
    auto* const form = new QFormLayout(side);
    form->setContentsMargins({});
    const auto addChoice = [&](const QString& label, const char* name, QComboBox* box) {
        box->setObjectName(name);
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        form->addRow(label, box);
        return box;
    };
    addChoice(tr("Ta&ble"), "tableName", m_table);
    m_roles = {addChoice(tr("&Time"), "timeColumn", new QComboBox),
               addChoice(tr("&First person"), "sourceColumn", new QComboBox),
               addChoice(tr("&Second person"), "targetColumn", new QComboBox)};
    addChoice(tr("&Contacts"), "importDirection", m_direction);
    form->addRow(m_options);
    auto* const middle = new QHBoxLayout;
    middle->addWidget(side);
    middle->addWidget(m_rows, 1);
    auto* const buttons = new QHBoxLayout;
    buttons->addWidget(new JobProgress(m_jobs));
    buttons->addStretch();
    buttons->addWidget(m_open);
    buttons->addWidget(makeButton(tr("Close"), "close", [this] { reject(); }));
    auto* const column = new QVBoxLayout(this);
    column->addWidget(m_outcome);
    column->addLayout(middle, 1);
    column->addLayout(buttons);

    for (const QComboBox* role : m_roles) {
        connect(role, &QComboBox::activated, this, &ImportDialog::takeRoles);
    }
    connect(m_table, &QComboBox::activated, this, [this] {
        editOptions([this](ImportOptions& options) {
            options.table = m_table->currentData().toString().toStdString();
        });
    });
    connect(m_options, &SettingsForm::edited, this, &ImportDialog::reread);
    reread();
}

void ImportDialog::editOptions(const std::function<void(ImportOptions&)>& edit)
{
    edit(m_input.options);
    m_options->setSettings(m_input.options);
    reread();
}

void ImportDialog::takeRoles()
{
    editOptions([this](ImportOptions& options) {
        constexpr std::array roles{ColumnRole::Time, ColumnRole::Source, ColumnRole::Target};
        for (const auto [role, box] : std::views::zip(roles, m_roles)) {
            options.columns.erase(role);
            if (box->currentIndex() >= 0) {
                options.columns[role] = std::to_string(box->currentIndex() + 1);
            }
        }
    });
}

void ImportDialog::reread()
{
    m_input.options = m_options->settings().as<ImportOptions>();
    m_open->setEnabled(false);
    m_reader.startWork(
        [this, input = m_input](const Progress& progress, const JobRunner::Deliver& deliver) {
            deliver(
                [this, preview = previewInput(input.source, input.options, progress.cancelOnly())] {
                    showPreview(preview);
                });
            deliver([this, dataset = openDataset(input, progress, true)] { showDataset(dataset); });
        },
        [this](const std::exception_ptr& failure) {
            m_outcome->present(Banner::Kind::Error, failureText(failure));
        });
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

    const TableSample& sample = preview.sample;
    QStringList names;
    for (std::size_t column = 0; column < sample.columns.size(); ++column) {
        names << QString("%1 %2")
                     .arg(column + 1)
                     .arg(column < sample.header.size() ? toQString(sample.header[column])
                                                        : QString{})
                     .trimmed();
    }
    QStringList headings = names;
    const QStringList roleNames{tr("time"), tr("first person"), tr("second person")};
    for (std::size_t role = 0; role < m_roles.size(); ++role) {
        int column = m_roles.at(role)->currentIndex();
        if (const auto& layout = preview.layout) {
            column = static_cast<int>(
                std::array{layout->time.index, layout->source, layout->target}.at(role));
            headings[column] += "\n" + roleNames[static_cast<int>(role)];
        }
        m_roles.at(role)->clear();
        m_roles.at(role)->addItems(names);
        m_roles.at(role)->setCurrentIndex(column);
    }
    m_rows->clear();
    m_rows->setColumnCount(static_cast<int>(names.size()));
    m_rows->setRowCount(static_cast<int>(std::min<std::size_t>(sample.rows.size(), 50)));
    m_rows->setHorizontalHeaderLabels(headings);
    for (int row = 0; row < m_rows->rowCount(); ++row) {
        m_rows->setVerticalHeaderItem(row,
                                      new QTableWidgetItem(QString::number(sample.rows[row].line)));
        for (int column = 0; column < m_rows->columnCount(); ++column) {
            m_rows->setItem(row, column,
                            new QTableWidgetItem(
                                toQString(printable(sample.rows[row].cell(column).substr(0, 80)))));
        }
    }
    m_rows->resizeColumnsToContents();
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
    m_outcome->present(Banner::Kind::Note, toQString(join(lines, "\n")));
    m_open->setEnabled(true);
}

} // namespace contactscope
