#pragma once

#include "ui/workspace.h"

#include <QFrame>

class QLabel;

namespace contactscope {

/// The marked person in the selected contacts, and what can be done with them. Hidden while nobody
/// is marked.
class PersonCard : public QFrame {
    Q_OBJECT

public:
    explicit PersonCard(Workspace& workspace);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void follow();

    Workspace& m_workspace;
    QLabel* m_name;
    QLabel* m_text;
    QWidget* m_sparkline;
    std::vector<double> m_activity;
    /// What it shows. The pointer may dangle: it is only compared, to notice a change.
    std::tuple<std::string, const ContactNetwork*, SelectionSettings> m_shown;
    JobRunner m_runner;
};

} // namespace contactscope
