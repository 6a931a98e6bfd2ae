#pragma once

#include "core/analyses/registry.h"

#include <map>
#include <string>

namespace contactscope {

/// Everything that a user has chosen, apart from the datasets.
struct ViewSettings {
    Direction direction = Direction::Mutual;
    /// The δ of all pages, as typed.
    std::string delta = "avg";
    ParamValues selection;
    /// By page id. Where δ is optional, any value under "delta" switches the shared one on.
    std::map<std::string, ParamValues> pages;
    /// The size and look of exported figures.
    ParamValues figure;

    [[nodiscard]] ParamValues pageParams(const std::string& pageId) const;
    void setPageParams(const std::string& pageId, ParamValues values);
    /// What one of a page's panels is to compute.
    [[nodiscard]] Request requestFor(const PageSpec& page, const Panel& panel,
                                     const std::vector<DatasetPtr>& datasets) const;

    friend bool operator==(const ViewSettings&, const ViewSettings&) = default;
};

} // namespace contactscope
