#include "ui/pages/analysis_page.h"

#include "core/contacts/selection.h"
#include "core/contacts/workload.h"
#include "core/settings/selection_settings.h"
#include "ui/render/figure_export.h"
#include "ui/time_selection.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/figure_view.h"
#include "ui/widgets/plain_text.h"
#include "ui/widgets/report_view.h"
#include "ui/widgets/settings_form.h"

#include <QHBoxLayout>
#include <QHideEvent>
#include <QScrollArea>
#include <thread>

namespace contactscope {

namespace {

/// Leaves the cores to the painting of a first result. During a drag, the job is overtaken
/// meanwhile.
void restForFrame(const Progress& progress)
{
    constexpr std::chrono::milliseconds nap{1};
    for (auto left = PanelScheduler::frame; left.count() > 0; left -= nap) {
        std::this_thread::sleep_for(nap);
        progress.checkpoint();
    }
}

} // namespace

AnalysisPage::AnalysisPage(Workspace& workspace, const PageSpec& spec, bool narrowForm)
    : m_workspace(workspace), m_spec(spec), m_scheduler(spec.panels),
      m_view(new ReportView(workspace, spec)),
      m_form(new SettingsForm(spec.analysisDefaults(), narrowForm)),
      m_banner(new Banner("pageBanner", false)), m_main(new QVBoxLayout), m_side(new QVBoxLayout)
{
    setObjectName(toQString(spec.id + "Page"));
    for (std::size_t i = 0; i < spec.panels.size(); ++i) {
        connect(&m_panels.emplace_back(workspace.jobs()).runner, &JobRunner::cancelledByUser, this,
                [this] {
                    stop();
                    m_cancelled = true;
                    m_fadeDelay.stop();
                    present();
                });
    }
    m_main->addWidget(m_banner);
    m_main->addWidget(m_view, 1);

    QLabel* const help = plainLabel(toQString(spec.help).replace("\n", "\n\n"), "help");
    help->setForegroundRole(QPalette::PlaceholderText);
    auto* const sidePanel = new QWidget;
    auto* const side = new QVBoxLayout(sidePanel);
    side->setContentsMargins(4, 0, 4, 0);
    side->addWidget(m_form);
    side->addLayout(m_side);
    side->addSpacing(6);
    if (spec.paperSettings) {
        QPushButton* const button = makeButton(tr("Paper settings"), "paperSettings", [this] {
            m_workspace.change(tr("the paper's settings"), [this](WorkspaceState& state) {
                state.settings.direction = Direction::OneWay;
                state.settings.set(m_spec, m_spec.defaults());
                state.settings.set(m_spec, *m_spec.paperSettings);
            });
        });
        button->setToolTip(toolTipOf(tr("One-way contacts, the rule “first” and ties by name, as "
                                        "the paper computed its path results")));
        side->addWidget(button);
    }
    side->addWidget(makeButton(tr("Export…"), "export", [this] { m_view->openExportDialog(); }));
    side->addSpacing(6);
    side->addWidget(help);
    side->addStretch();
    QScrollArea* const scroller =
        makeSidePane(sidePanel, (narrowForm ? 14 : 19) * fontMetrics().height() + 10);
    scroller->setObjectName("side");
    scroller->setFocusPolicy(Qt::NoFocus);
    auto* const row = new QHBoxLayout(this);
    row->setContentsMargins(10, 6, 4, 4);
    row->addLayout(m_main, 1);
    row->addWidget(scroller);

    m_pause.setSingleShot(true);
    m_pause.setInterval(80);
    connect(&m_pause, &QTimer::timeout, this, &AnalysisPage::compute);
    m_fadeDelay.setSingleShot(true);
    m_fadeDelay.setInterval(250);
    connect(&m_fadeDelay, &QTimer::timeout, this, &AnalysisPage::present);
    connect(m_form, &SettingsForm::edited, this, [this] { takeEdit(m_form->settings()); });

    connect(m_view, &ReportView::viewAdded, this, [this](FigureView* figure) {
        connect(figure, &FigureView::timeSelected, this,
                [this](double from, double until) { selectTime(m_workspace, from, until); });
        connect(figure, &FigureView::addToFigureAsked, this,
                [this, figure] { addToFigure(figure->figure().key); });
        connect(figure, &FigureView::deltaDragged, this, [this](double seconds) {
            m_workspace.setDelta(m_workspace.deltas().nearest(seconds));
        });
    });
    connect(&workspace, &Workspace::changed, this, &AnalysisPage::followWorkspace);
    connect(&workspace, &Workspace::datasetsChanged, this, &AnalysisPage::offerPeople);
    offerPeople();
    connect(&workspace.deltas(), &SelectedDeltas::arrived, this, &AnalysisPage::showDeltaCursor);
}

void AnalysisPage::offerPeople()
{
    const NetworkPtr network = m_workspace.leadingNetwork();
    const People nobody;
    m_form->offerPeople(network ? network->people() : nobody);
}

void AnalysisPage::addToFigure(const std::string& figureKey)
{
    for (const auto [panel, state] : std::views::zip(m_spec.panels, m_panels)) {
        if (!panel.summaryOnly && state.report
            && std::ranges::contains(state.report->figures, figureKey, &Figure::key)) {
            m_workspace.change(tr("adding a panel"), [&](WorkspaceState& all) {
                all.addToFigure(m_spec, *panel.analysis, figureKey, shownSettings());
            });
            Q_EMIT m_workspace.done(
                tr("Added to the Figure page, as panel %1")
                    .arg(toQString(panelLetter(m_workspace.settings().composed.size() - 1))));
            return;
        }
    }
}

std::vector<Report> AnalysisPage::currentReports() const
{
    std::vector<Report> reports;
    for (std::size_t panel = 0; panel < m_panels.size(); ++panel) {
        if (const ReportPtr report = currentReport(panel);
            report && !m_spec.panels[panel].summaryOnly) {
            reports.push_back(*report);
        }
    }
    return reports;
}

void AnalysisPage::focusSettings()
{
    QList<QWidget*> fields = m_side->parentWidget()->findChildren<QWidget*>();
    fields.removeIf([](const QWidget* field) {
        return !field->isVisible() || (field->focusPolicy() & Qt::TabFocus) == 0;
    });
    std::ranges::min(fields, {}, [this](const QWidget* field) {
        return field->mapTo(this, QPoint{}).y();
    })->setFocus(Qt::ShortcutFocusReason);
}

void AnalysisPage::addToSide(QWidget* widget)
{
    m_side->addWidget(widget);
}

void AnalysisPage::addBelow(QWidget* widget)
{
    m_main->addWidget(widget);
}

ViewSettings AnalysisPage::shownSettings() const
{
    return m_workspace.settings();
}

ReportPtr AnalysisPage::currentReport(std::size_t panel) const
{
    return m_scheduler.isDone(panel) && m_panels[panel].error.isEmpty() ? m_panels[panel].report
                                                                        : nullptr;
}

bool AnalysisPage::isUpToDate() const
{
    return std::ranges::all_of(indices(m_panels.size()), [this](std::size_t panel) {
        return currentReport(panel) != nullptr;
    });
}

void AnalysisPage::showEvent(QShowEvent* /*event*/)
{
    followWorkspace();
    m_fadeDelay.stop();
    present();
}

void AnalysisPage::hideEvent(QHideEvent* event)
{
    // A minimised window goes on computing.
    if (!event->spontaneous()) {
        stop();
        makeRoom();
    }
}

void AnalysisPage::makeRoom()
{
    for (const DatasetPtr& dataset : m_datasets) {
        std::vector networks{dataset->mutual, dataset->oneWay};
        networks.append_range(latestSelectionsOf(*dataset->mutual));
        networks.append_range(latestSelectionsOf(*dataset->oneWay));
        for (const NetworkPtr& network : networks) {
            if (fillsCores(*network)) {
                discardOffThread(network->releaseSearchIndexes());
            }
        }
    }
    const auto isHuge = [](const Table& table) { return table.rows() > 1'000'000; };
    for (std::size_t i = 0; i < m_panels.size(); ++i) {
        const PanelState& panel = m_panels[i];
        if (m_spec.panels[i].cheapToRemake && panel.report
            && std::ranges::any_of(panel.report->tables, isHuge)) {
            forget(i);
            present();
        }
    }
}

void AnalysisPage::forget(std::size_t panel)
{
    m_scheduler.forget(panel);
    m_panels[panel].runner.cancel();
    m_panels[panel].report = m_panels[panel].throughCursor = nullptr;
    m_panels[panel].error.clear();
}

void AnalysisPage::stop()
{
    m_pause.stop();
    m_scheduler.stopAll();
    for (PanelState& panel : m_panels) {
        panel.runner.cancel();
    }
}

void AnalysisPage::followWorkspace()
{
    const ViewSettings settings = shownSettings();
    const auto requestOf = [&](const Panel& panel) {
        return settings.requestFor(m_spec, panel, m_workspace.ticked());
    };
    m_scheduler.want(m_spec.panels | std::views::transform(requestOf)
                     | std::ranges::to<std::vector>());

    if (const std::vector<DatasetPtr>& datasets = m_scheduler.wanted(0).datasets;
        std::exchange(m_datasets, datasets) != datasets) {
        for (std::size_t panel = 0; panel < m_panels.size(); ++panel) {
            forget(panel);
        }
        present();
    }
    if (!isVisible()) {
        return;
    }
    Settings stored = m_form->settings();
    stored.take(m_workspace.settings().of(m_spec));
    if (stored != m_form->settings()) {
        m_form->setSettings(stored);
    }
    showDeltaCursor();
    if (std::exchange(m_cancelled, false)) {
        present();
    }
    m_pause.start();
    compute();
}

void AnalysisPage::showDeltaCursor()
{
    const ViewSettings& settings = m_workspace.settings();
    m_view->setDeltaCursor(settings.of(m_spec).limitsWaiting()
                               ? m_workspace.deltas().lengthOf(settings.delta).transform(toSeconds)
                               : std::nullopt);
}

void AnalysisPage::compute()
{
    if (m_spec.needsData() && m_datasets.empty()) {
        return;
    }
    const PanelScheduler::Plan plan = m_scheduler.plan(m_pause.isActive());
    if (plan != PanelScheduler::Plan{} && !m_fadeDelay.isActive()) {
        m_fadeDelay.start();
    }
    for (const std::size_t panel : plan.hold) {
        m_panels[panel].runner.cancel();
    }
    for (const std::size_t panel : plan.start) {
        startPanel(panel);
    }
}

void AnalysisPage::startPanel(std::size_t panel)
{
    m_panels[panel].running.start();
    const Request& request = m_scheduler.wanted(panel);
    const Analysis& analysis = *m_spec.panels[panel].analysis;
    // `this` is only used by what is delivered, which never outlives the runner.
    m_panels[panel].runner.startWork(
        [this, panel, request, &analysis](const Progress& progress,
                                          const JobRunner::Deliver& deliver) {
            const auto send = [&](Report report, bool complete) {
                deliver([=, this,
                         shared = freedOffThread(std::make_shared<const Report>(
                             std::move(report)))] { answer(panel, request, shared, complete); });
            };
            bool isFirst = true;
            const Publisher publisher([&](Report partial) {
                send(std::move(partial), false);
                if (std::exchange(isFirst, false)) {
                    restForFrame(progress);
                }
            });
            send(analysis.run(request, progress, publisher), true);
        },
        [this, panel, request](const std::exception_ptr& failure) {
            answer(panel, request, nullptr, true, failureText(failure));
        },
        JobRunner::Overtaken::FinishIfShort);
}

void AnalysisPage::answer(std::size_t panel, const Request& request, ReportPtr report,
                          bool complete, const QString& error)
{
    PanelState& state = m_panels[panel];
    m_scheduler.record(panel, request, complete,
                       std::chrono::milliseconds(state.running.elapsed()));
    state.report = report ? std::move(report) : state.report; // The last good result stays, faded.
    state.error = error;
    bringCurvesToCursor(panel);
    if (panel == 0) {
        m_fadeDelay.start();
    }
    present();
    compute();
}

void AnalysisPage::bringCurvesToCursor(std::size_t answered)
{
    // A curve is computed at some values of δ only, but the first panel knows it exactly at the
    // cursor.
    const ReportPtr& lead = m_panels[0].report;
    for (std::size_t i = 1; i < m_panels.size(); ++i) {
        PanelState& panel = m_panels[i];
        if (answered == 0 || answered == i) {
            const bool agree = lead && panel.report && m_scheduler.isCurrent(i);
            std::optional<Report> exact =
                agree ? panel.report->through(lead->curvePoints) : std::nullopt;
            panel.throughCursor =
                exact ? std::make_shared<const Report>(std::move(*exact)) : nullptr;
        }
    }
}

void AnalysisPage::present()
{
    std::vector<ShownReport> shown;
    QStringList errors;
    for (std::size_t i = 0; i < m_panels.size(); ++i) {
        const PanelState& panel = m_panels[i];
        const bool current = m_scheduler.isCurrent(i);
        if (panel.report && m_panels[0].report) {
            shown.push_back({panel.throughCursor ? panel.throughCursor : panel.report,
                             m_spec.panels[i].summaryOnly,
                             !panel.error.isEmpty() || (!current && !m_fadeDelay.isActive()),
                             m_spec.panels[i].speaks});
        }
        if (current && !panel.error.isEmpty()) {
            errors << panel.error;
        }
    }
    errors.removeDuplicates();
    // An error about a setting starts with its key.
    if (const bool isNew = !errors.empty() && (m_form->isValid() || m_marksField);
        isNew || m_marksField) {
        m_marksField =
            m_form->refuse(errors.value(0).section(':', 0, 0).toStdString(), errors.value(0));
    }
    if (m_marksField && m_form->isVisible()) {
        errors.removeFirst();
    }
    if (m_cancelled) {
        m_banner->present(Banner::Kind::Note, tr("Cancelled before the page was complete."),
                          tr("Compute"), [this] { followWorkspace(); });
    } else {
        m_banner->present(Banner::Kind::Error, errors.join('\n'));
    }
    m_view->present(shown,
                    m_cancelled || m_marksField || !errors.empty() ? QString{} : tr("Computing…"));
}

} // namespace contactscope
