#pragma once

#include "ui/workspace.h"

#include <QWidget>

class QLabel;
class QPushButton;

namespace contactscope {

/// Says which contacts all pages are about, and changes or saves that.
class SelectionBar : public QWidget {
    Q_OBJECT

public:
    explicit SelectionBar(Workspace& workspace);

private:
    void showSelection();
    void edit();
    void saveContacts();

    Workspace& m_workspace;
    QLabel* m_text;

    QPushButton* m_clear;
};

} // namespace contactscope
