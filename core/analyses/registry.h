#pragma once

#include "core/analysis/analysis.h"

namespace contactscope {

/// Each is defined in the file of its topic.
Analysis summaryAnalysis();
Analysis activityAnalysis();
Analysis durationsAnalysis();
Analysis pathsAnalysis();
Analysis sweepAnalysis();
Analysis reachAnalysis();
Analysis fidelityAnalysis();
Analysis peopleAnalysis();
Analysis networkAnalysis();
Analysis mixingAnalysis();
Analysis orderAnalysis();
Analysis orderSweepAnalysis();
Analysis transitionsAnalysis();
Analysis paperAnalysis();
Analysis hcnAnalysis();
Analysis hcnDrawingAnalysis();
Analysis hcnStatisticsAnalysis();
Analysis hcnCommunitiesAnalysis();
Analysis hcnEnsembleAnalysis();
Analysis hcnListsAnalysis();

[[nodiscard]] const std::vector<Analysis>& analyses();
/// Throws UsageError if there is none.
[[nodiscard]] const Analysis& analysisNamed(const std::string& id);

/// One analysis on a page.
struct Panel {
    std::string analysis;
    /// Settings that the page fixes. They do not appear in its form.
    ParamValues fixed{};
    /// Whether the page shows only the summary.
    bool summaryOnly = false;
    /// Whether it starts with the first panel. The others wait until those that do have answered.
    bool leads = false;
    /// It takes one pass to make, so a huge report need not be kept while its page is hidden.
    bool cheapToRemake = false;
};

/// Analyses that the window shows together, under one form. The first gives the headline.
struct PageSpec {
    std::string id;
    std::string title;
    std::string help;
    std::vector<Panel> panels;
    /// What its "Paper settings" button sets, besides one-way contacts. Empty if it has none.
    ParamValues paperSettings{};

    /// The settings of all its analyses, each once.
    [[nodiscard]] ParamSpecs params() const;
};

[[nodiscard]] const std::vector<PageSpec>& pageSpecs();
/// Throws UsageError if there is none.
[[nodiscard]] const PageSpec& pageNamed(const std::string& id);

} // namespace contactscope
