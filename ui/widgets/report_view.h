#pragma once

#include "core/report/report.h"
#include "ui/workspace.h"

#include <QWidget>

#include <vector>

class QGridLayout;
class QLabel;
class QScrollArea;

namespace contactscope {

class Banner;
class FactStrip;
class FigureView;
class TableView;

struct ShownReport {
    ReportPtr report;
    bool summaryOnly = false;
    /// Whether its settings are no longer the current ones.
    bool outdated = false;
    /// Whether its headline is shown as well as the first report's.
    bool speaks = false;
};

/// Reports as a page shows them: one sentence, the key values, the charts, and a table.
class ReportView : public QWidget {
    Q_OBJECT

public:
    ReportView(Workspace& workspace, const PageSpec& page);

    /// The first gives the headline. With none, `placeholder` stands there.
    void present(const std::vector<ShownReport>& reports, const QString& placeholder);
    void setDeltaCursor(std::optional<double> seconds);

    [[nodiscard]] std::vector<Figure> figuresForExport() const;
    [[nodiscard]] const std::vector<Table>& tables() const;
    void openExportDialog(std::optional<int> figure = {});
    void exportTable();

    /// If this were true, each new headline would make the window measure the text of all pages.
    [[nodiscard]] bool hasHeightForWidth() const override { return false; }
    [[nodiscard]] QSize sizeHint() const override { return minimumSizeHint(); }

Q_SIGNALS:
    /// A chart has a new view, to whose signals the page can connect.
    void viewAdded(contactscope::FigureView* view);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void presentFigures(const std::vector<ShownReport>& reports);
    void arrangeFigures();
    FigureView* makeView(const Figure& figure);
    void followWorkspace();

    Workspace& m_workspace;
    const PageSpec& m_page;
    QLabel* m_headline;
    FactStrip* m_facts;
    Banner* m_warnings;
    QScrollArea* m_charts;
    QGridLayout* m_grid;
    TableView* m_tables;
    std::vector<FigureView*> m_views;
    std::optional<double> m_cursor;
    int m_columns = 0;
};

} // namespace contactscope
