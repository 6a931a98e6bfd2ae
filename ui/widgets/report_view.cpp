#include "ui/widgets/report_view.h"

#include "ui/widgets/banner.h"
#include "ui/widgets/fact_strip.h"
#include "ui/widgets/figure_view.h"
#include "ui/widgets/plain_text.h"
#include "ui/widgets/table_view.h"

#include <QGridLayout>
#include <QScrollArea>

#include "ui/dialogs/export_dialog.h"
#include <QSplitter>
#include <ranges>

namespace contactscope {

ReportView::ReportView(Workspace& workspace, const PageSpec& page)
    : m_workspace(workspace), m_page(page), m_headline(plainLabel<ChangingLabel>({}, "headline")),
      m_facts(new FactStrip), m_warnings(new Banner("warnings", false)), m_charts(new QScrollArea),
      m_grid(new QGridLayout), m_tables(new TableView(workspace, page.needsData()))
{
    m_headline->setMinimumWidth(200);
    m_headline->setAlignment(Qt::AlignTop);
    auto* const charts = new QWidget;
    charts->setLayout(m_grid);
    charts->setBackgroundRole(QPalette::Base);
    m_grid->setContentsMargins(0, 6, 0, 0);
    m_charts->setWidget(charts);
    m_charts->setWidgetResizable(true);
    m_charts->setFocusPolicy(Qt::NoFocus);
    auto* const both = new QSplitter(Qt::Vertical);
    both->setChildrenCollapsible(false);
    both->addWidget(m_charts);
    both->addWidget(m_tables);
    both->setSizes({740, 260});
    connect(m_tables, &TableView::exportAsked, this, &ReportView::exportTable);
    connect(&workspace, &Workspace::changed, this, &ReportView::followWorkspace);
    connect(&workspace, &Workspace::personMarked, this, &ReportView::followWorkspace);

    auto* const column = new QVBoxLayout(this);
    column->setContentsMargins({});
    QLabel* const question = headingLabel(toQString(page.question), 1.3);
    question->setObjectName("question");
    question->setMinimumWidth(200);
    column->addWidget(question);
    column->addWidget(m_headline);
    column->addWidget(m_facts);
    column->addWidget(m_warnings);
    column->addWidget(both, 1);
}

void ReportView::present(const std::vector<ShownReport>& reports, const QString& placeholder)
{
    std::vector<FactStrip::Entry> facts;
    std::vector<Table> tables;
    QStringList warnings;
    QStringList headlines;
    for (const ShownReport& shown : reports) {
        for (const Fact& fact : shown.report->summary) {
            const bool known =
                std::ranges::contains(facts, toQString(fact.label), &FactStrip::Entry::label);
            if (!fact.label.empty() && fact.group.empty() && !known) {
                facts.push_back({toQString(fact.label), toQString(fact.shown()), shown.outdated});
            }
        }
        for (const std::string& warning : shown.report->warnings) {
            warnings << toQString(warning);
        }
        if (shown.speaks || headlines.empty()) {
            headlines << toQString(shown.report->headline);
        }
        if (!shown.summaryOnly) {
            tables.append_range(shown.report->tables);
        }
    }
    warnings.removeDuplicates();
    m_headline->setText(reports.empty() ? placeholder : headlines.join('\n'));
    m_headline->setEnabled(reports.empty() || !reports.front().outdated);
    m_facts->setEntries(std::move(facts));
    m_warnings->present(Banner::Kind::Note, warnings.join('\n'));
    m_tables->setTables(std::move(tables));
    presentFigures(reports);
}

void ReportView::presentFigures(const std::vector<ShownReport>& reports)
{
    std::vector<FigureView*> old = std::exchange(m_views, {});
    const std::vector<FigureView*> before = old;
    for (const ShownReport& shown : reports) {
        for (const Figure& figure : shown.report->figures) {
            if (shown.summaryOnly) {
                break;
            }
            const auto kept = std::ranges::find(old, toQString(figure.key), &QObject::objectName);
            FigureView* const view =
                m_views.emplace_back(kept == old.end() ? makeView(figure) : *kept);
            std::erase(old, view);
            view->setFigure(shown.report, figure);
            view->setFaded(shown.outdated);
            view->setDeltaCursor(m_cursor);
        }
    }
    followWorkspace();
    // Later, because a view's own event may have led here.
    for (FigureView* view : old) {
        view->hide();
        view->setObjectName({});
        view->deleteLater();
    }
    if (m_views != before) {
        m_columns = 0;
        arrangeFigures();
    }
}

FigureView* ReportView::makeView(const Figure& figure)
{
    FigureView* const view = FigureView::makeFor(figure, m_workspace.jobs());
    view->setObjectName(toQString(figure.key));
    connect(view, &FigureView::exportAsked, this, [this, view] {
        openExportDialog(static_cast<int>(std::ranges::find(m_views, view) - m_views.begin()));
    });
    connect(view, &FigureView::editsChanged, this,
            [this, key = figure.key](const FigureEdits& edits, bool isZoom) {
                m_workspace.editChart(m_page.id, key, edits, isZoom);
            });
    if (m_page.needsData()) {
        connect(view, &FigureView::personClicked, this,
                [this](const QString& label) { m_workspace.markPerson(label.toStdString()); });
    }
    Q_EMIT viewAdded(view);
    return view;
}

void ReportView::followWorkspace()
{
    for (FigureView* view : m_views) {
        view->setEdits(m_workspace.settings().editsOf(m_page.id, view->figure().key));
        view->markPerson(m_page.needsData() ? m_workspace.markedPerson() : "");
    }
}

void ReportView::arrangeFigures()
{
    const int count = static_cast<int>(m_views.size());
    m_charts->setVisible(count > 0 || tables().empty());
    const int columns =
        std::clamp(width() / 340, 1, count > 4 && width() > 1300 ? 3 : std::clamp(count, 1, 2));
    if (std::exchange(m_columns, columns) == columns) {
        return;
    }
    while (const QLayoutItem* const item = m_grid->takeAt(0)) {
        delete item;
    }
    for (int column = 0; column < m_grid->columnCount(); ++column) {
        m_grid->setColumnStretch(column, 0);
    }
    // Of three charts the first is the main one, and has a row to itself.
    const int spare = count == 3 && columns == 2 && m_views[0]->figure().group.empty()
                              && std::holds_alternative<Plot>(m_views[0]->figure().content)
                          ? 1
                          : 0;
    for (int i = 0; i < count; ++i) {
        const int cell = i == 0 ? 0 : i + spare;
        m_grid->addWidget(m_views[i], cell / columns, cell % columns, 1, i == 0 ? spare + 1 : 1);
        m_grid->setColumnStretch(i % columns, 1);
        m_views[i]->show();
        QWidget::setTabOrder(i == 0 ? static_cast<QWidget*>(m_charts) : m_views[i - 1], m_views[i]);
    }
}

void ReportView::resizeEvent(QResizeEvent* /*event*/)
{
    arrangeFigures();
}

void ReportView::setDeltaCursor(std::optional<double> seconds)
{
    m_cursor = seconds;
    for (FigureView* view : m_views) {
        view->setDeltaCursor(seconds);
    }
}

std::vector<Figure> ReportView::figuresForExport() const
{
    return m_views | std::views::transform(&FigureView::forExport) | std::ranges::to<std::vector>();
}

const std::vector<Table>& ReportView::tables() const
{
    return m_tables->tables();
}

void ReportView::openExportDialog(std::optional<int> figure)
{
    const std::vector<Figure> figures = figuresForExport();
    if (figures.empty() && tables().empty()) {
        Q_EMIT m_workspace.done(tr("There is nothing to export yet"));
        return;
    }
    auto* const dialog = new ExportDialog(m_workspace, m_page.id, figures, tables(), this);
    if (figure) {
        dialog->chooseFigure(*figure);
    }
    dialog->open();
}

void ReportView::exportTable()
{
    std::vector<Table> all = tables();
    int chosen = m_tables->currentTable();
    if (std::optional<Table> found = m_tables->foundRows()) {
        found->title = "The rows that were found";
        chosen = static_cast<int>(all.size());
        all.push_back(*found);
    }
    if (!all.empty()) {
        auto* const dialog = new ExportDialog(m_workspace, m_page.id, {}, std::move(all), this);
        dialog->chooseTable(chosen);
        dialog->open();
    }
}

} // namespace contactscope
