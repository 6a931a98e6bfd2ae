#pragma once

#include "core/contacts/dataset.h"
#include "core/report/report.h"
#include "core/settings/params.h"

#include <functional>
#include <optional>

namespace contactscope {

/// All that a result depends on. Equal requests give equal reports.
struct Request {
    std::vector<DatasetPtr> datasets;
    /// Without it, each dataset is read as its file says.
    std::optional<Direction> direction{};
    ParamValues params{};
    /// Values for selectionParams().
    ParamValues selection{};

    /// The dataset's contacts as this request sees them, unless `forced` sets the direction.
    [[nodiscard]] NetworkPtr networkOf(const Dataset& dataset, const Progress& progress,
                                       std::optional<Direction> forced = {}) const;

    friend bool operator==(const Request&, const Request&) = default;
};

using Computation = std::function<Report(const Request&, const Progress&, const Publish&)>;

/// Declared once, an analysis gets its command, its flags, its form and its help.
struct Analysis {
    std::string id;
    std::string title;
    /// Empty for a part of another analysis, which has no command of its own.
    std::string description;
    ParamSpecs params;
    Computation compute;
    bool needsData = true;

    /// Checks the settings, computes, and records where the result came from.
    [[nodiscard]] Report run(Request request, const Progress& progress = {},
                             const Publish& publish = {}) const;
};

/// One dataset's share of a request. The network has at least one contact.
struct Context {
    const Dataset& dataset;
    const ContactNetwork& network;
    const ParamValues& params;
    const Progress& progress;
    /// Never empty.
    const Publish& publish;
};

/// Runs an analysis of one network on each dataset of the request, names the data on every figure,
/// and merges several reports into a comparison.
[[nodiscard]] Computation perDataset(std::function<Report(const Context&)> analyse);

/// The first dataset's selected contacts, as a file that opens with the same people, times and
/// direction.
[[nodiscard]] std::string selectedContactsText(const Request& request,
                                               const Progress& progress = {});

} // namespace contactscope
