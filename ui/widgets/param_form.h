#pragma once

#include "core/base/params.h"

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

Q_SIGNALS:
    void edited();

private:
    struct Field {
        ParamSpec spec;
        std::function<void(const std::string&)> show;
    };

    QWidget* addField(const ParamSpec& spec);
    void take(const ParamSpec& spec, const std::string& text);

    std::vector<Field> m_fields;
    ParamValues m_values;
    QLabel* m_error;
};

} // namespace contactscope
