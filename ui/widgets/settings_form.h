#pragma once

#include "core/settings/settings.h"

#include <QWidget>

#include <functional>
#include <vector>

class QFormLayout;
class QLabel;
class QToolButton;

namespace contactscope {

/// A field for each setting, named by its key. Its values are always valid: a bad entry is
/// explained under its field and changes nothing.
class SettingsForm : public QWidget {
    Q_OBJECT

public:
    /// A `narrow` form has its labels above the fields, and folds the rarer ones under More.
    explicit SettingsForm(Settings settings, bool narrow = true);

    [[nodiscard]] const Settings& settings() const { return m_settings; }
    /// Takes those of the values for which it has a field.
    void setSettings(const Settings& values);
    /// False while the last entry stands refused.
    [[nodiscard]] bool isValid() const;
    /// Throws for a key that it lacks.
    void setShown(std::initializer_list<std::string_view> keys, bool shown);

    /// What the fields for people and for attributes offer.
    void offerPeople(const People& people);
    /// Marks a field and says why, or with no key clears the mark. False if it has no such field.
    bool refuse(std::string_view key, const QString& why);

Q_SIGNALS:
    void edited();

private:
    struct Row {
        const FieldSpec* spec;
        std::function<void(const std::string&)> show;
        QWidget* field = nullptr;
        QWidget* holder = nullptr;
    };

    QFormLayout* addFold();
    QWidget* addField(const FieldSpec& spec);
    /// The field, beside its slider or its button to browse.
    QWidget* withHelpers(const FieldSpec& spec, QWidget* field);
    void take(const FieldSpec& spec, const std::string& text);

    std::vector<Row> m_rows;
    Settings m_settings;
    QFormLayout* m_layout;
    QLabel* m_error;
    QToolButton* m_more = nullptr;
    QWidget* m_refused = nullptr;
};

} // namespace contactscope
