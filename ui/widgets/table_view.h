#pragma once

#include "core/report/table.h"
#include "ui/jobs/job_runner.h"

#include <QWidget>

#include <vector>

class QComboBox;
class QTableView;

namespace contactscope {

class TableModel;

/// A report's tables, one at a time. Any column sorts, and Ctrl+C copies the selected rows.
class TableView : public QWidget {
    Q_OBJECT

public:
    explicit TableView(JobMonitor& jobs);

    void setTables(std::vector<Table> tables);
    [[nodiscard]] const std::vector<Table>& tables() const { return m_tables; }
    [[nodiscard]] int currentTable() const;

protected:
    void showEvent(QShowEvent* event) override;

private:
    void showCurrent();
    void sortRows();
    void copySelection();

    std::vector<Table> m_tables;
    QComboBox* m_choice;
    QTableView* m_view;
    TableModel* m_model;
    JobRunner m_sorter;
    JobRunner m_copier;
};

} // namespace contactscope
