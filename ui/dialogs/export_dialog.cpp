#include "ui/dialogs/export_dialog.h"

#include "core/base/grouping.h"
#include "core/base/input_error.h"
#include "core/files/files.h"
#include "core/files/inputs.h"
#include "core/report/writers.h"
#include "ui/dialogs/file_prompts.h"
#include "ui/render/bundle.h"
#include "ui/render/figure_export.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/job_progress.h"
#include "ui/widgets/plain_text.h"
#include "ui/widgets/settings_form.h"

#include <QClipboard>
#include <QComboBox>
#include <QDir>
#include <QFileDialog>
#include <QFormLayout>
#include <QGuiApplication>
#include <QLineEdit>
#include <QPointer>
#include <QScreen>
#include <QSettings>

namespace contactscope {

ExportDialog::ExportDialog(Workspace& workspace, const std::string& pageId,
                           std::vector<Figure> figures, std::vector<Table> tables, QWidget* parent)
    : QDialog(parent), m_workspace(workspace), m_what(new QComboBox), m_format(new QComboBox),
      m_sizing(new QWidget), m_options(new SettingsForm(workspace.settings().figure, false)),
      m_path(new QLineEdit), m_preview(plainLabel({}, "preview")),
      m_banner(new Banner("exportBanner")), m_previewer(workspace.jobs())
{
    setWindowTitle(tr("Export"));
    // A copy that is being made when the dialog closes is still finished.
    const auto leaveIfDone = [this] {
        if (!m_copier.busy()) {
            deleteLater();
        }
    };
    connect(
        this, &QDialog::finished, this,
        [this, leaveIfDone] {
            connect(&m_workspace.jobs(), &JobMonitor::busyChanged, this, leaveIfDone);
            leaveIfDone();
        },
        Qt::QueuedConnection);
    for (const auto& [name, panels] : sheetsOf(figures)) {
        if (panels.size() > 1 && panels.size() < figures.size()) {
            addItem(tr("Panels: %1").arg(toQString(name)), {name, panels, {}});
        }
    }
    if (figures.size() > 1) {
        addItem(tr("All charts, as lettered panels"), {pageId, figures, {}});
    }
    m_firstFigure = m_what->count();
    for (Figure& figure : figures) {
        addItem(tr("Chart: %1").arg(toQString(figure.title)), {figure.key, {figure}, {}});
    }
    m_firstTable = m_what->count();
    for (Table& table : tables) {
        addItem(tr("Table: %1").arg(toQString(table.title)), {table.key, {}, table});
    }
    m_what->setObjectName("what");
    m_what->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_format->setObjectName("format");
    m_path->setObjectName("path");
    m_path->setAccessibleName(tr("File"));
    m_path->setText(lastFolder() + "/");

    m_preview->setFixedSize(QSize(560, 440)
                                .boundedTo(screen()->availableSize() - QSize(420, 130))
                                .expandedTo({300, 240}));
    m_preview->setWordWrap(false);
    m_preview->setFrameShape(QFrame::StyledPanel);

    auto* const presets = new QHBoxLayout;
    for (const auto& [text, width] : {std::pair{tr("One column"), 85}, {tr("Two columns"), 180}}) {
        presets->addWidget(
            makeButton(text, std::to_string(width).c_str(), [this, millimetres = width] {
                FigureOptions chosen = figureOptions();
                chosen.widthMillimetres = millimetres;
                m_options->setSettings(chosen);
                Q_EMIT m_options->edited();
            }));
    }
    auto* const sizing = new QVBoxLayout(m_sizing);
    sizing->setContentsMargins({});
    sizing->addLayout(presets);
    sizing->addWidget(m_options);
    auto* const form = new QFormLayout;
    form->addRow(tr("&What"), m_what);
    form->addRow(tr("&Format"), m_format);
    form->addRow(m_sizing);
    auto* const middle = new QHBoxLayout;
    middle->addLayout(form, 1);
    middle->addWidget(m_preview);
    QPushButton* const saveButton = makeButton(tr("&Save"), "save", [this] { save(false); });
    auto* const bottom = new QHBoxLayout;
    bottom->addWidget(m_path, 1);
    bottom->addWidget(new JobProgress(workspace.jobs()));
    bottom->addWidget(makeButton(tr("&Browse…"), "browse", [this] { browse(); }));
    bottom->addWidget(saveButton);
    bottom->addWidget(makeButton(tr("&Copy"), "copy", [this] { copy(); }));
    bottom->addWidget(makeButton(tr("Close"), "close", [this] { reject(); }));
    auto* const column = new QVBoxLayout(this);
    column->addLayout(middle);
    column->addWidget(m_banner);
    column->addLayout(bottom);
    saveButton->setDefault(true);

    connect(m_what, &QComboBox::currentIndexChanged, this, &ExportDialog::showItem);
    connect(m_format, &QComboBox::activated, this, &ExportDialog::adoptFormat);
    connect(m_path, &QLineEdit::textChanged, this, &ExportDialog::adoptExtension);
    connect(m_options, &SettingsForm::edited, this, [this] {
        m_workspace.setFigureOptions(figureOptions());
        showPreview();
    });
    showItem();
}

void ExportDialog::addItem(const QString& text, Item item)
{
    m_what->addItem(text);
    m_items.push_back(std::move(item));
}

FigureOptions ExportDialog::figureOptions() const
{
    return m_options->settings().as<FigureOptions>();
}

std::string ExportDialog::textFormat() const
{
    return m_format->currentText() == "xlsx" ? "csv" : m_format->currentText().toStdString();
}

const ExportDialog::Item& ExportDialog::item() const
{
    return m_items.at(m_what->currentIndex());
}

void ExportDialog::chooseFigure(int figure)
{
    m_what->setCurrentIndex(m_firstFigure + figure);
}

void ExportDialog::chooseTable(int table)
{
    m_what->setCurrentIndex(m_firstTable + table);
}

void ExportDialog::showItem()
{
    const QString before = m_format->currentText();
    m_format->clear();
    m_format->addItems(item().table ? QStringList{"csv", "xlsx", "json", "tex"}
                                    : QStringList{"png", "svg", "pdf", "tiff"});
    m_format->setCurrentText(before);
    m_sizing->setEnabled(!item().table);
    const QString path = m_path->text();
    m_path->setText(path.left(path.lastIndexOf('/') + 1) + toQString(item().key) + "."
                    + m_format->currentText());
    showPreview();
}

void ExportDialog::adoptFormat()
{
    const QString path = m_path->text();
    const qsizetype dot = path.lastIndexOf('.');
    m_path->setText((dot > path.lastIndexOf('/') ? path.left(dot) : path) + "."
                    + m_format->currentText());
    showPreview();
}

void ExportDialog::adoptExtension()
{
    const int typed = m_format->findText(toQString(extensionOf(m_path->text().toStdString())));
    if (typed >= 0 && typed != m_format->currentIndex()) {
        m_format->setCurrentIndex(typed);
        showPreview();
    }
}

void ExportDialog::showPreview()
{
    m_banner->clear();
    m_preview->setAlignment(item().table ? Qt::AlignTop : Qt::AlignCenter);
    m_previewer.cancel();
    if (const auto& table = item().table) {
        const Table start = table->withRows(indices(std::min<std::size_t>(table->rows(), 24)));
        m_preview->setText(toQString(formatTable(start, textFormat())));
        return;
    }
    m_previewer.start(
        [figures = item().figures, options = figureOptions(),
         box = (m_preview->size() - QSize(8, 8)) * devicePixelRatioF()](const Progress& progress) {
            return renderPreview(figures, options, box, progress);
        },
        [this](const Preview& preview) {
            QPixmap picture = QPixmap::fromImage(preview.image);
            picture.setDevicePixelRatio(devicePixelRatioF());
            m_preview->setPixmap(picture);
        },
        [this](const std::exception_ptr& failure) {
            m_preview->clear();
            failureReporter()(failure);
        });
}

JobRunner::OnFailure ExportDialog::failureReporter()
{
    return [this](const std::exception_ptr& failure) {
        if (isVisible()) {
            m_banner->present(Banner::Kind::Error, failureText(failure));
        } else {
            m_workspace.failureReporter()(failure);
        }
    };
}

void ExportDialog::browse()
{
    const QString path = QFileDialog::getSaveFileName(this, tr("Export to"), m_path->text(),
                                                      "*." + m_format->currentText(), nullptr,
                                                      QFileDialog::DontConfirmOverwrite);
    if (!path.isEmpty()) {
        m_path->setText(path);
    }
}

void ExportDialog::save(bool mayReplace)
{
    if (!item().table && !m_options->isValid()) {
        return;
    }
    const QString format = m_format->currentText();
    if (!m_path->text().endsWith("." + format, Qt::CaseInsensitive)) {
        m_path->setText(m_path->text() + "." + format);
    }
    const QString path = m_path->text();
    try {
        Inputs(m_workspace.inputPaths()).requireApart(path.toStdString());
    } catch (const std::exception&) {
        failureReporter()(std::current_exception());
        return;
    }
    if (!mayReplace && QFileInfo::exists(path)) {
        m_banner->present(Banner::Kind::Note, tr("%1 exists already.").arg(path), tr("&Replace it"),
                          [this, path] { save(m_path->text() == path); });
        return;
    }
    // The file is finished even if this dialog is closed meanwhile.
    const QPointer<ExportDialog> dialog(this);
    rememberFolderOf(path);
    m_workspace.save(
        path,
        [chosen = item(), options = figureOptions(),
         extension = format.toStdString()](const Progress& progress) {
            return chosen.table ? formatTable(*chosen.table, extension)
                                : renderFile(chosen.figures, options, extension, progress);
        },
        [dialog] {
            if (dialog) {
                dialog->accept();
            }
        },
        [dialog, inWindow = m_workspace.failureReporter()](const std::exception_ptr& failure) {
            (dialog ? dialog->failureReporter() : inWindow)(failure);
        });
}

void ExportDialog::copy()
{
    const auto finish = [this] {
        Q_EMIT m_workspace.done(tr("Copied to the clipboard"));
        accept();
    };
    if (item().table) {
        m_copier.start([table = *item().table, format = textFormat()](
                           const Progress&) { return toQString(formatTable(table, format)); },
                       [finish](const QString& text) {
                           QGuiApplication::clipboard()->setText(text);
                           finish();
                       },
                       failureReporter());
    } else {
        m_copier.start(
            [figures = item().figures, options = figureOptions()](const Progress& progress) {
                return renderImage(figures, options, progress);
            },
            [finish](const QImage& image) {
                QGuiApplication::clipboard()->setImage(image);
                finish();
            },
            failureReporter());
    }
}

} // namespace contactscope
