#pragma once

#include "core/analysis/analysis.h"

#include <CLI/App.hpp>

namespace contactscope {

/// One flag for each setting, under a heading in the help. What is given lands in `given`.
void addFlags(CLI::App& command, const Settings& defaults, SettingTexts& given,
              const std::string& heading);

/// Which contacts a command works on.
struct DataArguments {
    std::vector<std::string> inputs;
    SettingTexts import;
    SettingTexts direction;
    SettingTexts selection;

    /// All but the inputs themselves, which commands take in different ways.
    void addFlagsTo(CLI::App& command);
    /// Every file that will be read.
    [[nodiscard]] std::vector<std::string> files() const;
    /// Opens the inputs.
    [[nodiscard]] Request open(bool withChecksums = false) const;
};

/// Prints what there is to say about how the request's datasets were read, and returns it as a
/// report may hold it.
std::vector<std::string> printNotesOn(const Request& request);

} // namespace contactscope
