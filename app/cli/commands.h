#pragma once

#include <CLI/App.hpp>

namespace contactscope {

/// One command for each analysis.
void addAnalysisCommands(CLI::App& app);

void addHcnCommand(CLI::App& app);

void addDatasetsCommand(CLI::App& app);

void addContactsCommand(CLI::App& app);

void addRunCommand(CLI::App& app);
void addManualCommand(CLI::App& app);

} // namespace contactscope
