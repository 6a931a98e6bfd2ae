#pragma once

#include "core/report/report.h"
#include "ui/workspace.h"

#include <QDialog>

class QComboBox;
class QLabel;
class QLineEdit;

namespace contactscope {

class Banner;
class SettingsForm;

/// Writes a page, one of its charts or one of its tables, after a preview.
class ExportDialog : public QDialog {
    Q_OBJECT

public:
    ExportDialog(Workspace& workspace, const std::string& pageId, std::vector<Figure> figures,
                 std::vector<Table> tables, QWidget* parent);

    void chooseFigure(int figure);
    void chooseTable(int table);

private:
    struct Item {
        std::string key;
        std::vector<Figure> figures;
        std::optional<Table> table;
    };

    void addItem(const QString& text, Item item);
    void showItem();
    void showPreview();
    void adoptFormat();
    /// A typed extension wins over the box, if it suits what is exported.
    void adoptExtension();
    [[nodiscard]] JobRunner::OnFailure failureReporter();
    void browse();
    void save(bool mayReplace);
    void copy();
    [[nodiscard]] const Item& item() const;
    /// For the preview and the clipboard.
    [[nodiscard]] std::string textFormat() const;
    [[nodiscard]] FigureOptions figureOptions() const;

    Workspace& m_workspace;
    std::vector<Item> m_items;
    int m_firstFigure = 0;
    int m_firstTable = 0;
    QComboBox* m_what;
    QComboBox* m_format;
    QWidget* m_sizing;
    SettingsForm* m_options;
    QLineEdit* m_path;
    QLabel* m_preview;
    Banner* m_banner;
    JobRunner m_copier{m_workspace.jobs()};
    JobRunner m_previewer;
};

} // namespace contactscope
