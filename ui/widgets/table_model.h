#pragma once

#include "core/report/table.h"
#include "ui/jobs/job_runner.h"
#include "ui/widgets/plain_text.h"

#include <QAbstractTableModel>
#include <QApplication>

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
        m_fetched = std::min(rows(), rowsPerFetch);
        endResetModel();
    }

    [[nodiscard]] const Table& table() const { return m_table; }
    [[nodiscard]] std::size_t rows() const { return m_order ? m_order->size() : m_table.rows(); }
    /// Null while all rows stand in their own order.
    [[nodiscard]] const auto& order() const { return m_order; }
    /// The person named in this cell, or else the first in its row. Empty if there is none.
    [[nodiscard]] std::string personAt(const QModelIndex& index) const
    {
        const auto namesPeople = [](const Column& column) {
            return column.texts && isOneOf(column.key, "person source target via infector");
        };
        const auto first = std::ranges::find_if(m_table.columns, namesPeople);
        if (!index.isValid() || first == m_table.columns.end()) {
            return {};
        }
        return (namesPeople(m_table.columns[index.column()]) ? m_table.columns[index.column()]
                                                             : *first)
            .textAt(rowAt(index.row()));
    }
    void markPerson(const std::string& label) { m_markedPerson = label; }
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
        return m_fetched < rows();
    }

    void fetchMore(const QModelIndex& parent) override
    {
        const std::size_t next = std::min(rows(), m_fetched + rowsPerFetch);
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
            return toolTipOf(shortened(column.shown(rowAt(index.row()))));
        }
        if (role == Qt::BackgroundRole && !m_markedPerson.empty()
            && personAt(index.siblingAtColumn(0)) == m_markedPerson) {
            QColor tint = QApplication::palette().highlight().color();
            tint.setAlpha(60);
            return tint;
        }
        if (role != Qt::DisplayRole) {
            return {};
        }
        const std::size_t row = rowAt(index.row());
        const bool manySeconds =
            column.numbers && column.unit == Unit::Seconds && (*column.numbers)[row] >= 120;
        return shortened(
            column.shown(row)
            + (manySeconds ? " (" + describeLength((*column.numbers)[row]) + ")" : ""));
    }

    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation,
                                      int role) const override
    {
        return role == Qt::DisplayRole && orientation == Qt::Horizontal
                   ? toQString(m_table.columns[section].heading())
                   : QVariant{};
    }

private:
    /// Laying out a list of thousands of names would stall the window. Exports and copies have them
    /// all.
    static QString shortened(const std::string& text)
    {
        constexpr qsizetype mostLetters = 1000;
        const QString whole = toQString(text);
        return whole.size() > mostLetters ? whole.left(mostLetters) + "…" : whole;
    }

    static constexpr std::size_t rowsPerFetch = 20'000;
    Table m_table;
    std::string m_markedPerson;
    std::shared_ptr<const std::vector<std::uint32_t>> m_order;
    std::size_t m_fetched = 0;
};

} // namespace contactscope
