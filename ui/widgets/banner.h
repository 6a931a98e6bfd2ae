#pragma once

#include "ui/jobs/job_runner.h"

#include <QFrame>

#include <functional>

class QLabel;
class QPushButton;

namespace contactscope {

/// A message in the page, not in a box that blocks it. Hidden while it has no text.
class Banner : public QFrame {
    Q_OBJECT

public:
    enum class Kind { Success, Note, Error };

    explicit Banner(const char* name, bool closable = true);

    /// With an `action`, a button offers the way out.
    void present(Kind kind, const QString& text, const QString& action = {},
                 std::function<void()> onAction = {});
    void clear() { present(Kind::Note, {}); }
    [[nodiscard]] QString text() const;
    /// For a runner: shows its failure here, as an error.
    [[nodiscard]] JobRunner::OnFailure failureReporter();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QLabel* m_text;
    QPushButton* m_action;
    std::function<void()> m_onAction;
    Kind m_kind = Kind::Note;
};

} // namespace contactscope
