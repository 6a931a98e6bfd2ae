#include "ui/widgets/param_form.h"

#include "core/base/input_error.h"
#include "ui/dialogs/file_prompts.h"
#include "ui/render/scale.h"
#include "ui/widgets/plain_text.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QSlider>
#include <QSpinBox>
#include <QToolButton>

#include <format>

namespace contactscope {

ParamForm::ParamForm(const ParamSpecs& specs, bool narrow)
    : m_layout(new QFormLayout(this)), m_error(plainLabel({}, "formError"))
{
    QFormLayout* const form = m_layout;
    form->setContentsMargins({});
    form->setRowWrapPolicy(narrow ? QFormLayout::WrapAllRows : QFormLayout::DontWrapRows);
    form->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    form->setVerticalSpacing(4);
    for (const ParamSpec& spec : specs) {
        // A δ that is always needed has the window's slider as its field.
        if ((spec.kind == ParamKind::Delta && !spec.initial.empty())
            || spec.kind == ParamKind::Stored) {
            continue;
        }
        QWidget* const field = addField(spec);
        field->setObjectName(toQString(spec.key));
        field->setAccessibleName(toQString(spec.label));
        field->setToolTip(toolTipOf(toQString(spec.help)));
        if (qobject_cast<QCheckBox*>(field)) {
            form->addRow(field);
        } else {
            form->addRow(toQString(spec.label), withHelpers(spec, field));
        }
    }
    m_error->hide();
    m_error->setStyleSheet("color: white; background: #a8400a; padding: 3px");
    form->addRow(m_error);
    setValues({});
}

QWidget* ParamForm::addField(const ParamSpec& spec)
{
    const auto add = [&](QWidget* field, std::function<void(const std::string&)> show) {
        m_fields.push_back({spec, [field, show = std::move(show)](const std::string& text) {
                                // A line edit reports only what the user does, and its clear button
                                // needs its signals.
                                const QSignalBlocker quiet(qobject_cast<QLineEdit*>(field) ? nullptr
                                                                                           : field);
                                show(text);
                            }});
        return field;
    };
    if (spec.kind == ParamKind::Flag || spec.kind == ParamKind::Delta) {
        auto* const box = new QCheckBox(toQString(spec.label));
        const std::string on = spec.kind == ParamKind::Flag ? "true" : "avg";
        const std::string off = spec.kind == ParamKind::Flag ? "false" : "";
        connect(box, &QCheckBox::toggled, this,
                [=, this](bool checked) { take(spec, checked ? on : off); });
        return add(box, [=](const std::string& text) { box->setChecked(text != off); });
    }
    if (spec.kind == ParamKind::Choice) {
        auto* const box = new QComboBox;
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        if (spec.initial.empty()) {
            box->addItem(toQString(spec.unset), QString{});
        }
        for (const std::string& choice : spec.choices) {
            box->addItem(toQString(choice), toQString(choice));
        }
        connect(box, &QComboBox::currentIndexChanged, this,
                [=, this] { take(spec, box->currentData().toString().toStdString()); });
        return add(box, [=](const std::string& text) {
            box->setCurrentIndex(box->findData(toQString(text)));
        });
    }
    if (spec.kind == ParamKind::Integer) {
        auto* const box = new QSpinBox;
        const int least = static_cast<int>(spec.least);
        box->setKeyboardTracking(false);
        box->setMinimumWidth(60);
        box->setRange(spec.initial.empty() ? least - 1 : least, static_cast<int>(spec.most));
        box->setSpecialValueText(spec.initial.empty() ? toQString(spec.unset) : QString{});
        connect(box, &QSpinBox::valueChanged, this,
                [=, this](int value) { take(spec, value < least ? "" : std::to_string(value)); });
        return add(box, [=](const std::string& text) {
            box->setValue(parseNumber<int>(text).value_or(least - 1));
        });
    }
    auto* const box = new QLineEdit;
    box->setPlaceholderText(toQString(spec.initial.empty() ? spec.unset : spec.initial));
    connect(box, &QLineEdit::editingFinished, this,
            [=, this] { take(spec, box->text().trimmed().toStdString()); });
    // The clear button does not end the editing.
    connect(box, &QLineEdit::textEdited, this, [=, this](const QString& text) {
        if (text.isEmpty() && box->isClearButtonEnabled()) {
            take(spec, "");
        }
    });
    return add(box, [=](const std::string& text) {
        if (box->text() != toQString(text)) {
            box->setText(toQString(text));
        }
    });
}

QWidget* ParamForm::withHelpers(const ParamSpec& spec, QWidget* field)
{
    const auto [low, high] = spec.slider;
    if (spec.kind != ParamKind::File && low == high) {
        return field;
    }
    auto* const both = new QWidget;
    auto* const row = new QHBoxLayout(both);
    row->setContentsMargins({});
    row->setSpacing(3);

    const auto showText = m_fields.back().show;
    if (spec.kind == ParamKind::File) {
        auto* const browse = new QToolButton;
        browse->setText("…");
        browse->setAccessibleName(tr("Browse"));
        connect(browse, &QToolButton::clicked, this, [=, this] {
            askToOpen(this, toQString(spec.label), "*", [=, this](const QString& path) {
                showText(path.toStdString());
                take(spec, path.toStdString());
            });
        });
        row->addWidget(field);
        row->addWidget(browse);
        return both;
    }
    const Scale scale{{low, high}, false, 0, 100};
    auto* const slider = new QSlider(Qt::Horizontal);
    slider->setObjectName(toQString(spec.key + "Slider"));
    slider->setAccessibleName(toQString(spec.label));
    slider->setRange(0, 100);
    connect(slider, &QSlider::valueChanged, this, [=, this](int position) {
        const std::string text = std::format("{:.4g}", scale.value(position));
        showText(text);
        take(spec, text);
    });
    m_fields.back().show = [=](const std::string& text) {
        const QSignalBlocker quiet(slider);
        showText(text);
        if (const auto value = parseNumber<double>(text)) {
            slider->setValue(qRound(std::clamp(scale.position(*value), 0.0, 100.0)));
        }
    };
    field->setFixedWidth(3 * fontMetrics().height());
    row->addWidget(slider);
    row->addWidget(field);
    return both;
}

void ParamForm::setShown(std::string_view keys, bool shown)
{
    for (int row = 0; row < std::ssize(m_fields); ++row) {
        if (isOneOf(m_fields[row].spec.key, keys) && m_layout->isRowVisible(row) != shown) {
            m_layout->setRowVisible(row, shown);
        }
    }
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
    for (const Field& other : m_fields) { // One that was refused must not stay on show.
        if (other.spec.key != spec.key) {
            other.show(other.spec.text(next));
        }
    }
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

bool ParamForm::isValid() const
{
    return m_error->isHidden();
}

} // namespace contactscope
