#include "ui/pages/pages.h"

namespace contactscope {

AnalysisPage* makePage(Workspace& workspace, const PageSpec& spec)
{
    return new AnalysisPage(workspace, spec);
}

} // namespace contactscope
