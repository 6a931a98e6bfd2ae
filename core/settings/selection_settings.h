#pragma once

#include "core/contacts/selection.h"
#include "core/settings/moment.h"
#include "core/settings/settings.h"

namespace contactscope {

/// A part of a recording, as a user names it. It can apply to several datasets.
struct SelectionSettings {
    std::optional<Moment> from{};
    std::optional<Moment> until{};
    std::vector<std::string> keptClasses{};
    std::vector<std::string> droppedClasses{};
    std::vector<std::string> keptPeople{};
    std::vector<std::string> droppedPeople{};
    std::optional<Duration> leastDuration{};

    [[nodiscard]] bool keepsAll() const { return *this == SelectionSettings{}; }
    /// "from 2 h, until 6 h, only NUR". Empty if it keeps all.
    [[nodiscard]] std::string describe(bool namesTheDropped = false) const;
    /// As a report may hold them: those who are left out are counted, not named.
    [[nodiscard]] SettingTexts publicTexts() const;
    /// Throws InputError for an unknown person or class, with near matches.
    [[nodiscard]] NetworkPtr applyTo(const NetworkPtr& whole, const Progress& progress = {}) const;

    static const Fields<SelectionSettings>& fields();
    friend bool operator==(const SelectionSettings&, const SelectionSettings&) = default;
};

/// "class" also stands for the first. Throws InputError for an unknown name, with near matches.
[[nodiscard]] const Attribute& attributeNamed(const std::string& name, const People& people);

/// Throws InputError for an unknown label, with near matches.
[[nodiscard]] PersonId personNamed(const std::string& label, const People& people);

} // namespace contactscope
