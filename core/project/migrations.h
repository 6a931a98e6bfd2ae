#pragma once

#include "core/project/project_file.h"

namespace contactscope {

/// Gives a project that was read from a version 1 file the meaning that it had then.
void migrateFromVersion1(Project& project);

} // namespace contactscope
