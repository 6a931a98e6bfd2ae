#include "ui/widgets/param_form.h"

#include "core/base/input_error.h"
#include "ui/widgets/plain_text.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QSpinBox>

namespace contactscope {

ParamForm::ParamForm(const ParamSpecs& specs, bool narrow) : m_error(plainLabel({}, "formError"))
{
    auto* const form = new QFormLayout(this);
    form->setContentsMargins({});
    form->setRowWrapPolicy(narrow ? QFormLayout::WrapAllRows : QFormLayout::DontWrapRows);
    form->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    form->setVerticalSpacing(4);
    for (const ParamSpec& spec : specs) {
        // A δ that is always needed has the window's slider as its field.
        if (spec.kind == ParamKind::Delta && !spec.initial.empty()) {
            continue;
        }
        QWidget* const field = addField(spec);
        field->setObjectName(qs(spec.key));
        field->setAccessibleName(qs(spec.label));
        field->setToolTip(toolTipOf(qs(spec.help)));
        if (qobject_cast<QCheckBox*>(field)) {
            form->addRow(field);
        } else {
            form->addRow(qs(spec.label), field);
        }
    }
    m_error->hide();
    m_error->setStyleSheet("color: #d55e00");
    form->addRow(m_error);
    setValues({});
}

QWidget* ParamForm::addField(const ParamSpec& spec)
{
    const auto add = [&](QWidget* field, std::function<void(const std::string&)> show) {
        m_fields.push_back({spec, [field, show = std::move(show)](const std::string& text) {
                                const QSignalBlocker quiet(field);
                                show(text);
                            }});
        return field;
    };
    if (spec.kind == ParamKind::Flag || spec.kind == ParamKind::Delta) {
        auto* const box = new QCheckBox(qs(spec.label));
        const std::string on = spec.kind == ParamKind::Flag ? "true" : "avg";
        const std::string off = spec.kind == ParamKind::Flag ? "false" : "";
        connect(box, &QCheckBox::toggled, this,
                [=, this](bool checked) { take(spec, checked ? on : off); });
        return add(box, [=](const std::string& text) { box->setChecked(text != off); });
    }
    if (spec.kind == ParamKind::Choice) {
        auto* const box = new QComboBox;
        if (spec.initial.empty()) {
            box->addItem(qs(spec.unset), QString{});
        }
        for (const std::string& choice : spec.choices) {
            box->addItem(qs(choice), qs(choice));
        }
        connect(box, &QComboBox::currentIndexChanged, this,
                [=, this] { take(spec, box->currentData().toString().toStdString()); });
        return add(box,
                   [=](const std::string& text) { box->setCurrentIndex(box->findData(qs(text))); });
    }
    if (spec.kind == ParamKind::Integer) {
        auto* const box = new QSpinBox;
        const int least = static_cast<int>(spec.least);
        box->setKeyboardTracking(false);
        box->setRange(spec.initial.empty() ? least - 1 : least, static_cast<int>(spec.most));
        box->setSpecialValueText(spec.initial.empty() ? qs(spec.unset) : QString{});
        connect(box, &QSpinBox::valueChanged, this,
                [=, this](int value) { take(spec, value < least ? "" : std::to_string(value)); });
        return add(box, [=](const std::string& text) {
            box->setValue(parseNumber<int>(text).value_or(least - 1));
        });
    }
    auto* const box = new QLineEdit;
    box->setPlaceholderText(qs(spec.initial.empty() ? spec.unset : spec.initial));
    connect(box, &QLineEdit::editingFinished, this,
            [=, this] { take(spec, box->text().trimmed().toStdString()); });
    return add(box, [=](const std::string& text) { box->setText(qs(text)); });
}

void ParamForm::take(const ParamSpec& spec, const std::string& text)
{
    ParamValues next = m_values;
    next.erase(spec.key);
    try {
        if (!text.empty() && text != spec.initial) {
            spec.check(text);
            next[spec.key] = text;
        }
    } catch (const UsageError& error) {
        m_error->setText(error.what());
        m_error->show();
        return;
    }
    m_error->hide();
    if (std::exchange(m_values, next) != next) {
        Q_EMIT edited();
    }
}

void ParamForm::setValues(const ParamValues& values)
{
    m_values = values;
    m_error->hide();
    for (const Field& field : m_fields) {
        field.show(field.spec.text(values));
    }
}

} // namespace contactscope
