#pragma once

#include "core/analyses/hcn/hcn_settings.h"
#include "core/project/project.h"

namespace contactscope {

struct ProjectInput;

/// All that is needed to simulate the same contacts again.
struct Simulation {
    HcnSettings network;
    SimulationSettings contacts;
    /// The dataset whose graph was weighted, if there was one, and its selection.
    std::shared_ptr<const ProjectInput> base{};
    SelectionSettings selection{};

    friend bool operator==(const Simulation& left, const Simulation& right);
};

/// A dataset as a project names it. It is looked for at its path, then in the library, and is then
/// simulated again.
struct ProjectInput {
    /// In memory, the source is an absolute path, a catalogue id, or empty for a simulation.
    InputSpec input;
    std::string sha256;
    bool ticked = true;
    /// For when it is shown again.
    DataChoices remembered{};
    std::optional<Simulation> simulation{};
    /// Version 1 asked fewer questions of a file, so its projects do not hold the answers.
    bool fromVersion1 = false;
    /// What the composed figure knows it by. Zero until it does.
    std::uint32_t id = 0;

    /// Whether it names a roster that is not there.
    [[nodiscard]] bool lacksRoster() const;

    friend bool operator==(const ProjectInput&, const ProjectInput&) = default;
};

[[nodiscard]] bool isCatalogueId(const std::string& source);

/// How a command names the dataset: by its id if it is the library's copy, or else by its path.
[[nodiscard]] InputSpec portableInputOf(const Dataset& dataset);

struct SimulatedDataset {
    DatasetPtr dataset;
    /// Set if some contacts found no room.
    std::string warning;
};

/// The contacts become a file in the user's data folder, so that a command can name them.
/// `base` is the open dataset for `simulation.base`.
[[nodiscard]] SimulatedDataset simulate(const Simulation& simulation,
                                        const std::vector<DatasetPtr>& base,
                                        const ImportOptions& options,
                                        const Progress& progress = {});

struct OpenedInput {
    /// Null if it could not be opened.
    DatasetPtr dataset;
    /// Why not, or that it is no longer the file that was saved with. It has no absolute path.
    std::string problem{};
};

/// One for each input. One that fails does not keep the others from opening.
[[nodiscard]] std::vector<OpenedInput> openInputs(const std::vector<ProjectInput>& inputs,
                                                  const Progress& progress = {});

} // namespace contactscope
