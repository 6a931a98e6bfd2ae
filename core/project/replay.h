#pragma once

#include "core/project/composition.h"

namespace contactscope {

/// The reports of every page for the ticked datasets. The HCN and Paper pages, which do not depend
/// on them, join in if they have been set up or are the `currentPage`. An analysis that refuses its
/// input gives a report that says why. The composed figure, which may use any dataset that is
/// `open`, comes first.
[[nodiscard]] std::vector<Report> computeEverything(const ViewSettings& settings,
                                                    const std::vector<DatasetPtr>& datasets,
                                                    const std::string& currentPage,
                                                    const DatasetsById& open = {},
                                                    const Progress& progress = {});

/// Shell commands, one on a line, that make what the page shows.
[[nodiscard]] std::string commandLinesFor(const ViewSettings& settings,
                                          const std::vector<DatasetPtr>& datasets,
                                          const PageSpec& page,
                                          const std::vector<Report>& shown = {});

} // namespace contactscope
