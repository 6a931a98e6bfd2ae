#include "ui/widgets/selection_bar.h"

#include "core/settings/selection_settings.h"
#include "ui/dialogs/file_prompts.h"
#include "ui/widgets/plain_text.h"

#include "core/analysis/comparison.h"
#include "ui/dialogs/selection_dialog.h"
#include "ui/widgets/enum_choices.h"
#include <QComboBox>
#include <QHBoxLayout>

namespace contactscope {
namespace {

QComboBox* addChoice(QLayout& row, const QString& label, const char* name)
{
    auto* const box = new QComboBox;
    box->setObjectName(name);
    box->setAccessibleName(label);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(5);
    row.addWidget(new QLabel(label));
    row.addWidget(box);
    return box;
}

void showChoice(QComboBox& box, const std::string& value)
{
    if (!value.empty() && box.findData(toQString(value)) < 0) {
        box.addItem(toQString(printable(value)), toQString(value));
    }
    const QSignalBlocker quiet(box);
    box.setCurrentIndex(std::max(0, box.findData(toQString(value))));
}

} // namespace

SelectionBar::SelectionBar(Workspace& workspace)
    : m_workspace(workspace), m_text(plainLabel<ChangingLabel>({}, "selection")),
      m_clear(makeButton(tr("Clear"), "clearSelection",
                         [&workspace] {
                             SelectionSettings selection = workspace.settings().selection;
                             selection.filter = {};
                             selection.compared.clear();
                             workspace.select(selection);
                         })),
      m_grouping(new QWidget)
{
    m_text->setMinimumWidth(100);
    auto* const row = new QHBoxLayout(this);
    row->setContentsMargins(10, 4, 10, 2);
    row->addWidget(m_text, 1);
    row->addWidget(m_clear);
    row->addWidget(makeButton(tr("&Select…"), "select",
                              [this] { (new SelectionDialog(m_workspace, this))->open(); }));
    auto* const grouping = new QHBoxLayout(m_grouping);
    grouping->setContentsMargins({});
    m_groupBy = addChoice(*grouping, tr("Group by"), "groupBy");
    m_crossWith = addChoice(*grouping, tr("and"), "crossWith");
    row->addWidget(m_grouping);
    m_splitBy = addChoice(*row, tr("Split by"), "splitBy");
    m_direction = addChoice(*row, tr("Contacts"), "direction");
    addChoices<Direction>(*m_direction);
    m_direction->setToolTip(
        toolTipOf(tr("Mutual: a contact can carry something both ways.\nOne-way: only from the "
                     "first person listed to the second.")));
    connect(m_direction, &QComboBox::activated, this, [this] {
        m_workspace.change(tr("the change of direction"), [this](WorkspaceState& state) {
            state.settings.direction = *chosenIn<Direction>(*m_direction);
        });
    });
    for (const QComboBox* box : {m_groupBy, m_crossWith, m_splitBy}) {
        connect(box, &QComboBox::activated, this, &SelectionBar::takeChoices);
    }
    connect(&workspace, &Workspace::datasetsChanged, this, &SelectionBar::offerAttributes);
    connect(&workspace, &Workspace::changed, this, &SelectionBar::showSelection);
    offerAttributes();
    showSelection();
}

void SelectionBar::offerAttributes()
{
    const NetworkPtr network = m_workspace.leadingNetwork();
    for (QComboBox* box : {m_groupBy, m_crossWith, m_splitBy}) {
        box->clear();
        if (box != m_groupBy) {
            box->addItem(tr("nothing"), QString{});
        }
        if (box == m_splitBy) {
            box->addItem(tr("day"), "day");
        }
        for (const Attribute& attribute :
             network ? std::span(network->people().attributes) : std::span<const Attribute>{}) {
            box->addItem(toQString(printable(attribute.name)), toQString(attribute.name));
        }
    }
    m_grouping->setVisible(m_groupBy->count() > 1);
}

void SelectionBar::takeChoices()
{
    const auto textIn = [](const QComboBox* box) {
        return box->currentData().toString().toStdString();
    };
    SelectionSettings selection = m_workspace.settings().selection;
    selection.splitBy = textIn(m_splitBy);
    selection.groupBy.clear();
    if (m_groupBy->currentIndex() > 0 || m_crossWith->currentIndex() > 0) {
        selection.groupBy.push_back(textIn(m_groupBy));
    }
    if (m_crossWith->currentIndex() > 0) {
        selection.groupBy.push_back(textIn(m_crossWith));
    }
    m_workspace.select(selection);
}

void SelectionBar::showSelection()
{
    const SelectionSettings& selection = m_workspace.settings().selection;
    showChoice(*m_groupBy, selection.groupBy.empty() ? "" : selection.groupBy.front());
    showChoice(*m_crossWith, selection.groupBy.size() < 2 ? "" : selection.groupBy.back());
    showChoice(*m_splitBy, selection.splitBy);
    m_direction->setCurrentText(toQString(nameOf(m_workspace.settings().direction)));
    const auto names = selection.compared | std::views::transform(&NamedFilter::name)
                       | std::ranges::to<std::vector>();
    const std::string text =
        caption({selection.filter.describe(true), printable(join(names, " beside "))});
    m_text->setText(text.empty() ? tr("All contacts") : tr("Selected: %1").arg(toQString(text)));
    if (m_text->font().bold() == text.empty()) {
        QFont emphasis = m_text->font();
        emphasis.setBold(!text.empty());
        m_text->setFont(emphasis);
    }
    m_text->setForegroundRole(text.empty() ? QPalette::PlaceholderText : QPalette::Link);

    m_clear->setVisible(!text.empty());
}

void SelectionBar::saveContacts(const QString& suggestion)
{
    if (m_workspace.ticked().size() != 1) {
        Q_EMIT m_workspace.problem(tr("Tick just one dataset to save its contacts."));
        return;
    }
    const ViewSettings& settings = m_workspace.settings();
    const Request request{m_workspace.ticked(), settings.direction, {}, settings.selection};
    askToSave(this, suggestion, [this, request](const QString& path) {
        m_workspace.save(path, [request, path](const Progress& progress) {
            return contactWriterFor(path.toStdString())(request, progress);
        });
    });
}

} // namespace contactscope
