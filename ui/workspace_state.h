#pragma once

#include "core/project/project.h"

namespace contactscope {

/// What the window has open and has chosen, as a value that an undo can bring back.
struct WorkspaceState {
    struct Entry {
        DatasetPtr dataset;
        bool ticked = true;

        friend bool operator==(const Entry&, const Entry&) = default;
    };

    std::vector<Entry> entries;
    ViewSettings settings;

    [[nodiscard]] std::vector<DatasetPtr> ticked() const;

    /// Adds the datasets, in place of any from the same source, and ticks only them.
    void add(const std::vector<DatasetPtr>& datasets);
    void remove(std::size_t entry);
    void tickOnly(std::size_t entry);

    friend bool operator==(const WorkspaceState&, const WorkspaceState&) = default;
};

} // namespace contactscope
