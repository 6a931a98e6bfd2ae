#include "ui/widgets/banner.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/plain_text.h"

#include <QHBoxLayout>
#include <QPainter>
#include <QToolButton>

namespace contactscope {

Banner::Banner(const char* name, bool closable)
    : m_text(plainLabel()), m_action(makeButton({}, "", [this] {
          // A copy, because the action may present another message.
          const std::function<void()> act = m_onAction;
          act();
      }))
{
    setObjectName(name);
    m_action->setObjectName(objectName() + "Action");
    auto* const row = new QHBoxLayout(this);
    row->setContentsMargins(12, 5, 6, 5);
    // A long path must not widen the window.
    m_text->setMinimumWidth(100);
    row->addWidget(m_text, 1);
    row->addWidget(m_action);
    if (closable) {
        QToolButton* const close = makeCloseButton(tr("Dismiss"));
        connect(close, &QToolButton::clicked, this, &Banner::clear);
        row->addWidget(close);
    }
    hide();
}

void Banner::present(Kind kind, const QString& text, const QString& action,
                     std::function<void()> onAction)
{
    m_kind = kind;
    m_onAction = std::move(onAction);
    m_text->setText(text);
    m_action->setText(action);
    m_action->setVisible(!action.isEmpty());
    setAccessibleName(text);
    setVisible(!text.isEmpty());
    update();
}

QString Banner::text() const
{
    return m_text->text();
}

JobRunner::OnFailure Banner::failureReporter()
{
    return
        [this](const std::exception_ptr& failure) { present(Kind::Error, failureText(failure)); };
}

void Banner::paintEvent(QPaintEvent* /*event*/)
{
    constexpr std::array<QRgb, 3> colours{0x009e73, 0xe69f00, 0xd55e00};
    QColor colour(colours.at(std::to_underlying(m_kind)));
    QPainter painter(this);
    painter.fillRect(0, 0, 4, height(), colour);
    colour.setAlpha(m_kind == Kind::Error ? 60 : 36);
    painter.fillRect(rect(), colour);
}

} // namespace contactscope
