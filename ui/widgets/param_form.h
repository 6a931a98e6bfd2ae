#pragma once

#include "core/settings/params.h"

#include <QWidget>

#include <functional>
#include <vector>

class QFormLayout;
class QLabel;

namespace contactscope {

/// A field for each spec, named by its key. Its values are always valid: a bad entry is explained
/// below the form and changes nothing.
class ParamForm : public QWidget {
    Q_OBJECT

public:
    /// A `narrow` form has its labels above the fields.
    explicit ParamForm(const ParamSpecs& specs, bool narrow = true);

    /// Only what differs from the defaults.
    [[nodiscard]] const ParamValues& values() const { return m_values; }
    void setValues(const ParamValues& values);
    /// False while the last entry stands refused.
    [[nodiscard]] bool isValid() const;
    /// `keys` has blanks between them.
    void setShown(std::string_view keys, bool shown);

Q_SIGNALS:
    void edited();

private:
    struct Field {
        ParamSpec spec;
        std::function<void(const std::string&)> show;
    };

    QWidget* addField(const ParamSpec& spec);
    /// The field, beside its slider or its button to browse.
    QWidget* withHelpers(const ParamSpec& spec, QWidget* field);
    void take(const ParamSpec& spec, const std::string& text);

    std::vector<Field> m_fields;
    ParamValues m_values;
    QFormLayout* m_layout;
    QLabel* m_error;
};

} // namespace contactscope
