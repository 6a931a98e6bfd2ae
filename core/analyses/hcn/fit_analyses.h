#pragma once

#include "core/analyses/outbreak/outbreak_settings.h"
#include "core/analysis/analysis.h"
#include "core/hcn/recording_fit.h"

namespace contactscope {

struct FitSettings {
    bool perCluster = false;

    static const Fields<FitSettings>& fields();
};

struct TwinSettings {
    FitSettings fit{};
    RunSettings runs{};

    static const Fields<TwinSettings>& fields();
};

struct WhatIfSettings {
    TwinSettings twin{};
    double budgetFactor = 1;
    std::string splitAttribute{};
    std::uint32_t parts = 2;
    std::string removedAttribute{};

    static const Fields<WhatIfSettings>& fields();
};

/// Each network keeps its last fit.
[[nodiscard]] std::shared_ptr<const RecordingFit>
fitOf(const ContactNetwork& network, const FitSettings& settings, const Progress& progress);

/// Of the request's first dataset, with its selection.
[[nodiscard]] HcnConfig fittedConfig(const Request& request, const FitSettings& settings,
                                     const Progress& progress);

/// A report that says why the network can have no twin: no step, or too many contacts.
[[nodiscard]] std::optional<Report> refusalOfTwins(const ContactNetwork& network);

/// Makes it read contacts as mutual, since an HCN's edges have no direction.
[[nodiscard]] Analysis onMutualContacts(Analysis analysis);

[[nodiscard]] const Analysis& fitAnalysis();
[[nodiscard]] const Analysis& twinAnalysis();
[[nodiscard]] const Analysis& whatIfAnalysis();

} // namespace contactscope
