#include "core/project/project.h"
#include "core/analyses/hcn/hcn_model.h"

namespace contactscope {

ParamValues ViewSettings::pageParams(const std::string& pageId) const
{
    const auto found = pages.find(pageId);
    return found == pages.end() ? ParamValues{} : found->second;
}

void ViewSettings::setPageParams(const std::string& pageId, ParamValues values)
{
    std::erase_if(values, [](const auto& entry) { return entry.second.empty(); });
    pages.erase(pageId);
    if (!values.empty()) {
        pages[pageId] = std::move(values);
    }
}

Request ViewSettings::requestFor(const PageSpec& page, const Panel& panel,
                                 const std::vector<DatasetPtr>& datasets) const
{
    const Analysis& analysis = analysisNamed(panel.analysis);
    ParamValues values = panel.fixed;
    values.merge(pageParams(page.id));
    Request request{.datasets = {}, .params = resolveParams(analysis.params, values)};
    if (const auto own = request.params.find("delta"); own != request.params.end()) {
        own->second = delta;
    }
    if (analysis.needsData || hcnParams().source.text(request.params) == "dataset") {
        request.datasets = datasets;
        request.direction = direction;
        request.selection = selection;
    }
    return request;
}

} // namespace contactscope
