#pragma once

#include "ui/pages/analysis_page.h"

namespace contactscope {

class HcnEditor;
struct HcnConfig;
struct HcnModel;

/// The general page, with an editor for the configuration and the ways out of it.
class HcnPage : public AnalysisPage {
    Q_OBJECT

public:
    HcnPage(Workspace& workspace, const PageSpec& spec);

private:
    QWidget* makeModelTab();
    QWidget* makeOutputTab();
    void showSettings();
    void store(const HcnConfig& config);
    void simulate();
    /// Asks for a file, and writes to it what `contentsOf` makes of the current model.
    void saveAs(const QString& name,
                const std::function<std::string(const HcnModel&, const ParamValues&,
                                                const Progress&)>& contentsOf);
    [[nodiscard]] Request currentRequest() const;

    HcnEditor* m_editor;
    ParamForm* m_source;
    ParamForm* m_simulation;
    JobRunner m_worker;
};

} // namespace contactscope
