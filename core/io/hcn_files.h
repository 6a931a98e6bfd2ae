#pragma once

#include "core/contacts/timeline.h"
#include "core/hcn/weights.h"

#include <string>
#include <vector>

namespace contactscope {

/// Checks the fields' names and types. HcnConfig::validate() checks their values.
[[nodiscard]] HcnConfig parseHcnConfig(const std::string& json);
[[nodiscard]] std::string hcnConfigJson(const HcnConfig& config);
/// Parses and validates a file.
[[nodiscard]] HcnConfig loadHcnConfig(const std::string& path);

[[nodiscard]] const std::vector<std::string>& hcnPresetNames();
[[nodiscard]] HcnConfig hcnPreset(const std::string& name);

/// From a table with two people in each row, and a roster. The layers are not set.
[[nodiscard]] LayeredGraph readAttributedGraph(const std::string& edgePath,
                                               const std::string& rosterPath,
                                               std::vector<std::string>& warnings);

[[nodiscard]] std::string toGraphMl(const LayeredGraph& network, const HcnWeights& weights);

struct ContactListStyle {
    /// Adds a header, and two columns for each attribute.
    bool withAttributes = false;
    /// Makes that header say so.
    bool oneWay = false;
    /// Added to every time.
    Duration origin{0};
};

/// Rows of "t i j", with tabs.
[[nodiscard]] std::string contactListText(const Timeline& contacts, const People& people,
                                          const ContactListStyle& style,
                                          const Progress& progress = {});

} // namespace contactscope
