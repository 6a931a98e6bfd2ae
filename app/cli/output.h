#pragma once

#include "core/report/report.h"
#include "core/settings/figure_options.h"
#include "core/settings/settings.h"

#include <CLI/App.hpp>

namespace contactscope {

/// Where a command's report goes.
struct Output {
    bool json = false;
    std::vector<std::string> files;
    /// The key of the one figure or table that is wanted.
    std::string only;
    SettingTexts figure;

    void addFlagsTo(CLI::App& command);

    /// Refuses, before any work is done, a file of an unknown kind or one that is also an input.
    void check(const std::vector<std::string>& inputs) const;

    [[nodiscard]] bool wantsFolder() const;
    [[nodiscard]] bool wantsFigures() const;

    /// Prints the report's warnings too. `notes` have been printed already, and only join the JSON.
    void deliver(Report report, const std::vector<std::string>& notes = {}) const;
};

void addThreadsFlag(CLI::App& command);
void printWarnings(const std::vector<std::string>& warnings);
void writeFolder(const std::string& folder, const std::vector<Report>& reports,
                 const std::vector<std::string>& notes, const FigureOptions& figure);

} // namespace contactscope
