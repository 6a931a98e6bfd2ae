#pragma once

#include "ui/pages/analysis_page.h"

namespace contactscope {

class HcnEditor;
struct HcnConfig;
struct HcnModel;

/// The general page, with an editor for the configuration, and buttons to simulate and save.
class HcnPage : public AnalysisPage {
    Q_OBJECT

public:
    HcnPage(Workspace& workspace, const PageSpec& spec);

private:
    QWidget* makeModelTab();
    QWidget* makeOutputTab();
    void showSettings();
    void storeConfig(const HcnConfig& config);
    void fit();
    void simulate();
    using Contents = std::function<std::string(const std::string& path, const HcnModel&,
                                               const Settings&, const Progress&)>;
    /// Asks for a file, and writes to it what `contentsOf` makes of the current model.
    void saveAs(const QString& name, const Contents& contentsOf);
    /// With all the page's settings, the simulation's too.
    [[nodiscard]] Request currentRequest() const;

    HcnEditor* m_editor;
    SettingsForm* m_source;
    SettingsForm* m_simulation;
    JobRunner m_worker;
};

} // namespace contactscope
