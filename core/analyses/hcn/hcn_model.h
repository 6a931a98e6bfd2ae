#pragma once

#include "core/analysis/analysis.h"
#include "core/graph/igraph_calls.h"
#include "core/hcn/weights.h"

namespace contactscope {

/// The settings that say which HCN is meant. Every HCN analysis has them.
struct HcnParams {
    ParamSpec config{.key = "config",
                     .label = "",
                     .help = "The configuration, as JSON",
                     .kind = ParamKind::Stored};
    ParamSpec source{.key = "source",
                     .label = "Network",
                     .help = "Draw the edges from the model, or weight a real network: a dataset's "
                             "aggregated graph with its "
                             "classes, or an edge list with an attribute table",
                     .kind = ParamKind::Choice,
                     .initial = "model",
                     .choices = {"model", "dataset", "files"}};
    ParamSpec edgeFile{.key = "edge-list",
                       .label = "Edge list",
                       .help = "A table with two people in each row",
                       .kind = ParamKind::File,
                       .unset = "none"};
    ParamSpec attributeFile{.key = "attribute-table",
                            .label = "Attribute table",
                            .help = "A table with a row for each person",
                            .kind = ParamKind::File,
                            .unset = "none"};
    ParamSpec method{.key = "method",
                     .label = "Communities by",
                     .help = "The algorithm that maximises modularity",
                     .kind = ParamKind::Choice,
                     .initial = "leiden",
                     .choices = {"leiden", "louvain"}};
    ParamSpec resolution{.key = "community-resolution",
                         .label = "Resolution",
                         .help = "Higher values give more and smaller communities",
                         .kind = ParamKind::Real,
                         .initial = "1",
                         .least = 0.01,
                         .most = 1000};

    ParamSpec attribute{.key = "attribute",
                        .label = "Which attribute",
                        .help =
                            "The attribute, by number, that colours people and sorts the matrix",
                        .kind = ParamKind::Integer,
                        .initial = "1",
                        .least = 1,
                        .most = HcnConfig::mostAttributes};

    /// These, and then `more`.
    [[nodiscard]] ParamSpecs with(const ParamSpecs& more) const;
};

[[nodiscard]] const HcnParams& hcnParams();

/// The configuration in these settings, or the default preset. It may be invalid.
[[nodiscard]] HcnConfig hcnConfigIn(const ParamValues& params);

/// What stays the same while the times, the budget and the compromise change.
struct HcnStructure {
    LayeredGraph network;
    /// For a dataset: each edge's contact time in seconds.
    std::vector<double> observed;
    std::vector<std::string> warnings;
    std::string name;
    Lazy<std::vector<Point>> layout;
    /// The mean clustering and the mean distance.
    Lazy<std::pair<double, MeanDistance>> measures;
};

/// A request's network with its weights. The last structure is kept, so a change of weights neither
/// draws nor lays it out again.
struct HcnModel {
    HcnModel(const Request& request, const Progress& progress);

    [[nodiscard]] const LayeredGraph& network() const { return structure->network; }
    [[nodiscard]] std::string caption() const;
    /// The layer that a setting names by its number. Throws UsageError if there is no such one.
    [[nodiscard]] std::optional<std::size_t> layerIn(const ParamSpec& spec,
                                                     const ParamValues& params) const;
    [[nodiscard]] Table peopleTable() const;

    /// With one attribute for each of the network's layers.
    HcnConfig config;
    std::shared_ptr<const HcnStructure> structure;
    HcnWeights weights;
    Detection detection;
};

} // namespace contactscope
