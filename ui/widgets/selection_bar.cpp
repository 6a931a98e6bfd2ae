#include "ui/widgets/selection_bar.h"

#include "core/settings/selection_settings.h"
#include "ui/dialogs/file_prompts.h"
#include "ui/widgets/plain_text.h"
#include "ui/widgets/settings_form.h"

#include "core/report/contact_list.h"
#include <QCheckBox>
#include <QGridLayout>

namespace contactscope {

SelectionBar::SelectionBar(Workspace& workspace)
    : m_workspace(workspace), m_text(plainLabel({}, "selection")),
      m_clear(makeButton(tr("Clear"), "clearSelection", [&workspace] { workspace.select({}); }))
{
    m_text->setMinimumWidth(100);
    auto* const row = new QHBoxLayout(this);
    row->setContentsMargins(10, 0, 10, 2);
    row->addWidget(m_text, 1);
    row->addWidget(m_clear);
    row->addWidget(makeButton(tr("&Select…"), "select", [this] { edit(); }));
    row->addWidget(makeButton(tr("Save contacts…"), "saveSelection", [this] { saveContacts(); }));
    connect(&workspace, &Workspace::changed, this, &SelectionBar::showSelection);
    showSelection();
}

void SelectionBar::showSelection()
{
    const std::string text = m_workspace.settings().selection.describe(true);
    m_text->setText(text.empty()
                        ? tr("All contacts. Shift-drag across a time chart to select a part.")
                        : tr("Selected: %1").arg(toQString(text)));
    if (m_text->font().bold() == text.empty()) {
        QFont emphasis = m_text->font();
        emphasis.setBold(!text.empty());
        m_text->setFont(emphasis);
    }
    m_text->setForegroundRole(text.empty() ? QPalette::PlaceholderText : QPalette::Link);

    m_clear->setVisible(!text.empty());
}

void SelectionBar::edit()
{
    auto* const dialog = new QDialog(this);
    dialog->setWindowTitle(tr("Select contacts"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setMinimumWidth(440);
    auto* const form = new SettingsForm(m_workspace.settings().selection, false);
    auto* const column = new QVBoxLayout(dialog);
    column->addWidget(form);
    // The ticks are a quick way to write the list of dropped classes.
    const NetworkPtr network = m_workspace.leadingNetwork();
    if (network && !network->people().attributes.empty()
        && network->people().attributes[0].values.size() <= 32) {
        auto* const grid = new QGridLayout;
        column->addLayout(grid);
        for (const std::string& name : network->people().attributes[0].values) {
            auto* const box = new QCheckBox(menuTextOf(toQString(printable(name)).left(24)));
            box->setObjectName(toQString("class " + name));
            box->setChecked(
                !std::ranges::contains(m_workspace.settings().selection.droppedClasses, name));
            connect(box, &QCheckBox::toggled, form, [=](bool kept) {
                auto selection = form->settings().as<SelectionSettings>();
                std::erase(selection.droppedClasses, name);
                if (!kept) {
                    selection.droppedClasses.push_back(name);
                }
                form->setSettings(selection);
            });
            grid->addWidget(box, grid->count() / 4, grid->count() % 4);
        }
    }
    QPushButton* const apply = makeButton(tr("&Apply"), "applySelection", [this, dialog, form] {
        if (form->isValid()) {
            m_workspace.select(form->settings().as<SelectionSettings>());
            dialog->accept();
        }
    });
    auto* const buttons = new QHBoxLayout;
    buttons->addStretch();
    buttons->addWidget(apply);
    buttons->addWidget(makeButton(tr("Cancel"), "close", [dialog] { dialog->reject(); }));
    column->addLayout(buttons);
    apply->setDefault(true);
    dialog->open();
}

void SelectionBar::saveContacts()
{
    if (m_workspace.ticked().size() != 1) {
        Q_EMIT m_workspace.problem(tr("Tick just one dataset to save its contacts."));
        return;
    }
    const ViewSettings& settings = m_workspace.settings();
    const Request request{m_workspace.ticked(), settings.direction, {}, settings.selection};
    askToSave(this, "selected-contacts.tsv", [this, request](const QString& path) {
        m_workspace.save(path, [request, path](const Progress& progress) {
            return selectedContactsText(request, separatorFor(path.toStdString()), progress);
        });
    });
}

} // namespace contactscope
