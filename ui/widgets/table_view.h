#pragma once

#include "core/report/table.h"
#include "ui/workspace.h"

#include <QWidget>

#include <QTimer>
#include <vector>

class QComboBox;
class QLabel;
class QLineEdit;
class QTableView;

namespace contactscope {

class TableModel;

/// A report's tables, one at a time. Any column sorts, a search narrows the rows, Ctrl+C copies the
/// selected ones, and a click marks a row's person.
class TableView : public QWidget {
    Q_OBJECT

public:
    /// `ofDataset` says that the rows name people of the open dataset, who can then be marked.
    TableView(Workspace& workspace, bool ofDataset);

    void setTables(std::vector<Table> tables);
    [[nodiscard]] const std::vector<Table>& tables() const { return m_tables; }
    [[nodiscard]] int currentTable() const;
    /// The rows that the search has found, if there is one.
    [[nodiscard]] std::optional<Table> foundRows() const;

Q_SIGNALS:
    void exportAsked();

protected:
    void showEvent(QShowEvent* event) override;

private:
    void showCurrent();
    void arrangeRows();
    void showMenu(QPoint place);
    [[nodiscard]] std::string personAt(const QModelIndex& index) const;
    QLayout* makeHeading();
    void copySelection();

    Workspace& m_workspace;
    bool m_ofDataset;
    std::vector<Table> m_tables;
    QComboBox* m_choice;
    QLineEdit* m_search;
    QLabel* m_count;
    QTableView* m_view;
    TableModel* m_model;
    JobRunner m_sorter;
    JobRunner m_copier;
    /// During a drag the rows follow only now and then, so that the charts keep up.
    QTimer m_delay;
};

} // namespace contactscope
