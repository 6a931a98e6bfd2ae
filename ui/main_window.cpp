#include "ui/main_window.h"

#include "ui/appearance.h"
#include "ui/dataset_opener.h"
#include "ui/dialogs/file_prompts.h"
#include "ui/dialogs/library_dialog.h"
#include "ui/drag_watcher.h"
#include "ui/pages/pages.h"
#include "ui/pages/welcome_page.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/dataset_list.h"
#include "ui/widgets/delta_bar.h"
#include "ui/widgets/plain_text.h"
#include "ui/widgets/selection_bar.h"
#include "ui/widgets/status_bar.h"

#include "core/project/replay.h"
#include "ui/dialogs/help.h"
#include "ui/project_keeper.h"

#include "core/library/catalogue.h"
#include "core/report/methods.h"
#include "ui/icons.h"
#include "ui/pages/figure_page.h"
#include "ui/shortcut_guard.h"
#include "ui/widgets/page_list.h"
#include "ui/widgets/person_card.h"
#include "ui/widgets/report_view.h"
#include "ui/widgets/time_strip.h"
#include <QClipboard>
#include <QDropEvent>
#include <QGuiApplication>
#include <QHBoxLayout>
#include <QMenuBar>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QStackedWidget>
#include <QToolBar>

namespace contactscope {

MainWindow::MainWindow(Workspace& workspace)
    : m_workspace(workspace), m_banner(new Banner("banner")), m_deltaBar(new DeltaBar(workspace)),
      m_selectionBar(new SelectionBar(workspace)), m_navigation(new PageList),
      m_tools(addToolBar(tr("Tools"))), m_stack(new QStackedWidget),
      m_opener(std::make_unique<DatasetOpener>(workspace, *m_banner)),
      m_projects(std::make_unique<ProjectKeeper>(workspace, *m_banner))
{
    auto* const welcome = new WelcomePage;
    m_stack->addWidget(welcome);
    auto* const main = new QVBoxLayout;
    main->setSpacing(2);
    main->addWidget(m_selectionBar);
    main->addWidget(m_deltaBar);
    main->addWidget(m_banner);
    main->addWidget(m_stack, 1);
    setCentralWidget(new QWidget);
    auto* const row = new QHBoxLayout(centralWidget());
    row->setContentsMargins({});
    row->setSpacing(0);
    row->addWidget(makeSidebar());
    row->addLayout(main, 1);
    setStatusBar(new StatusBar(workspace));
    m_tools->setObjectName("tools");
    m_tools->setMovable(false);
    m_tools->setIconSize({20, 20});
    m_tools->toggleViewAction()->setVisible(false);
    addFileMenu();
    addEditMenu();
    m_tools->addSeparator();
    m_tools->addWidget(new TimeStrip(workspace));
    addViewMenu();
    addHelpMenu();
    setAcceptDrops(true);
    new DragWatcher(workspace, this);
    new ShortcutGuard(*this);
    connect(&workspace, &Workspace::changed, this, &MainWindow::showDeltaBar);
    connect(&workspace, &Workspace::pageAsked, this,
            [this](const QString& id) { showPage(id.toStdString()); });
    connect(m_opener.get(), &DatasetOpener::projectAsked, m_projects.get(), &ProjectKeeper::open);

    connect(welcome, &WelcomePage::browseAsked, this, [this] { m_opener->browse(false); });
    connect(welcome, &WelcomePage::exampleAsked, this, [this](const QString& id) {
        showPage(id.toStdString());
        open({toQString(sampleId)});
    });
    connect(welcome, &WelcomePage::libraryAsked, this, &MainWindow::showLibrary);
    connect(welcome, &WelcomePage::openAsked, this,
            [this](const QString& source) { open({source}); });
    connect(m_navigation, &QListWidget::currentRowChanged, this, &MainWindow::showChosenPage);
    connect(&workspace, &Workspace::datasetsChanged, this, &MainWindow::showChosenPage);
    connect(&workspace, &Workspace::problem, this, [this](const QString& text) {
        m_banner->present(Banner::Kind::Error, text);
        // A save that failed must be seen, so the window stays.
        m_closesOnceWritten = m_mayClose = false;
    });
    connect(
        &workspace.jobs(), &JobMonitor::busyChanged, this,
        [this] {
            if (m_closesOnceWritten && !m_workspace.jobs().writing()) {
                m_closesOnceWritten = false;
                close();
            }
        },
        Qt::QueuedConnection);
    connect(&workspace, &Workspace::openAsked, this,
            [this](const QString& source) { open({source}); });
    showPage(pageSpecs().front().id);
    if (!restoreGeometry(QSettings().value("geometry").toByteArray())) {
        resize(QSize(1280, 720).boundedTo(screen()->availableSize()));
    }
}

MainWindow::~MainWindow() = default;

QWidget* MainWindow::makeSidebar()
{

    auto* const sidebar = new QWidget;
    sidebar->setFixedWidth(11 * fontMetrics().height() + 10);
    auto* const column = new QVBoxLayout(sidebar);
    column->setContentsMargins(8, 8, 0, 4);

    auto* const datasets = new DatasetList(m_workspace);
    connect(datasets, &DatasetList::optionsAsked, m_opener.get(), &DatasetOpener::askForOptions);
    datasets->setMinimumHeight(3 * fontMetrics().height());
    datasets->setMaximumHeight(6 * fontMetrics().height());
    column->addWidget(datasets, 1);
    column->addWidget(m_navigation, 6);
    column->addWidget(new PersonCard(m_workspace));
    return sidebar;
}

void MainWindow::addFileMenu()
{
    QMenu* const menu = menuBar()->addMenu(tr("&File"));
    m_tools->addAction(menu->addAction(iconNamed("open"), tr("&Open…"), QKeySequence::Open, this,
                                       [this] { m_opener->browse(false); }));
    menu->addAction(tr("Open &folder…"), this, [this] { m_opener->browse(true); });
    menu->addAction(tr("Open with &options…"), QKeySequence(Qt::CTRL | Qt::SHIFT | Qt::Key_O), this,
                    [this] {
                        askToOpen(this, tr("Open contacts"), "*", [this](const QString& path) {
                            m_opener->askForOptions({path.toStdString()});
                        });
                    });
    menu->addAction(tr("Dataset &library…"), QKeySequence(Qt::CTRL | Qt::Key_L), this,
                    &MainWindow::showLibrary);
    QMenu* const recent = menu->addMenu(tr("Open &recent"));
    connect(menu, &QMenu::aboutToShow, this, [this, recent] {
        recent->clear();
        for (const QString& path : recentFiles()) {
            recent->addAction(menuTextOf(path), this, [this, path] { open({path}); });
        }
        recent->setEnabled(!recent->isEmpty());
    });
    menu->addSeparator();
    menu->addAction(tr("Open &project…"), this, [this] {
        askToOpen(this, tr("Open a project"), toQString("*." + projectExtension),
                  [this](const QString& path) { m_projects->open(path); });
    });
    m_tools->addAction(menu->addAction(iconNamed("save"), tr("&Save project"), QKeySequence::Save,
                                       this, [this] { m_projects->save(false); }));
    menu->addAction(tr("Save project &as…"), QKeySequence(Qt::CTRL | Qt::SHIFT | Qt::Key_S), this,
                    [this] { m_projects->save(true); });
    menu->addSeparator();
    m_tools->addAction(menu->addAction(
        iconNamed("export"), tr("&Export…"), QKeySequence(Qt::CTRL | Qt::Key_E), this, [this] {
            if (AnalysisPage* const page = currentPage()) {
                page->view().openExportDialog();
            } else if (auto* const figure = qobject_cast<FigurePage*>(m_stack->currentWidget())) {
                figure->openExportDialog();
            }
        }));
    menu->addAction(tr("Export e&verything…"), QKeySequence(Qt::CTRL | Qt::SHIFT | Qt::Key_E),
                    m_projects.get(), &ProjectKeeper::exportEverything);
    menu->addAction(tr("Save co&ntacts…"), this,
                    [this] { m_selectionBar->saveContacts("selected-contacts.tsv"); });
    menu->addAction(tr("Save as &GEXF or GraphML…"), this,
                    [this] { m_selectionBar->saveContacts("contacts.gexf"); });
    menu->addAction(tr("Copy &methods paragraph"), QKeySequence(Qt::CTRL | Qt::SHIFT | Qt::Key_M),
                    this, &MainWindow::copyMethods);
    menu->addAction(
        tr("&Copy command line"), QKeySequence(Qt::CTRL | Qt::SHIFT | Qt::Key_C), this, [this] {
            if (const AnalysisPage* const page = currentPage()) {
                QGuiApplication::clipboard()->setText(
                    toQString(commandLinesFor(page->shownSettings(), m_workspace.ticked(),
                                              page->spec(), page->currentReports())));
                Q_EMIT m_workspace.done(tr("Copied the commands that make this page"));
            }
        });
    menu->addSeparator();
    menu->addAction(tr("&Quit"), QKeySequence(Qt::CTRL | Qt::Key_Q), this, &QWidget::close);
}

void MainWindow::addEditMenu()
{
    QMenu* const menu = menuBar()->addMenu(tr("&Edit"));
    QAction* const undo = m_workspace.history().createUndoAction(this, tr("&Undo"));
    QAction* const redo = m_workspace.history().createRedoAction(this, tr("&Redo"));
    undo->setShortcuts(QKeySequence::Undo);
    redo->setShortcuts(QKeySequence::Redo);
    undo->setIcon(iconNamed("undo"));
    redo->setIcon(iconNamed("redo"));
    menu->addActions({undo, redo});
    m_tools->addSeparator();
    m_tools->addActions({undo, redo});
}

void MainWindow::addViewMenu()
{
    QMenu* const menu = menuBar()->addMenu(tr("&View"));
    int number = 0;
    for (const PageSpec& spec : pageSpecs()) {
        const QString keys = ++number <= 10 ? QString("Ctrl+%1").arg(number % 10) : QString{};
        menu->addAction(toQString(spec.title), QKeySequence(keys), this,
                        [this, &spec] { showPage(spec.id); });
    }
    menu->addAction(tr("Figure"), QKeySequence(Qt::CTRL | Qt::Key_G), this,
                    [this] { showPage(figurePageId); });
    menu->addSeparator();
    menu->addAction(tr("Next page"), QKeySequence(Qt::CTRL | Qt::Key_PageDown), this,
                    [this] { m_navigation->step(1); });
    menu->addAction(tr("Previous page"), QKeySequence(Qt::CTRL | Qt::Key_PageUp), this,
                    [this] { m_navigation->step(-1); });
    menu->addSeparator();
    menu->addAction(tr("Go to the δ &slider"), QKeySequence(Qt::CTRL | Qt::Key_D), this,
                    [this] { m_deltaBar->setFocus(); });
    menu->addAction(tr("Go to this page's se&ttings"), QKeySequence(Qt::CTRL | Qt::Key_T), this,
                    [this] {
                        if (AnalysisPage* const page = currentPage()) {
                            page->focusSettings();
                        }
                    });
    QAction* const dark = menu->addAction(tr("&Dark theme"), this, setDarkTheme);
    dark->setCheckable(true);
    dark->setChecked(darkThemeIsOn());
}

void MainWindow::addHelpMenu()
{
    QMenu* const menu = menuBar()->addMenu(tr("&Help"));
    menu->addAction(tr("&This page"), QKeySequence(Qt::Key_F1), this, [this] {
        if (const std::string id = m_navigation->chosenId(); id == figurePageId) {
            showManual(this, "docs/figures.md");
        } else {
            showPageHelp(this, pageNamed(id));
        }
    });
    for (const auto& [text, page] : {std::pair{tr("T&our"), "docs/tour.md"},
                                     {tr("&Manual"), "README.md"},
                                     {tr("&Glossary"), "docs/glossary.md"}}) {
        menu->addAction(text, this, [this, path = page] { showManual(this, path); });
    }
    menu->addAction(tr("&About, licences and citing"), this,
                    [this] { showAbout(this, m_workspace.ticked()); });
}

void MainWindow::copyMethods()
{
    std::vector<Report> reports;
    if (const AnalysisPage* const page = currentPage()) {
        reports = page->currentReports();
    } else if (const auto* const figure = qobject_cast<FigurePage*>(m_stack->currentWidget());
               figure != nullptr && figure->composition()) {
        reports = figure->composition()->reports();
    }
    if (!reports.empty()) {
        QGuiApplication::clipboard()->setText(toQString(methodsText(reports)));
    }
    Q_EMIT m_workspace.done(reports.empty() ? tr("There is nothing to describe yet")
                                            : tr("Copied the methods of this page"));
}

void MainWindow::startRecovery()
{
    m_projects->startRecovery();
}

void MainWindow::open(const QStringList& sources)
{
    m_opener->open(sources);
}

void MainWindow::showPage(const std::string& id)
{
    m_navigation->choose(id);
}

AnalysisPage* MainWindow::currentPage() const
{
    return qobject_cast<AnalysisPage*>(m_stack->currentWidget());
}

void MainWindow::showChosenPage()
{
    const std::string id = m_navigation->chosenId();
    m_projects->setPage(id);
    const bool needsData = id != figurePageId && pageNamed(id).needsData();
    const bool lacksData = needsData && m_workspace.ticked().empty();
    m_selectionBar->setVisible(needsData && !lacksData);
    if (!lacksData && !m_pages.contains(id)) {
        m_pages[id] = id == figurePageId ? static_cast<QWidget*>(new FigurePage(m_workspace))
                                         : makePage(m_workspace, pageNamed(id));
        m_stack->addWidget(m_pages[id]);
    }
    m_stack->setCurrentWidget(lacksData ? m_stack->widget(0) : m_pages[id]);
    showDeltaBar();
}

void MainWindow::showDeltaBar()
{
    const AnalysisPage* const page = currentPage();
    m_deltaBar->setVisible(page != nullptr && page->spec().needsData()
                           && m_workspace.settings().of(page->spec()).limitsWaiting());
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    if (!m_mayClose && m_projects->hasUnsavedChanges()) {
        event->ignore();
        m_projects->confirmLeaving([this] {
            m_mayClose = true;
            close();
        });
        return;
    }
    if (m_workspace.jobs().writing()) {
        event->ignore();
        m_closesOnceWritten = true;
        m_banner->present(
            Banner::Kind::Note,
            tr("The window will close once the files that are being written are complete."));
        return;
    }
    QSettings().setValue("geometry", saveGeometry());
    m_workspace.jobs().cancelAll();
    event->accept();
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    event->setAccepted(!droppedPaths(*event).empty());
}

void MainWindow::dropEvent(QDropEvent* event)
{
    open(droppedPaths(*event));
}

void MainWindow::showLibrary()
{
    (new LibraryDialog(m_workspace, this))->open();
}

} // namespace contactscope
