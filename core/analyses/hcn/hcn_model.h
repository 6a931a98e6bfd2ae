#pragma once

#include "core/analyses/hcn/hcn_settings.h"
#include "core/analysis/analysis.h"
#include "core/graph/igraph_calls.h"
#include "core/hcn/weights.h"

namespace contactscope {

/// What stays the same while the times, the budget and the compromise change.
struct HcnStructure {
    LayeredGraph network;
    /// For a dataset: each edge's contact time in seconds.
    std::vector<double> observed;
    std::vector<std::string> warnings;
    std::string name;
    /// The edge list and the attribute table, if it came from those.
    std::vector<InputFile> files;
    Lazy<std::vector<Point>> layout;
    /// The mean clustering and the mean distance.
    Lazy<std::pair<double, MeanDistance>> measures;
};

/// A request's network with its weights. The last structure is kept, so a change of weights neither
/// draws nor lays it out again.
struct HcnModel {
    /// The request must have been narrowed by an HCN analysis.
    HcnModel(const Request& request, const Progress& progress);

    [[nodiscard]] const LayeredGraph& network() const { return structure->network; }
    /// With its unit.
    [[nodiscard]] std::string describeBudget() const;
    [[nodiscard]] std::string caption() const;
    /// The position of the layer that a setting names by its number. Throws UsageError if there is
    /// no such one.
    [[nodiscard]] std::size_t layerNumbered(std::size_t number, std::string_view setting) const;
    [[nodiscard]] Table peopleTable() const;

    /// With one attribute for each of the network's layers.
    HcnConfig config;
    std::shared_ptr<const HcnStructure> structure;
    HcnWeights weights;
};

/// The edge list and the attribute table, if the network is read from files.
[[nodiscard]] std::vector<InputFile> hcnFilesOf(const Request& request, const Progress& progress);

[[nodiscard]] DataUse hcnDataUse(const Settings& settings);

/// An analysis of an HCN, with the settings that its function takes. They include HcnSettings.
template <HasFields Own>
[[nodiscard]] Analysis ofHcn(std::string id, std::string title, std::string description,
                             Report (*analyse)(const Request&, const Own&, const Progress&,
                                               const Publisher&))
{
    return {
        std::move(id),
        std::move(title),
        std::move(description),
        Own{},
        [analyse](const Request& request, const Progress& progress, const Publisher& publisher) {
            Report report = analyse(request, request.settings.as<Own>(), progress, publisher);
            report.provenance.otherFiles = hcnFilesOf(request, progress.cancelOnly());
            return report;
        },
        hcnDataUse};
}

} // namespace contactscope
