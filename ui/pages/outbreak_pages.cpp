#include "ui/pages/outbreak_pages.h"

#include "core/analyses/outbreak/outbreak_settings.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/plain_text.h"
#include "ui/widgets/play_bar.h"

#include <QComboBox>
#include <QLineEdit>

namespace contactscope {

OutbreakPage::OutbreakPage(Workspace& workspace, const PageSpec& spec)
    : AnalysisPage(workspace, spec)
{
    QComboBox* const presets =
        makePresetBox(tr("Illustrations"), tr("Start from an illustration…"));
    for (const DiseasePreset& preset : diseasePresets()) {
        presets->addItem(toQString(preset.name));
    }
    QLabel* const source = plainLabel({}, "presetSource");
    addToSide(presets);
    addToSide(source);
    connect(presets, &QComboBox::activated, this,
            [this](int chosen) { store(diseasePresets().at(chosen).disease); });
    const auto follow = [=, this] {
        const auto preset = std::ranges::find(diseasePresets(), settingsAs<DiseaseSettings>(),
                                              &DiseasePreset::disease);
        const bool isPreset = preset != diseasePresets().end();
        presets->setCurrentIndex(isPreset ? static_cast<int>(preset - diseasePresets().begin())
                                          : -1);
        source->setText(isPreset
                            ? tr("An illustration, not a fit. %1").arg(toQString(preset->source))
                            : QString{});
        source->setVisible(isPreset);
    };
    connect(&workspace, &Workspace::changed, this, follow);
    follow();
}

void OutbreakPage::takeEdit(const Settings& values)
{
    Settings consistent = values;
    consistent.edit<DiseaseSettings>([this](DiseaseSettings& disease) {
        if (disease.transmission && disease.reproduction) {
            (settingsAs<DiseaseSettings>().transmission ? disease.transmission
                                                        : disease.reproduction)
                .reset();
        }
    });
    store(consistent);
}

ReplayPage::ReplayPage(Workspace& workspace, const PageSpec& spec)
    : AnalysisPage(workspace, spec),
      m_bar(new PlayBar([this] { return currentReport() != nullptr; }))
{
    addBelow(m_bar);
    connect(m_bar, &PlayBar::moved, this, &ReplayPage::scrubTo);
    connect(&workspace, &Workspace::changed, m_bar, &PlayBar::goToEnd);
}

ViewSettings ReplayPage::shownSettings() const
{
    ViewSettings settings = workspace().settings();
    if (m_playhead) {
        settings.edit<ReplaySettings>(spec(),
                                      [this](ReplaySettings& own) { own.shownUntil = m_playhead; });
    }
    return settings;
}

void ReplayPage::scrubTo(int position)
{
    if (const ReportPtr report = currentReport()) {
        m_seconds = 0;
        for (const Fact& fact : report->summary) {
            m_seconds = fact.key == "duration" ? std::max(m_seconds, fact.value) : m_seconds;
        }
    }
    const Duration grain =
        m_seconds > 36'000 ? std::chrono::minutes(1) : std::chrono::milliseconds(100);
    m_playhead =
        position < PlayBar::end
            ? std::optional{fromSeconds(m_seconds * position / PlayBar::end) / grain * grain}
            : std::nullopt;
    m_bar->showTime(m_playhead ? toQString(describe(*m_playhead)) : QString{});
    followWorkspace();
}

ScenariosPage::ScenariosPage(Workspace& workspace, const PageSpec& spec)
    : AnalysisPage(workspace, spec)
{
    auto* const name = new QLineEdit;
    name->setObjectName("scenarioName");
    name->setAccessibleName(tr("Name of the scenario"));
    name->setPlaceholderText(tr("A name for these settings"));
    addToSide(name);
    addToSide(makeButton(tr("&Keep to compare"), "keepScenario", [this, name] {
        auto settings = settingsAs<ScenarioSettings>();
        const InterventionSettings kept = std::exchange(settings.outbreak.interventions, {});
        const std::string title = name->text().trimmed().isEmpty()
                                      ? kept.describe()
                                      : name->text().trimmed().toStdString();
        if (kept.describe().empty()) {
            Q_EMIT this->workspace().done(tr("Set an intervention first"));
            return;
        }
        std::erase_if(settings.named, [&](const auto& other) { return other.name == title; });
        settings.named.push_back({title, kept});
        name->clear();
        store(settings);
    }));
}

} // namespace contactscope
