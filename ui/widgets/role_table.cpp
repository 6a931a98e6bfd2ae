#include "ui/widgets/role_table.h"

#include "ui/widgets/plain_text.h"
#include <QHeaderView>
#include <QScrollBar>

namespace contactscope {
namespace {

constexpr std::size_t shownRows = 50;

struct RoleChoice {
    const char* words;
    std::optional<ColumnRole> role{};
    /// Several columns may have it, and are joined with the role's main column.
    bool isPart = false;
};

constexpr auto roleChoices =
    std::to_array<RoleChoice>({{"not used"},
                               {"time", ColumnRole::Time},
                               {"first person", ColumnRole::Source},
                               {"second person", ColumnRole::Target},
                               {"end", ColumnRole::End},
                               {"duration", ColumnRole::Length},
                               {"up or down", ColumnRole::Event},
                               {"day", ColumnRole::Date},
                               {"first's group", ColumnRole::SourceClass},
                               {"second's group", ColumnRole::TargetClass},
                               {"part of time", ColumnRole::Time, true},
                               {"part of day", ColumnRole::Date, true},
                               {"part of first", ColumnRole::Source, true},
                               {"part of second", ColumnRole::Target, true}});

int choiceFor(ColumnRole role, bool isPart)
{
    const auto* const found = std::ranges::find_if(roleChoices, [&](const RoleChoice& choice) {
        return choice.role == role && choice.isPart == isPart;
    });
    return found == roleChoices.end() ? 0 : static_cast<int>(found - roleChoices.begin());
}

} // namespace

RoleTable::RoleTable()
{
    setObjectName("previewRows");
    setAccessibleName(tr("The first rows"));
    setEditTriggers(NoEditTriggers);
    setTabKeyNavigation(false);
    setHorizontalScrollMode(ScrollPerPixel);
    horizontalHeader()->setDefaultAlignment(Qt::AlignHCenter | Qt::AlignBottom);
    horizontalHeader()->setMinimumHeight(QComboBox().sizeHint().height() + fontMetrics().height()
                                         + 12);
    horizontalHeader()->setMinimumSectionSize(fontMetrics().horizontalAdvance("second person")
                                              + 44);
    connect(horizontalHeader(), &QHeaderView::sectionResized, this, &RoleTable::placeBoxes);
    connect(horizontalScrollBar(), &QScrollBar::valueChanged, this, &RoleTable::placeBoxes);
}

void RoleTable::present(const InputPreview& preview, const ColumnRoles& chosen)
{
    const TableSample& sample = preview.sample;
    showRows(sample);
    m_headerNamesEnd = std::ranges::any_of(sample.header, namesEnd);
    for (; m_boxes.size() > sample.width(); m_boxes.pop_back()) {
        m_boxes.back()->deleteLater();
    }
    while (m_boxes.size() < sample.width()) {
        QComboBox* const box = m_boxes.emplace_back(new QComboBox(horizontalHeader()));
        box->setObjectName(QString("role%1").arg(m_boxes.size()));
        box->setAccessibleName(tr("The role of column %1").arg(m_boxes.size()));
        box->setMaxVisibleItems(static_cast<int>(roleChoices.size()));
        for (const RoleChoice& choice : roleChoices) {
            box->addItem(tr(choice.words));
        }
        connect(box, &QComboBox::activated, this, [this, box] { takeRole(*box); });
        box->show();
    }
    for (QComboBox* box : m_boxes) {
        box->setCurrentIndex(0);
    }
    ColumnRoles shown = preview.layout ? preview.layout->roles : chosen;
    if (preview.layout && !preview.layout->attributes.empty()) {
        shown.insert(
            {{ColumnRole::SourceClass, sample.numberOf(preview.layout->attributes[0].first)},
             {ColumnRole::TargetClass, sample.numberOf(preview.layout->attributes[0].second)}});
    }
    for (const auto& [role, columns] : shown) {
        const std::vector<std::string> parts = split(columns, '+');
        for (const std::string& part : parts) {
            if (const std::size_t column = parseNumber<std::size_t>(part).value_or(0) - 1;
                column < m_boxes.size()) {
                m_boxes[column]->setCurrentIndex(choiceFor(role, &part != &parts.back()));
            }
        }
    }
    placeBoxes();
}

ColumnRoles RoleTable::roles() const
{
    ColumnRoles roles;
    for (const auto [column, box] : m_boxes | std::views::enumerate) {
        if (const auto role = roleChoices.at(box->currentIndex()).role) {
            std::string& columns = roles[*role];
            columns += (columns.empty() ? "" : "+") + std::to_string(column + 1);
        }
    }
    if (m_headerNamesEnd) {
        roles.try_emplace(ColumnRole::End, "none");
    }
    return roles.contains(ColumnRole::Time) && roles.contains(ColumnRole::Source)
                   && roles.contains(ColumnRole::Target)
               ? roles
               : ColumnRoles{};
}

void RoleTable::updateGeometries()
{
    QTableWidget::updateGeometries();
    placeBoxes();
}

void RoleTable::showRows(const TableSample& sample)
{
    clear();
    setColumnCount(static_cast<int>(sample.width()));
    setRowCount(static_cast<int>(std::min(sample.rows.size(), shownRows)));
    const auto itemOf = [](std::string_view text) {
        return new QTableWidgetItem(toQString(shortened(text, 80)));
    };
    for (int column = 0; column < columnCount(); ++column) {
        setHorizontalHeaderItem(column, itemOf(trimmed(sample.numberOf(column) + " "
                                                       + std::string(sample.headerOf(column)))));
    }
    for (int row = 0; row < rowCount(); ++row) {
        setVerticalHeaderItem(row, itemOf(std::to_string(sample.rows[row].line)));
        for (int column = 0; column < columnCount(); ++column) {
            setItem(row, column, itemOf(sample.rows[row].cell(column)));
        }
    }
    resizeColumnsToContents();
}

void RoleTable::takeRole(const QComboBox& box)
{
    if (const auto taken = std::exchange(m_taken, {}); taken && taken->by == &box && taken->from) {
        taken->from->setCurrentIndex(taken->choice);
    }
    for (QComboBox* other : m_boxes) {
        if (other != &box && other->currentIndex() == box.currentIndex()
            && !roleChoices.at(box.currentIndex()).isPart) {
            m_taken = {&box, other, box.currentIndex()};
            other->setCurrentIndex(0);
        }
    }
    Q_EMIT rolesEdited();
}

void RoleTable::placeBoxes()
{
    for (const auto [column, box] : m_boxes | std::views::enumerate) {
        const int section = static_cast<int>(column);
        box->setGeometry(columnViewportPosition(section) + 2, 3, columnWidth(section) - 5,
                         box->sizeHint().height());
    }
}

} // namespace contactscope
