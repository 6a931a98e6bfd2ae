#include "ui/dialogs/chart_editor.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/plain_text.h"
#include "ui/widgets/settings_form.h"

#include <QDialog>
#include <QLineEdit>
#include <QScreen>
#include <QScrollArea>
#include <QVBoxLayout>

namespace contactscope {

void openChartEditor(QWidget* parent, const Figure& figure, const FigureEdits& edits,
                     const std::function<void(const FigureEdits&)>& onChange)
{
    auto* const dialog = new QDialog(parent->window());
    dialog->setWindowTitle(QObject::tr("Edit the chart"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    auto* const form = new SettingsForm(edits, false);
    const bool isPlot = std::holds_alternative<Plot>(figure.content);
    const bool isMatrix = std::holds_alternative<HeatMap>(figure.content);
    const bool isRows = std::holds_alternative<RowChart>(figure.content);
    const auto* const drawing = std::get_if<NetworkDrawing>(&figure.content);
    form->setShown({"x-label"}, drawing == nullptr);
    form->setShown({"x-from", "x-to"}, isPlot || isRows);
    form->setShown({"x-log", "hide"}, isPlot);
    form->setShown({"y-label", "y-from", "y-to", "y-log"},
                   isPlot || isMatrix || (drawing != nullptr && drawing->shades));
    form->setShown({"row-label"}, isMatrix);
    form->setShown({"no-legend", "legend"}, !isMatrix);
    form->setShown({"zoom", "centre-x", "centre-y"}, drawing != nullptr);
    form->findChild<QLineEdit*>("title")->setPlaceholderText(toQString(figure.title));
    form->findChild<QLineEdit*>("subtitle")->setPlaceholderText(toQString(figure.subtitle));
    QObject::connect(form, &SettingsForm::edited, parent, [form, onChange] {
        const auto own = form->settings().as<FigureEdits>();
        const auto isEmpty = [](std::optional<AxisValue> from, std::optional<AxisValue> to) {
            return from && to && from->value >= to->value;
        };
        if (const bool ofX = isEmpty(own.xFrom, own.xTo); ofX || isEmpty(own.yFrom, own.yTo)) {
            form->refuse(ofX ? "x-to" : "y-to", QObject::tr("An axis must end after it starts."));
        } else {
            onChange(own);
        }
    });
    QScrollArea* const scroller = makeScroller(form);
    auto* const buttons = new QHBoxLayout;
    buttons->addWidget(makeButton(QObject::tr("&Reset"), "resetChart", [form] {
        form->setSettings(FigureEdits{});
        Q_EMIT form->edited();
    }));
    buttons->addStretch();
    buttons->addWidget(makeButton(QObject::tr("&Done"), "done", [dialog, form] {
        if (form->isValid()) {
            dialog->accept();
        }
    }));
    auto* const column = new QVBoxLayout(dialog);
    column->addWidget(scroller);
    column->addLayout(buttons);
    dialog->resize(380, std::min(form->sizeHint().height() + 90,
                                 parent->screen()->availableGeometry().height() - 60));
    // Beside the chart, which then stays in view.
    const QRect window = parent->window()->geometry();
    const bool isOnTheLeft =
        parent->mapToGlobal(parent->rect().center()).x() < window.center().x() + 60;
    dialog->move(isOnTheLeft ? window.right() - dialog->width() - 8 : window.left() + 8,
                 window.top() + 40);
    dialog->open();
}

} // namespace contactscope
