#pragma once

#include "core/project/project.h"

namespace contactscope {

/// By their ids in the project.
using DatasetsById = std::map<std::uint32_t, DatasetPtr>;

/// The settings that the panel's analysis runs with: its frozen ones, or else its page's.
[[nodiscard]] Settings settingsOf(const ComposedPanel& panel, ViewSettings settings);

/// The reports behind a composed figure. Those whose request is unchanged are not computed again.
class Composition {
public:
    /// Throws InputError, which names the panel, if one cannot be made.
    Composition(const ViewSettings& settings, const DatasetsById& datasets,
                const Progress& progress, const Composition* earlier = nullptr);

    /// With their edits.
    [[nodiscard]] const std::vector<Figure>& figures() const { return m_figures; }
    [[nodiscard]] std::vector<Report> reports() const;
    /// A report that holds the figure as one sheet, and each panel's table.
    [[nodiscard]] Report asReport() const;

private:
    struct Computed {
        std::string analysis;
        Request request;
        ReportPtr report;
    };

    [[nodiscard]] ReportPtr find(const std::string& analysis, const Request& request) const;

    std::vector<Computed> m_computed;
    std::vector<Figure> m_figures;
};

} // namespace contactscope
