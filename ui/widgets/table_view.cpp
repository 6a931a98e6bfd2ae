#include "ui/widgets/table_view.h"

#include "core/report/writers.h"
#include "ui/widgets/plain_text.h"

#include <QAction>
#include <QClipboard>
#include <QComboBox>
#include <QGuiApplication>
#include <QHeaderView>
#include <QTableView>
#include <QToolTip>
#include <QVBoxLayout>

namespace contactscope {

/// Hands out rows as they are scrolled to: a view of millions at once would stall the window.
class TableModel : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    void setTable(Table table, std::shared_ptr<const std::vector<std::uint32_t>> order = {})
    {
        beginResetModel();
        discardOffThread(std::make_shared<Table>(std::exchange(m_table, std::move(table))));
        m_order = std::move(order);
        m_fetched = std::min(m_table.rows(), rowsPerFetch);
        endResetModel();
    }

    [[nodiscard]] const Table& table() const { return m_table; }
    [[nodiscard]] std::size_t rowAt(int row) const { return m_order ? (*m_order)[row] : row; }

    [[nodiscard]] int rowCount(const QModelIndex& parent) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_fetched);
    }
    [[nodiscard]] int columnCount(const QModelIndex& parent) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_table.columns.size());
    }
    [[nodiscard]] bool canFetchMore(const QModelIndex& /*parent*/) const override
    {
        return m_fetched < m_table.rows();
    }

    void fetchMore(const QModelIndex& parent) override
    {
        const std::size_t next = std::min(m_table.rows(), m_fetched + rowsPerFetch);
        beginInsertRows(parent, static_cast<int>(m_fetched), static_cast<int>(next) - 1);
        m_fetched = next;
        endInsertRows();
    }

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override
    {
        const Column& column = m_table.columns[index.column()];
        if (role == Qt::TextAlignmentRole) {
            return (Qt::AlignVCenter | (column.numbers ? Qt::AlignRight : Qt::AlignLeft)).toInt();
        }
        if (role == Qt::ToolTipRole && column.texts) {
            return toolTipOf(toQString(column.shown(rowAt(index.row()))));
        }
        const std::size_t row = rowAt(index.row());
        const bool manySeconds =
            column.numbers && column.unit == Unit::Seconds && (*column.numbers)[row] >= 7200;
        return role == Qt::DisplayRole
                   ? toQString(column.shown(row)
                               + (manySeconds ? " (" + describeSeconds((*column.numbers)[row]) + ")"
                                              : ""))
                   : QVariant{};
    }

    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation,
                                      int role) const override
    {
        return role == Qt::DisplayRole && orientation == Qt::Horizontal
                   ? toQString(m_table.columns[section].heading())
                   : QVariant{};
    }

private:
    static constexpr std::size_t rowsPerFetch = 20'000;
    Table m_table;
    std::shared_ptr<const std::vector<std::uint32_t>> m_order;
    std::size_t m_fetched = 0;
};

