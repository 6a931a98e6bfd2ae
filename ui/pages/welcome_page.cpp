#include "ui/pages/welcome_page.h"

#include "core/analyses/registry.h"
#include "core/library/catalogue.h"
#include "ui/dataset_opener.h"
#include "ui/icons.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/plain_text.h"

#include <QFileInfo>
#include <QGridLayout>
#include <QHBoxLayout>
#include <QScrollArea>

namespace contactscope {

WelcomePage::WelcomePage() : m_shortcuts(new QGridLayout)
{
    setObjectName("welcome");
    auto* const buttons = new QHBoxLayout;
    buttons->addWidget(
        makeButton(tr("Open a file…"), "openFile", [this] { Q_EMIT browseAsked(); }));
    buttons->addWidget(
        makeButton(tr("Dataset library…"), "openLibrary", [this] { Q_EMIT libraryAsked(); }));
    buttons->addWidget(makeButton(tr("Try the simulated sample"), "openSample",
                                  [this] { Q_EMIT openAsked(toQString(sampleId)); }));
    auto* const middle = new QWidget;
    middle->setMaximumWidth(760);
    auto* const column = new QVBoxLayout(middle);
    column->addStretch(2);
    column->addWidget(headingLabel("Contactscope", 2));
    column->addWidget(plainLabel(
        tr("Open a list of contacts, or drop it here. Each row needs a time and two people. "
           "Compressed files, archives and folders of daily files open as they are.")));
    column->addSpacing(10);
    column->addLayout(buttons);
    column->addSpacing(14);
    column->addWidget(headingLabel(tr("Or see what it answers, on a simulated sample")));
    auto* const questions = new QGridLayout;
    for (const char* id : {"people", "mixing", "exposure", "reach", "paths", "outbreak",
                           "vaccination", "scenarios"}) {
        QPushButton* const button = makeButton(" " + toQString(pageNamed(id).question),
                                               (id + std::string("Example")).c_str(),
                                               [this, id] { Q_EMIT exampleAsked(id); });
        button->setIcon(iconNamed(id));
        button->setIconSize({20, 20});
        button->setStyleSheet("text-align: left; padding: 8px");
        questions->addWidget(button, questions->count() / 2, questions->count() % 2);
    }
    column->addLayout(questions);
    column->addSpacing(14);
    column->addLayout(m_shortcuts);
    column->addStretch(3);
    QScrollArea* const scroller = makeScroller(middle);
    scroller->setAlignment(Qt::AlignHCenter);
    scroller->setFocusPolicy(Qt::NoFocus);
    (new QHBoxLayout(this))->addWidget(scroller);
}

void WelcomePage::showEvent(QShowEvent* /*event*/)
{
    while (const QLayoutItem* const item = m_shortcuts->takeAt(0)) {
        item->widget()->deleteLater();
        delete item;
    }
    int column = 0;
    const auto addShortcuts = [&](const QString& heading,
                                  const std::vector<std::pair<QString, QString>>& sources) {
        if (sources.empty()) {
            return;
        }
        int row = 0;
        m_shortcuts->addWidget(headingLabel(heading), row, column);
        for (const auto& [text, source] : sources) {
            QPushButton* const button =
                makeButton(menuTextOf(text), "shortcut",
                           [this, target = source] { Q_EMIT openAsked(target); });
            button->setFlat(true);
            button->setStyleSheet("text-align: left; padding: 3px 8px");
            button->setToolTip(toolTipOf(source));
            m_shortcuts->addWidget(button, ++row, column);
        }
        m_shortcuts->setColumnStretch(column++, 1);
    };
    std::vector<std::pair<QString, QString>> recent;
    for (const QString& path : recentFiles().mid(0, 5)) {
        recent.emplace_back(QFileInfo(path).fileName(), path);
    }
    addShortcuts(tr("Recent"), recent);
    std::vector<std::pair<QString, QString>> present;
    for (const CatalogueEntry& entry : catalogue()) {
        if (locate(entry.contacts) && present.size() < 8) {
            present.emplace_back(toQString(entry.title), toQString(entry.id));
        }
    }
    addShortcuts(tr("Public datasets on this computer"), present);
}

} // namespace contactscope
