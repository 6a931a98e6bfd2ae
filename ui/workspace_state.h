#pragma once

#include "core/project/composition.h"
#include "core/project/project_file.h"

namespace contactscope {

/// What the window has open and has chosen, as a value that an undo can bring back.
struct WorkspaceState {
    struct Entry {
        DatasetPtr dataset;
        bool ticked = true;
        /// What was chosen when it was last shown.
        DataChoices remembered{};
        std::optional<Simulation> simulation{};
        /// How the Figure page's panels refer to it. Zero until one does.
        std::uint32_t id = 0;

        [[nodiscard]] ProjectInput asInput() const;

        friend bool operator==(const Entry&, const Entry&) = default;
    };

    std::vector<Entry> entries;
    ViewSettings settings;
    /// A project's inputs that could not be opened, by their position in it. They stay in the
    /// project.
    std::map<std::size_t, ProjectInput> absent{};

    [[nodiscard]] std::vector<DatasetPtr> ticked() const;

    [[nodiscard]] DatasetsById datasetsById() const;
    [[nodiscard]] Project asProject(const std::string& page) const;
    /// Every file and folder that is open or that a setting names.
    [[nodiscard]] std::vector<std::string> inputPaths() const;

    /// Adds the datasets, in place of any from the same source, and ticks only them.
    void add(const std::vector<DatasetPtr>& datasets);
    void remove(std::size_t entry);
    void rename(std::size_t entry, const std::string& name);
    /// A chart of this page, as `shown` makes it for the ticked datasets.
    void addToFigure(const PageSpec& page, const Analysis& analysis, const std::string& figureKey,
                     ViewSettings shown);
    void tickOnly(std::size_t entry);
    void setTicked(std::size_t entry, bool isTicked);

    friend bool operator==(const WorkspaceState&, const WorkspaceState&) = default;

private:
    /// Ticks only the chosen entries. Those that lose their tick remember the current choices.
    void show(const std::vector<std::size_t>& chosen);
};

} // namespace contactscope
