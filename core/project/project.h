#pragma once

#include "core/analyses/registry.h"
#include "core/settings/figure_options.h"

namespace contactscope {

/// Everything that a user has chosen, apart from the datasets.
struct ViewSettings {
    Direction direction = Direction::Mutual;
    /// The δ of all pages. A page's own δ only says whether it limits waiting at all.
    Delta delta = NamedGap::Mean;
    SelectionSettings selection;
    /// By page id, for the pages that have been set up.
    std::map<std::string, Settings> pages;
    FigureOptions figure;

    [[nodiscard]] Settings of(const PageSpec& page) const;
    /// Changes those of the page's settings that are among `values`.
    void set(const PageSpec& page, const Settings& values);
    template <HasFields Own>
    void edit(const PageSpec& page, const std::function<void(Own&)>& change)
    {
        Settings values = of(page);
        values.edit(change);
        set(page, values);
    }

    /// What one of a page's panels is to compute.
    [[nodiscard]] Request requestFor(const PageSpec& page, const Panel& panel,
                                     const std::vector<DatasetPtr>& datasets) const;

    /// The direction and δ.
    static const Fields<ViewSettings>& fields();
    friend bool operator==(const ViewSettings&, const ViewSettings&) = default;
};

} // namespace contactscope