TableView::TableView(JobMonitor& jobs)
    : m_choice(new QComboBox), m_view(new QTableView), m_model(new TableModel(this)),
      m_sorter(jobs), m_copier(jobs)
{
    m_choice->setObjectName("tableChoice");
    m_choice->setAccessibleName(tr("Table"));
    m_choice->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_view->setObjectName("table");
    m_view->setAccessibleName(tr("The numbers"));
    m_view->setModel(m_model);
    m_view->setAlternatingRowColors(true);
    m_view->setTabKeyNavigation(false);
    m_view->setWordWrap(false);
    m_view->setSelectionBehavior(QAbstractItemView::SelectRows);
    m_view->verticalHeader()->hide();
    m_view->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 8);
    QHeaderView* const header = m_view->horizontalHeader();
    header->setResizeContentsPrecision(40);
    header->setHighlightSections(false);
    header->setSortIndicatorShown(true);
    header->setSortIndicatorClearable(true);
    header->setSortIndicator(-1, Qt::AscendingOrder);

    m_view->setContextMenuPolicy(Qt::ActionsContextMenu);
    QAction* const copy = m_view->addAction(tr("&Copy rows as CSV"), QKeySequence::Copy, this,
                                            &TableView::copySelection);
    copy->setShortcutContext(Qt::WidgetShortcut);
    QAction* const sort = m_view->addAction(
        tr("&Sort by this column"), QKeySequence(Qt::Key_Space), this, [this, header] {
            const int column = m_view->currentIndex().column();
            const bool reverse = header->sortIndicatorSection() == column
                                 && header->sortIndicatorOrder() == Qt::AscendingOrder;
            header->setSortIndicator(column, reverse ? Qt::DescendingOrder : Qt::AscendingOrder);
        });
    sort->setShortcutContext(Qt::WidgetShortcut);

    auto* const column = new QVBoxLayout(this);
    column->addWidget(m_choice);
    column->addWidget(m_view);
    connect(m_choice, &QComboBox::activated, this, [this, header] {
        header->setSortIndicator(-1, Qt::AscendingOrder);
        showCurrent();
    });
    connect(header, &QHeaderView::sortIndicatorChanged, this, &TableView::sortRows);
}

void TableView::setTables(std::vector<Table> tables)
{
    const std::string chosen = m_model->table().key;
    auto old = std::make_shared<std::vector<Table>>(std::exchange(m_tables, std::move(tables)));
    m_choice->clear();
    for (const Table& table : m_tables) {
        m_choice->addItem(toQString(table.title));
        if (table.key == chosen) {
            m_choice->setCurrentIndex(m_choice->count() - 1);
        }
    }
    if (isVisible()) {
        showCurrent();
    } else if (m_model->table().rows() > 0) {
        m_sorter.cancel();
        m_model->setTable({chosen, "", {}}); // Or a closed dataset's numbers would stay in memory.
    }
    if (std::ranges::any_of(*old, [](const Table& table) { return table.rows() > 10'000; })) {
        discardOffThread(std::move(old));
    }
}

int TableView::currentTable() const
{
    return m_choice->currentIndex();
}

void TableView::showEvent(QShowEvent* /*event*/)
{
    showCurrent();
}

void TableView::showCurrent()
{
    const Table next =
        m_tables.empty() ? Table{m_model->table().key, "", {}} : m_tables[currentTable()];
    const auto sameData = [](const Column& a, const Column& b) {
        return a.numbers == b.numbers && a.texts == b.texts;
    };
    if (!std::ranges::equal(next.columns, m_model->table().columns, sameData)) {
        m_model->setTable(next);
        m_view->resizeColumnsToContents();
        sortRows();
    }
}

void TableView::sortRows()
{
    m_sorter.cancel();
    const Table table = m_model->table();
    const int column = m_view->horizontalHeader()->sortIndicatorSection();
    if (column < 0 || column >= std::ssize(table.columns)) {
        m_model->setTable(table);
        return;
    }
    const bool descending = m_view->horizontalHeader()->sortIndicatorOrder() == Qt::DescendingOrder;
    m_sorter.start(
        [=](const Progress& progress) {
            return std::make_shared<const std::vector<std::uint32_t>>(
                table.columns[column].sortedRows(descending, progress));
        },
        [this, table](const auto& order) { m_model->setTable(table, order); },
        [this](const std::exception_ptr&) {
            m_view->horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
        });
}

void TableView::copySelection()
{
    std::vector<std::uint32_t> rows;
    for (const QItemSelectionRange& range : m_view->selectionModel()->selection()) {
        for (int row = range.top(); row <= range.bottom(); ++row) {
            rows.push_back(static_cast<std::uint32_t>(m_model->rowAt(row)));
        }
    }
    m_copier.start([table = m_model->table(),
                    rows](const Progress&) { return toQString(toCsv(table.withRows(rows))); },
                   [](const QString& text) { QGuiApplication::clipboard()->setText(text); },
                   [this](const std::exception_ptr& failure) {
                       QToolTip::showText(QCursor::pos(), toolTipOf(failureText(failure)), this);
                   });
}

} // namespace contactscope
