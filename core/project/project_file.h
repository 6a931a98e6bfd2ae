#pragma once

#include "core/base/input_error.h"
#include "core/project/project.h"

#include <string>
#include <vector>

namespace contactscope {

inline const std::string projectExtension = "contactscope";

struct ProjectInput {
    /// In memory, paths are absolute; the file has them relative to itself.
    InputSpec input;
    std::string sha256;
    bool ticked = true;

    friend bool operator==(const ProjectInput&, const ProjectInput&) = default;
};

/// A whole workspace.
struct Project {
    std::vector<ProjectInput> inputs;
    ViewSettings settings;
    std::string page = "overview";

    friend bool operator==(const Project&, const Project&) = default;
};

[[nodiscard]] ProjectInput projectInputOf(const Dataset& dataset, bool ticked);

void saveProject(const Project& project, const std::string& path);

/// Checks every setting. Throws InputError, with the field's name, and for a newer format.
[[nodiscard]] Project loadProject(const std::string& path);

/// An input is not where the project says.
struct MovedInput : InputError {
    MovedInput(const std::string& what, std::size_t position) : InputError(what), input(position) {}

    std::size_t input;
};

struct OpenedInputs {
    /// One for each input.
    std::vector<DatasetPtr> datasets;
    /// Those whose checksum is no longer the project's, each with a sentence that says so.
    std::vector<std::pair<std::size_t, std::string>> changed;
};

[[nodiscard]] OpenedInputs openInputs(const Project& project, const Progress& progress = {});

} // namespace contactscope
