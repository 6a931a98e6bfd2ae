#pragma once

#include "core/analysis/analysis.h"
#include "core/settings/params.h"

#include <CLI/App.hpp>

namespace contactscope {

/// One flag for each spec, under a heading in the help. What is given lands in `values`.
void addFlags(CLI::App& command, const ParamSpecs& specs, ParamValues& values,
              const std::string& heading);

/// Which contacts a command works on.
struct DataArguments {
    std::vector<std::string> inputs;
    ParamValues import;
    ParamValues direction;
    ParamValues selection;

    /// All but the inputs themselves, which commands take in different ways.
    void addFlagsTo(CLI::App& command);
    /// Every file that will be read.
    [[nodiscard]] std::vector<std::string> files() const;
    /// Opens the inputs, and prints and collects what there is to say about them.
    [[nodiscard]] Request open(std::vector<std::string>& notes, bool withChecksums = false) const;
};

} // namespace contactscope
