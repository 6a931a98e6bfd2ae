#pragma once

#include <QWidget>

class QVBoxLayout;

namespace contactscope {

/// What the window shows while no dataset is ticked: every way to get one.
class WelcomePage : public QWidget {
    Q_OBJECT

public:
    WelcomePage();

Q_SIGNALS:
    void browseAsked();
    void libraryAsked();
    /// A path or a catalogue id.
    void openAsked(const QString& source);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QVBoxLayout* m_shortcuts;
};

} // namespace contactscope
