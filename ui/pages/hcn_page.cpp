#include "ui/pages/hcn_page.h"

#include "core/analyses/hcn/fit_analyses.h"
#include "core/analyses/hcn/hcn_model.h"
#include "core/analyses/hcn/hcn_simulation.h"
#include "core/files/inputs.h"
#include "core/report/graphml.h"
#include "core/settings/hcn_files.h"
#include "ui/dialogs/file_prompts.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/hcn_editor.h"
#include "ui/widgets/plain_text.h"
#include "ui/widgets/settings_form.h"

#include <QComboBox>
#include <QHBoxLayout>
#include <QRandomGenerator>
#include <QTabWidget>

namespace contactscope {
namespace {

QWidget* tabOf(const QList<QWidget*>& widgets)
{
    auto* const tab = new QWidget;
    auto* const column = new QVBoxLayout(tab);
    column->setContentsMargins(6, 6, 6, 6);
    column->setSpacing(4);
    for (QWidget* widget : widgets) {
        column->addWidget(widget);
    }
    column->addStretch();
    return tab;
}

} // namespace

HcnPage::HcnPage(Workspace& workspace, const PageSpec& spec)
    : AnalysisPage(workspace, spec, false), m_editor(new HcnEditor),
      m_source(new SettingsForm(HcnSettings{}, false)),
      m_simulation(new SettingsForm(SimulationSettings{}, false)), m_worker(workspace.jobs())
{
    auto* const tabs = new QTabWidget;
    tabs->setObjectName("hcnTabs");
    form().setShown({"source", "edge-list", "attribute-table"}, false);
    tabs->addTab(makeModelTab(), tr("&Model"));
    tabs->addTab(tabOf({&form()}), tr("V&iew"));
    tabs->addTab(makeOutputTab(), tr("O&utput"));
    addToSide(tabs);
    for (SettingsForm* part : {m_source, m_simulation}) {
        connect(part, &SettingsForm::edited, this, [this, part] { store(part->settings()); });
    }
    connect(m_editor, &HcnEditor::edited, this, [this] { storeConfig(m_editor->config()); });

    connect(&workspace, &Workspace::changed, this, &HcnPage::showSettings);
    showSettings();
}

QWidget* HcnPage::makeModelTab()
{
    QComboBox* const presets = makePresetBox(tr("Preset"), tr("Preset…"));
    for (const std::string& name : hcnPresetNames()) {
        presets->addItem(toQString(name));
    }
    connect(presets, &QComboBox::textActivated, this,
            [this](const QString& name) { storeConfig(hcnPreset(name.toStdString())); });
    connect(m_editor, &HcnEditor::edited, presets, [presets] { presets->setCurrentIndex(-1); });
    auto* const top = new QWidget;
    auto* const row = new QHBoxLayout(top);
    row->setContentsMargins({});
    row->addWidget(presets, 1);
    row->addWidget(makeButton(tr("Reroll"), "reroll", [this] {
        HcnConfig config = m_editor->config();
        config.seed = (config.seed + 1 + QRandomGenerator::global()->bounded(99'998)) % 100'000;
        storeConfig(config);
    }));
    return tabOf({top, makeButton(tr("Fit to the open dataset"), "fitToDataset", [this] { fit(); }),
                  m_source, m_editor});
}

QWidget* HcnPage::makeOutputTab()
{
    const auto saveButton = [this](const QString& text, const char* name, const char* file,
                                   const auto& contentsOf) {
        return makeButton(text, name, [=, this] { saveAs(file, contentsOf); });
    };
    return tabOf({headingLabel(tr("Contacts")), m_simulation,
                  makeButton(tr("Simulate and explore"), "simulate", [this] { simulate(); }),
                  saveButton(tr("Save contacts…"), "saveContacts", "simulated-contacts.tsv",
                             [](const std::string& path, const HcnModel& model,
                                const Settings& values, const Progress& progress) {
                                 return simulationText(model, values.as<SimulationSettings>(),
                                                       {.separator = separatorFor(path)}, progress)
                                     .rows;
                             }),
                  headingLabel(tr("Network")),
                  saveButton(tr("Save as GraphML…"), "saveGraphMl", "hcn.graphml",
                             [](const std::string& path, const HcnModel& model, const Settings&,
                                const Progress&) {
                                 requireExtension(path, "graphml xml", "GraphML");
                                 return toGraphMl(model.network(), model.weights);
                             }),
                  headingLabel(tr("Configuration")),
                  saveButton(tr("Save…"), "saveConfig", "hcn.json",
                             [](const std::string& path, const HcnModel&, const Settings& values,
                                const Progress&) {
                                 requireExtension(path, "json", "A configuration");
                                 return hcnConfigJson(values.as<HcnSettings>().config);
                             }),
                  makeButton(tr("Load…"), "loadConfig", [this] {
                      askToOpen(this, tr("Load an HCN configuration"), "*.json",
                                [this](const QString& path) {
                                    m_worker.start(
                                        [path](const Progress&) {
                                            return loadHcnConfig(path.toStdString());
                                        },
                                        [this](const HcnConfig& config) { storeConfig(config); },
                                        workspace().failureReporter());
                                });
                  })});
}

void HcnPage::showSettings()
{
    const auto network = settingsAs<HcnSettings>();
    m_source->setSettings(network);
    m_source->setShown({"edge-list", "attribute-table"}, network.source == HcnSource::Files);
    m_simulation->setSettings(settingsAs<SimulationSettings>());
    m_editor->setConfig(network.config, network.source == HcnSource::Model);
}

void HcnPage::storeConfig(const HcnConfig& config)
{
    auto network = settingsAs<HcnSettings>();
    network.config = config;
    store(network);
}

Request HcnPage::currentRequest() const
{
    const ViewSettings& settings = workspace().settings();
    Request request = settings.requestFor(spec(), spec().panels.front(), workspace().ticked());
    request.settings = settings.of(spec());
    return request;
}

void HcnPage::saveAs(const QString& name, const Contents& contentsOf)
{
    askToSave(this, name, [this, contentsOf](const QString& path) {
        workspace().save(path,
                         [request = currentRequest(), contentsOf, path](const Progress& progress) {
                             return contentsOf(path.toStdString(), HcnModel(request, progress),
                                               request.settings, progress);
                         });
    });
}

void HcnPage::fit()
{
    const auto settings = workspace().settings().of(pageNamed("fit")).as<FitSettings>();
    m_worker.start(
        [request = workspace().settings().requestFor(
             pageNamed("fit"), pageNamed("fit").panels.front(), workspace().ticked()),
         settings](const Progress& progress) { return fittedConfig(request, settings, progress); },
        [this](const HcnConfig& config) {
            storeConfig(config);
            Q_EMIT workspace().done(tr("Fitted. The Fitted model page says how well."));
        },
        workspace().failureReporter());
}

void HcnPage::simulate()
{
    Simulation simulation{settingsAs<HcnSettings>(), settingsAs<SimulationSettings>()};
    std::vector<DatasetPtr> base;
    const auto& entries = workspace().entries();
    if (const auto first = std::ranges::find_if(entries, &Workspace::Entry::ticked);
        simulation.network.source == HcnSource::Dataset && first != entries.end()) {
        base = {first->dataset};
        simulation.base = std::make_shared<const ProjectInput>(first->asInput());
        simulation.selection = workspace().settings().selection;
    }
    m_worker.start(
        [simulation, base](const Progress& progress) {
            return contactscope::simulate(simulation, base, {}, progress);
        },
        [this, simulation](const SimulatedDataset& simulated) {
            workspace().change(tr("the simulation"), [&](WorkspaceState& state) {
                state.add({freedOffThread(simulated.dataset)});
                std::ranges::find_if(state.entries, &Workspace::Entry::ticked)->simulation =
                    simulation;
            });
            Q_EMIT workspace().pageAsked("paths");
            Q_EMIT workspace().done(toQString(simulated.warning));
        },
        workspace().failureReporter());
}

} // namespace contactscope
