#pragma once

#include "core/report/report.h"
#include "core/settings/figure_options.h"
#include "core/settings/settings.h"

#include <CLI/App.hpp>

namespace contactscope {

/// A file that a command writes besides its report.
struct ExtraFile {
    /// Empty if it is not wanted.
    std::string path;
    std::function<std::string()> contents;
};

/// "-" stands for standard output.
[[nodiscard]] std::string outputPath(const std::string& typed);

/// Where a command's report goes.
struct Output {
    bool json = false;
    std::vector<std::string> files;
    /// The key of the one figure or table that is wanted.
    std::string only;
    SettingTexts figure;

    void addFlagsTo(CLI::App& command);

    /// Refuses, before any work is done, a file of an unknown kind, one that is an input, and two
    /// with one name.
    void check(const std::vector<std::string>& inputs,
               const std::vector<std::string>& extraPaths = {}) const;

    [[nodiscard]] bool wantsFolder() const;
    /// Whether any output states where the result came from, and so needs checksums.
    [[nodiscard]] bool wantsProvenance() const;
    [[nodiscard]] bool wantsFigures() const;

    /// Prints the report's warnings too. `notes` have been printed already, and only join the JSON.
    void deliver(Report report, const std::vector<std::string>& notes = {},
                 const std::vector<ExtraFile>& extras = {}) const;
};

void addThreadsFlag(CLI::App& command);
void printWarnings(const std::vector<std::string>& warnings);
void writeFolder(const std::string& folder, const std::vector<Report>& reports,
                 const std::vector<std::string>& notes, const FigureOptions& figure,
                 const std::vector<std::string>& otherInputs = {});

} // namespace contactscope
