#pragma once

#include "ui/workspace.h"

#include <QMainWindow>

#include <memory>

class QStackedWidget;

namespace contactscope {

class AnalysisPage;
class Banner;
class DatasetOpener;
class DeltaBar;
class PageList;
class ProjectKeeper;
class SelectionBar;

/// Menus and navigation.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    /// The workspace must outlive the window.
    explicit MainWindow(Workspace& workspace);
    ~MainWindow() override;

    /// Paths or catalogue ids, or one project.
    void open(const QStringList& sources);
    void showPage(const std::string& id);
    /// From now on, unsaved work outlasts a crash.
    void startRecovery();
    /// Null while the welcome page or the Figure page shows.
    [[nodiscard]] AnalysisPage* currentPage() const;

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    QWidget* makeSidebar();
    void addFileMenu();
    void addEditMenu();
    void addViewMenu();
    void addHelpMenu();
    void showDeltaBar();
    void copyMethods();
    void showChosenPage();
    void showLibrary();

    Workspace& m_workspace;
    Banner* m_banner;
    DeltaBar* m_deltaBar;
    SelectionBar* m_selectionBar;
    PageList* m_navigation;
    QToolBar* m_tools;
    QStackedWidget* m_stack;
    std::unique_ptr<DatasetOpener> m_opener;
    std::unique_ptr<ProjectKeeper> m_projects;
    bool m_mayClose = false;
    bool m_closesOnceWritten = false;
    /// By id. Each is made when it is first shown.
    std::map<std::string, QWidget*> m_pages;
};

} // namespace contactscope
