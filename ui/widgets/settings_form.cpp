#include "ui/widgets/settings_form.h"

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

#include <QColorDialog>
#include <QCompleter>
#include <QFontDatabase>
#include <format>

namespace contactscope {
namespace {

void arrange(QFormLayout& form, bool narrow)
{
    form.setContentsMargins({});
    form.setRowWrapPolicy(narrow ? QFormLayout::WrapAllRows : QFormLayout::DontWrapRows);
    form.setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    form.setVerticalSpacing(4);
}

std::string textAtSlider(const FieldSpec& spec, const Scale& scale, int position)
{
    if (!scale.log) {
        return std::format("{:.4g}", scale.value(position));
    }
    const double value = position == 0 && spec.least == 0 ? 0 : scale.value(position);
    return spec.kind == FieldKind::Span && value > 0 ? textOf(roundDuration(value))
                                                     : std::format("{:.2g}", value);
}

} // namespace

SettingsForm::SettingsForm(Settings settings, bool narrow)
    : m_settings(std::move(settings)), m_layout(new QFormLayout(this)),
      m_error(plainLabel({}, "formError"))
{
    arrange(*m_layout, narrow);
    std::vector<Settings::Entry> entries = m_settings.entries();
    std::ranges::stable_partition(
        entries, [](const Settings::Entry& entry) { return !entry.spec->isFolded; });
    QFormLayout* form = m_layout;
    for (const Settings::Entry& entry : entries) {
        const FieldSpec& spec = *entry.spec;
        if (spec.isFolded && narrow && form == m_layout) {
            form = addFold();
        }
        // A δ that is always needed has the window's slider as its field.
        if ((spec.kind == FieldKind::LongestWait && !spec.initialText().empty())
            || spec.kind == FieldKind::Document) {
            continue;
        }
        QWidget* const field = addField(spec);
        field->setObjectName(toQString(spec.key));
        field->setAccessibleName(toQString(spec.label));
        field->setToolTip(toolTipOf(toQString(spec.help)));
        // With room under the field to say what is wrong with it.
        auto* const holder = new QWidget;
        auto* const column = new QVBoxLayout(holder);
        column->setContentsMargins({});
        column->setSpacing(2);
        column->addWidget(withHelpers(spec, field));
        m_rows.back().field = field;
        m_rows.back().holder = holder;
        if (qobject_cast<QCheckBox*>(field)) {
            form->addRow(holder);
        } else {
            auto* const label = new QLabel(toQString(spec.label));
            label->setBuddy(field);
            form->addRow(label, holder);
        }
    }
    m_error->hide();
    m_error->setStyleSheet("color: white; background: #a8400a; padding: 3px");
    m_error->setParent(this);
    setSettings({});
}

QFormLayout* SettingsForm::addFold()
{
    m_more = new QToolButton;
    m_more->setObjectName("more");
    m_more->setText(tr("More"));
    m_more->setCheckable(true);
    m_more->setAutoRaise(true);
    m_more->setArrowType(Qt::RightArrow);
    m_more->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    auto* const fold = new QWidget;
    auto* const form = new QFormLayout(fold);
    arrange(*form, true);
    m_layout->addRow(m_more);
    m_layout->addRow(fold);
    fold->hide();
    connect(m_more, &QToolButton::toggled, fold, [this, fold](bool open) {
        fold->setVisible(open);
        m_more->setArrowType(open ? Qt::DownArrow : Qt::RightArrow);
    });
    return form;
}

QWidget* SettingsForm::addField(const FieldSpec& spec)
{
    const auto add = [&](QWidget* field, std::function<void(const std::string&)> show) {
        m_rows.push_back({&spec, [field, show = std::move(show)](const std::string& text) {
                              // A line edit reports only what the user does, and its clear button
                              // needs its signals.
                              const QSignalBlocker quiet(qobject_cast<QLineEdit*>(field) ? nullptr
                                                                                         : field);
                              show(text);
                          }});
        return field;
    };
    if (spec.kind == FieldKind::Flag || spec.kind == FieldKind::LongestWait) {
        auto* const box = new QCheckBox(toQString(spec.label));
        const std::string on =
            spec.kind == FieldKind::Flag ? textOf(true) : textOf(Delta{UsualDelta{}});
        const std::string off = spec.kind == FieldKind::Flag ? textOf(false) : textOf(noLimit);
        connect(box, &QCheckBox::toggled, this,
                [=, this, &spec](bool checked) { take(spec, checked ? on : off); });
        return add(box, [=](const std::string& text) { box->setChecked(text != off); });
    }
    if (spec.kind == FieldKind::Choice || spec.kind == FieldKind::Quantity
        || spec.kind == FieldKind::Font) {
        auto* const box = new QComboBox;
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        if (spec.initialText().empty()) {
            box->addItem(toQString(spec.unset), QString{});
        }
        for (const std::string& choice : spec.choices) {
            box->addItem(toQString(choice), toQString(choice));
        }
        for (const QString& family : spec.kind == FieldKind::Font
                                         ? QFontDatabase::families(QFontDatabase::Latin)
                                         : QStringList{}) {
            box->addItem(family, family);
        }
        connect(box, &QComboBox::currentIndexChanged, this,
                [=, this, &spec] { take(spec, box->currentData().toString().toStdString()); });
        return add(box, [=](const std::string& text) {
            if (box->findData(toQString(text)) < 0) {
                box->addItem(toQString(printable(text)), toQString(text));
            }
            box->setCurrentIndex(box->findData(toQString(text)));
        });
    }
    if (spec.kind == FieldKind::Integer) {
        auto* const box = new QSpinBox;
        const int least = static_cast<int>(spec.least);
        box->setKeyboardTracking(false);
        box->setMinimumWidth(60);
        box->setRange(spec.initialText().empty() ? least - 1 : least, static_cast<int>(spec.most));
        box->setSpecialValueText(spec.initialText().empty() ? toQString(spec.unset) : QString{});
        connect(box, &QSpinBox::valueChanged, this, [=, this, &spec](int value) {
            take(spec, value < least ? "" : std::to_string(value));
        });
        return add(box, [=](const std::string& text) {
            box->setValue(parseNumber<int>(text).value_or(least - 1));
        });
    }
    auto* const box = new QLineEdit;
    box->setPlaceholderText(
        toQString(spec.initialText().empty() ? spec.unset : spec.initialText()));
    connect(box, &QLineEdit::editingFinished, this, [=, this, &spec] {
        take(spec, box->text().trimmed().toStdString());
        box->setModified(!isValid());
    });
    // The clear button does not end the editing.
    connect(box, &QLineEdit::textEdited, this, [=, this, &spec](const QString& text) {
        if (text.isEmpty() && box->isClearButtonEnabled()) {
            take(spec, "");
        }
    });
    return add(box, [=](const std::string& text) {
        if (box->text() != toQString(text)) {
            box->setText(toQString(text));
            box->setCursorPosition(0); // Or a long number would show only its last digits.
        }
    });
}

QWidget* SettingsForm::withHelpers(const FieldSpec& spec, QWidget* field)
{
    const auto [low, high] = spec.slider;
    const bool hasChooser = spec.kind == FieldKind::File || spec.kind == FieldKind::Colours;
    if (!hasChooser && low == high) {
        return field;
    }
    auto* const both = new QWidget;
    auto* const row = new QHBoxLayout(both);
    row->setContentsMargins({});
    row->setSpacing(3);

    const auto showText = m_rows.back().show;
    if (hasChooser) {
        auto* const browse = new QToolButton;
        browse->setText("…");
        browse->setAccessibleName(tr("Browse"));
        connect(browse, &QToolButton::clicked, this, [=, this, &spec] {
            const auto choose = [=, this, &spec](const QString& text) {
                showText(text.toStdString());
                take(spec, text.toStdString());
            };
            if (spec.kind == FieldKind::File) {
                askToOpen(this, toQString(spec.label), "*", choose);
                return;
            }
            auto* const dialog = new QColorDialog(this);
            dialog->setAttribute(Qt::WA_DeleteOnClose);
            dialog->setWindowTitle(tr("Add a colour"));
            connect(dialog, &QColorDialog::colorSelected, this,
                    [=, this, &spec](const QColor& colour) {
                        const QString before = toQString(m_settings.at(spec.key).text());
                        choose(before + (before.isEmpty() ? "" : ", ") + colour.name());
                    });
            dialog->open();
        });
        row->addWidget(field);
        row->addWidget(browse);
        return both;
    }
    const Scale scale{{low, high}, spec.isSliderLogarithmic, 0, 100};
    auto* const slider = new QSlider(Qt::Horizontal);
    slider->setObjectName(toQString(spec.key + "Slider"));
    slider->setAccessibleName(toQString(spec.label));
    slider->setRange(0, 100);
    connect(slider, &QSlider::valueChanged, this, [=, this, &spec](int position) {
        const std::string text = textAtSlider(spec, scale, position);
        showText(text);
        take(spec, text);
    });
    m_rows.back().show = [=](const std::string& text) {
        const QSignalBlocker quiet(slider);
        showText(text);
        if (text.empty()) {
            slider->setValue(50);
        } else { // A word, such as "forever", is beyond the right end.
            const auto value = spec.kind == FieldKind::Span
                                   ? parseDuration(text).transform(toSeconds)
                                   : parseNumber<double>(text);
            slider->setValue(value ? qRound(scale.position(std::clamp(*value, low, high))) : 100);
        }
    };
    field->setFixedWidth((spec.isSliderLogarithmic ? 4 : 3) * fontMetrics().height());
    row->addWidget(slider);
    row->addWidget(field);
    return both;
}

void SettingsForm::setShown(std::initializer_list<std::string_view> keys, bool shown)
{
    for (const std::string_view key : keys) {
        QWidget* const holder =
            std::ranges::find(m_rows, m_settings.at(key).spec, &Row::spec)->holder;
        if (m_layout->isRowVisible(holder) != shown) {
            m_layout->setRowVisible(holder, shown);
        }
    }
}

bool SettingsForm::refuse(std::string_view key, const QString& why)
{
    const auto row = std::ranges::find(
        m_rows, key, [](const Row& each) { return std::string_view(each.spec->key); });
    QWidget* const field = row == m_rows.end() ? nullptr : row->field;
    if (QWidget* const before = std::exchange(m_refused, field);
        before != nullptr && before != field) {
        before->setStyleSheet({});
    }
    if (field != nullptr) {
        field->setStyleSheet("QLineEdit, QSpinBox { border: 2px solid #d55e00 }");
        row->holder->layout()->addWidget(m_error);
        m_error->setText(why);
    }
    m_error->setVisible(field != nullptr);
    return field != nullptr;
}

void SettingsForm::offerPeople(const People& people)
{
    const std::span<const std::string> labels = people.labels;
    for (const Row& row : m_rows) {
        if (auto* const box = row.spec->kind == FieldKind::Quantity
                                  ? qobject_cast<QComboBox*>(row.field)
                                  : nullptr) {
            const QSignalBlocker quiet(box);
            while (box->count() > 1 + std::ssize(row.spec->choices)) {
                box->removeItem(box->count() - 1);
            }
            for (const Attribute& attribute : people.attributes) {
                box->addItem(toQString(printable(attribute.name)), toQString(attribute.name));
            }
            row.show(m_settings.at(row.spec->key).text());
        }
        if (row.spec->kind == FieldKind::Person) {
            QStringList names;
            for (const std::string& label :
                 labels.first(labels.size() <= 20'000 ? labels.size() : 0)) {
                names << toQString(label);
            }
            auto* const field = qobject_cast<QLineEdit*>(row.field);
            field->setClearButtonEnabled(true);
            delete field->completer();
            field->setCompleter(new QCompleter(names, field));
        }
    }
}

void SettingsForm::take(const FieldSpec& spec, const std::string& text)
{
    const Settings before = m_settings;
    try {
        m_settings.setText(spec.key, text);
    } catch (const UsageError& error) {
        refuse(spec.key, error.what());
        return;
    }
    refuse({}, {});
    for (const Row& other : m_rows) { // An entry that was refused must not stay on show.
        if (other.spec != &spec) {
            other.show(m_settings.at(other.spec->key).text());
        }
    }
    if (m_settings != before) {
        Q_EMIT edited();
    }
}

void SettingsForm::setSettings(const Settings& values)
{
    m_settings.take(values);
    refuse({}, {});
    for (const Row& row : m_rows) {
        const Settings::Entry& entry = m_settings.at(row.spec->key);
        row.show(entry.text());
        if (m_more != nullptr && row.spec->isFolded
            && !entry.isDefault()) { // Nothing that is set stays out of sight.
            m_more->setChecked(true);
        }
    }
}

bool SettingsForm::isValid() const
{
    return m_refused == nullptr;
}

} // namespace contactscope
