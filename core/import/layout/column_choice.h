#pragma once

#include "core/base/input_error.h"
#include "core/import/import_options.h"
#include "core/import/layout/column_guess.h"

namespace contactscope {

/// A table with no contacts to be found in it. Beside others in an archive it is passed over.
struct NotAContactTable : AmbiguousInput {
    using AmbiguousInput::AmbiguousInput;
};

/// Which columns hold the time and the two people.
struct ColumnChoice {
    /// Complete.
    ContactColumns columns;
    /// Those that the user has given.
    std::map<ColumnRole, std::size_t> chosen;
    /// Set if another choice fits too.
    std::string doubt;

    [[nodiscard]] std::optional<std::size_t> given(ColumnRole role) const
    {
        const auto found = chosen.find(role);
        return found == chosen.end() ? std::nullopt : std::optional{found->second};
    }

    [[nodiscard]] bool isTaken(std::size_t column) const
    {
        return column == columns.time || column == columns.source || column == columns.target;
    }
};

/// From the options, then the header, then the contents. Throws AmbiguousInput if it cannot tell.
[[nodiscard]] ColumnChoice chooseColumns(const std::string& name, const TableSample& sample,
                                         const ImportOptions& options);

} // namespace contactscope
