#pragma once

#include "core/import/question.h"
#include "ui/workspace.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QListWidget;
class QTableWidget;

namespace contactscope {

class Banner;
class RoleTable;
class SettingsForm;
struct InputPreview;

/// Every import option beside the file's first rows, and the possible readings if it is in doubt.
/// Each change reads the file again, and says what that gives.
class ImportDialog : public QDialog {
    Q_OBJECT

public:
    ImportDialog(InputSpec input, QWidget* parent);

Q_SIGNALS:
    void imported(const contactscope::DatasetPtr& dataset, contactscope::Direction direction);

private:
    QWidget* makeOptionsPane();
    void setOptions(const ImportOptions& options);
    void takeRoles();
    void reread();
    void showPreview(const InputPreview& preview);
    void showDataset(const DatasetPtr& dataset);
    void showPeople(const People& people);
    void showFailure(const std::exception_ptr& failure);
    void finish();

    InputSpec m_input;
    DatasetPtr m_dataset;
    std::string m_layoutKey;
    /// The readings in the list, and the options to which the chosen one is applied.
    std::vector<Reading> m_offered;
    ImportOptions m_askedWith;
    SettingsForm* m_options;
    QComboBox* m_table;
    QComboBox* m_direction;
    QListWidget* m_readings;
    RoleTable* m_rows;
    QTableWidget* m_people;
    Banner* m_outcome;
    QCheckBox* m_remember;
    QPushButton* m_open;
    JobMonitor m_jobs;
    JobRunner m_reader{m_jobs};
};

} // namespace contactscope
