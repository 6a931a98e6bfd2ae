#include "ui/pages/figure_page.h"

#include "ui/dialogs/chart_editor.h"
#include "ui/dialogs/export_dialog.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/plain_text.h"
#include "ui/widgets/settings_form.h"

#include <QCheckBox>
#include <QGridLayout>
#include <QListWidget>
#include <QMouseEvent>
#include <QPainter>
#include <QScrollArea>

#include <format>

namespace contactscope {
namespace {

/// Around the sheet, with room for its measures.
constexpr QMargins deskMargins(16, 28, 16, 16);

} // namespace

FigurePage::FigurePage(Workspace& workspace)
    : m_workspace(workspace), m_banner(new Banner("figureBanner", false)), m_sheet(new QWidget),
      m_list(new QListWidget), m_wide(new QCheckBox(tr("A row to itself"))),
      m_frozen(new QCheckBox(tr("Freeze its settings"))),
      m_size(new SettingsForm(workspace.settings().figure, false)), m_composer(workspace.jobs()),
      m_renderer(workspace.jobs())
{
    setObjectName("figurePage");
    m_sheet->setObjectName("sheet");
    m_sheet->setAccessibleName(tr("The figure as it will print"));
    m_sheet->installEventFilter(this);
    auto* const main = new QVBoxLayout;
    main->addWidget(headingLabel(tr("How will it look in print?"), 1.3));
    main->addWidget(m_banner);
    main->addWidget(m_sheet, 1);
    QScrollArea* const side = makeSidePane(makeSide(), 19 * fontMetrics().height() + 10);
    side->setFocusPolicy(Qt::NoFocus);
    auto* const row = new QHBoxLayout(this);
    row->setContentsMargins(10, 6, 4, 4);
    row->addLayout(main, 1);
    row->addWidget(side);
    connect(&workspace, &Workspace::changed, this, &FigurePage::follow);
}

QWidget* FigurePage::makeSide()
{
    m_list->setObjectName("panels");
    m_list->setAccessibleName(tr("Panels"));
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_list->setFixedHeight(7 * fontMetrics().height());
    m_wide->setObjectName("wide");
    m_frozen->setObjectName("frozen");
    m_frozen->setToolTip(toolTipOf(tr("A panel keeps its dataset and its selection, and follows δ "
                                      "and its page's settings. Frozen, it keeps those too.")));
    m_controls = new QWidget;
    auto* const grid = new QGridLayout(m_controls);
    grid->setContentsMargins({});
    grid->addWidget(makeButton(tr("E&dit…"), "editPanel", [this] { editPanel(); }), 0, 0);
    grid->addWidget(makeButton(tr("Remove"), "removePanel",
                               [this] {
                                   changePanel([](auto& panels, std::size_t chosen) {
                                       panels.erase(panels.begin()
                                                    + static_cast<std::ptrdiff_t>(chosen));
                                   });
                               }),
                    0, 1);
    grid->addWidget(makeButton(tr("Earlier"), "earlier", [this] { movePanel(-1); }), 1, 0);
    grid->addWidget(makeButton(tr("Later"), "later", [this] { movePanel(1); }), 1, 1);
    grid->addWidget(m_wide, 2, 0, 1, 2);
    grid->addWidget(m_frozen, 3, 0, 1, 2);
    connect(m_list, &QListWidget::currentRowChanged, this, &FigurePage::showList);
    connect(m_list, &QListWidget::itemActivated, this, &FigurePage::editPanel);
    connect(m_wide, &QCheckBox::clicked, this, [this](bool wide) {
        changePanel([&](auto& panels, std::size_t chosen) { panels[chosen].isWide = wide; });
    });
    connect(m_frozen, &QCheckBox::clicked, this, [this](bool frozen) {
        changePanel([&](auto& panels, std::size_t chosen) {
            ComposedPanel& panel = panels[chosen];
            panel.frozen =
                frozen ? std::optional{settingsOf(panel, m_workspace.settings())} : std::nullopt;
        });
    });
    connect(m_size, &SettingsForm::edited, this,
            [this] { m_workspace.setFigureOptions(m_size->settings().as<FigureOptions>()); });
    auto* const side = new QWidget;
    auto* const column = new QVBoxLayout(side);
    column->setContentsMargins(4, 0, 4, 0);
    column->addWidget(m_list);
    column->addWidget(m_controls);
    column->addSpacing(8);
    column->addWidget(m_size);
    column->addWidget(makeButton(tr("Export…"), "export", [this] { openExportDialog(); }));
    column->addStretch();
    return side;
}

void FigurePage::changePanel(
    const std::function<void(std::vector<ComposedPanel>&, std::size_t)>& change)
{
    if (const int chosen = m_list->currentRow(); chosen >= 0) {
        m_workspace.change(tr("the change to the figure"),
                           [&](WorkspaceState& state) { change(state.settings.composed, chosen); });
    }
}

void FigurePage::movePanel(int by)
{
    if (const int other = m_list->currentRow() + by; other >= 0 && other < m_list->count()) {
        changePanel(
            [&](auto& panels, std::size_t chosen) { std::swap(panels[chosen], panels[other]); });
        m_list->setCurrentRow(other);
    }
}

void FigurePage::editPanel()
{
    if (const int chosen = m_list->currentRow();
        chosen >= 0 && m_composition && chosen < std::ssize(m_composition->figures())) {
        openChartEditor(
            m_sheet, m_composition->figures()[chosen],
            m_workspace.settings().composed.at(chosen).edits, [this](const FigureEdits& edits) {
                changePanel([&](auto& panels, std::size_t own) { panels[own].edits = edits; });
            });
    }
}

void FigurePage::showEvent(QShowEvent* /*event*/)
{
    follow();
}

void FigurePage::follow()
{
    const ViewSettings& settings = m_workspace.settings();
    m_isCurrent = false;
    m_composer.cancel();
    if (!isVisible() || settings.composed.empty()) {
        // The composition's reports would keep a closed dataset in memory.
        m_composition.reset();
        m_preview = {};
    }
    if (!isVisible()) {
        return;
    }
    if (m_size->settings() != Settings(settings.figure)) {
        m_size->setSettings(settings.figure);
    }
    showList();
    m_banner->clear();
    if (settings.composed.empty()) {
        m_renderer.cancel();
        return;
    }
    m_composer.start(
        [settings, datasets = m_workspace.state().datasetsById(),
         earlier = m_composition](const Progress& progress) {
            return freedOffThread(
                std::make_shared<const Composition>(settings, datasets, progress, earlier.get()));
        },
        [this](const std::shared_ptr<const Composition>& composition) {
            m_composition = composition;
            m_isCurrent = true;
            showList();
            render();
        },
        m_banner->failureReporter());
}

void FigurePage::showList()
{
    const std::vector<ComposedPanel>& panels = m_workspace.settings().composed;
    const QSignalBlocker quiet(m_list);
    while (m_list->count() > std::ssize(panels)) {
        delete m_list->takeItem(m_list->count() - 1);
    }
    for (int i = 0; i < std::ssize(panels); ++i) {
        const std::string title =
            m_isCurrent ? m_composition->figures()[i].title : pageNamed(panels[i].page).title;
        (i < m_list->count() ? m_list->item(i) : new QListWidgetItem(m_list))
            ->setText(toQString(std::format("({}) {}", panelLetter(i), printable(title))));
    }
    m_list->setCurrentRow(std::max(m_list->currentRow(), panels.empty() ? -1 : 0));
    m_controls->setEnabled(!panels.empty());
    m_wide->setChecked(!panels.empty() && panels[m_list->currentRow()].isWide);
    m_frozen->setChecked(!panels.empty() && panels[m_list->currentRow()].frozen);
    m_sheet->update();
}

void FigurePage::render()
{
    if (!m_isCurrent) {
        return;
    }
    m_renderer.start(
        [composition = m_composition, options = m_workspace.settings().figure,
         box = m_sheet->rect().marginsRemoved(deskMargins).size()
               * devicePixelRatioF()](const Progress& progress) {
            return renderPreview(composition->figures(), options, box, progress);
        },
        [this](const Preview& preview) {
            m_preview = preview;
            m_sheet->update();
        },
        m_banner->failureReporter());
}

QTransform FigurePage::previewTransform() const
{
    const double scale = 1 / devicePixelRatioF();
    return QTransform::fromTranslate(
               std::round((m_sheet->width() - scale * m_preview.image.width()) / 2),
               deskMargins.top())
        .scale(scale, scale);
}

void FigurePage::paintSheet()
{
    QPainter painter(m_sheet);
    painter.fillRect(m_sheet->rect(), themeOf(*this).grid);
    painter.setPen(themeOf(*this).muted);
    if (m_workspace.settings().composed.empty()) {
        painter.drawText(m_sheet->rect().marginsRemoved(4 * deskMargins),
                         Qt::AlignCenter | Qt::TextWordWrap,
                         tr("Each chart has a + in its corner that adds it here, as a lettered "
                            "panel.\nCharts may come from any page, dataset and selection."));
    }
    if (m_preview.image.isNull()) {
        return;
    }
    painter.drawText(QRect(0, 0, m_sheet->width(), deskMargins.top()), Qt::AlignCenter,
                     tr("%1 × %2 mm")
                         .arg(m_preview.millimetres.width())
                         .arg(qRound(m_preview.millimetres.height())));
    painter.setTransform(previewTransform());
    painter.drawImage(0, 0, m_preview.image);
    if (const int chosen = m_list->currentRow();
        chosen >= 0 && chosen < std::ssize(m_preview.panels) && m_preview.panels.size() > 1) {
        painter.setPen(QPen(palette().highlight(), 1, Qt::DashLine));
        painter.drawRect(m_preview.panels[chosen].adjusted(1, 1, -1, -1));
    }
}

bool FigurePage::eventFilter(QObject* /*watched*/, QEvent* event)
{
    if (event->type() == QEvent::Paint) {
        paintSheet();
    } else if (event->type() == QEvent::Resize) {
        render();
    } else if (event->type() == QEvent::MouseButtonPress) {
        const QPointF place =
            previewTransform().inverted().map(dynamic_cast<QMouseEvent&>(*event).position());
        if (const auto panel = std::ranges::find_if(
                m_preview.panels, [&](const QRectF& each) { return each.contains(place); });
            panel != m_preview.panels.end()) {
            m_list->setCurrentRow(static_cast<int>(panel - m_preview.panels.begin()));
        }
    } else if (event->type() == QEvent::MouseButtonDblClick) {
        editPanel();
    }
    return false;
}

void FigurePage::openExportDialog()
{
    if (m_isCurrent) {
        (new ExportDialog(m_workspace, figurePageId, m_composition->figures(),
                          m_composition->asReport().tables, this))
            ->open();
    } else {
        Q_EMIT m_workspace.done(tr("There is nothing to export yet"));
    }
}

} // namespace contactscope
