#pragma once

#include "core/project/project_inputs.h"

namespace contactscope {

inline const std::string projectExtension = "contactscope";

/// A whole workspace.
struct Project {
    std::vector<ProjectInput> inputs;
    ViewSettings settings;
    std::string page = "overview";

    friend bool operator==(const Project&, const Project&) = default;
};

/// Paths are stored relative to the project, so that it can be moved with its data.
void saveProject(const Project& project, const std::string& path);

/// Checks every setting, and brings an older format up to date. Throws InputError, with the field's
/// name, and for a newer format.
[[nodiscard]] Project loadProject(const std::string& path);

} // namespace contactscope
