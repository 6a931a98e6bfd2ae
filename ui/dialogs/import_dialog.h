#pragma once

#include "ui/workspace.h"

#include <QDialog>

#include <array>

class QComboBox;
class QTableWidget;

namespace contactscope {

class Banner;
class SettingsForm;
struct InputPreview;

/// Every import option beside the file's first rows. Each change reads the file again, and says
/// what that gives.
class ImportDialog : public QDialog {
    Q_OBJECT

public:
    ImportDialog(InputSpec input, QWidget* parent);

Q_SIGNALS:
    void imported(const contactscope::DatasetPtr& dataset, contactscope::Direction direction);

private:
    void reread();
    void showPreview(const InputPreview& preview);
    void showDataset(const DatasetPtr& dataset);
    void editOptions(const std::function<void(ImportOptions&)>& edit);
    void takeRoles();

    InputSpec m_input;
    DatasetPtr m_dataset;
    SettingsForm* m_options;
    QComboBox* m_table;
    /// The columns of the time and of the two people.
    std::array<QComboBox*, 3> m_roles{};
    QComboBox* m_direction;
    QTableWidget* m_rows;
    Banner* m_outcome;
    QPushButton* m_open;
    JobMonitor m_jobs;
    JobRunner m_reader{m_jobs};
};

} // namespace contactscope
