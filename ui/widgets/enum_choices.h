#pragma once

#include "core/base/enum_names.h"

#include <QComboBox>

namespace contactscope {

template <NamedEnum Enum>
void addChoices(QComboBox& box)
{
    for (const std::string& name : allNamesOf<Enum>()) {
        box.addItem(QString::fromStdString(name));
    }
}

/// Empty if the box shows an item that addChoices did not add.
template <NamedEnum Enum>
[[nodiscard]] std::optional<Enum> chosenIn(const QComboBox& box)
{
    return valueNamed<Enum>(box.currentText().toStdString());
}

} // namespace contactscope
