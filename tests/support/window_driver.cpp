#include "tests/support/window_driver.h"

#include "app/memory_guard.h"
#include "ui/appearance.h"
#include "ui/widgets/banner.h"

#include "core/project/replay.h"
#include "ui/widgets/plain_text.h"
#include <QApplication>
#include <QComboBox>
#include <QListWidget>
#include <QMimeData>
#include <QToolButton>

namespace contactscope::test {

WindowDriver::WindowDriver()
{
    exemptThisThreadFromMemoryGuard();
    setUpApplication();
    window.resize(1280, 720);
    window.show();
    if (!QTest::qWaitForWindowExposed(&window)) {
        throw std::runtime_error("The window did not appear.");
    }
}

void WindowDriver::waitFor(const std::function<bool()>& condition, const QString& what) const
{
    if (!QTest::qWaitFor(condition, 60'000)) {
        QString banners;
        for (const Banner* banner : window.findChildren<Banner*>()) {
            banners += " " + banner->text();
        }
        if (const AnalysisPage* const page = window.currentPage()) {
            banners += toQString(
                "\n" + commandLinesFor(page->shownSettings(), workspace.ticked(), page->spec()));
        }
        qWarning("Waited in vain for %s.%s", qUtf8Printable(what), qUtf8Printable(banners));
        throw std::runtime_error("timed out");
    }
}

QWidget* WindowDriver::visibleWidget(const QString& name) const
{
    const QWidget* const modal = QApplication::activeModalWidget();
    for (QWidget* widget : (modal ? modal : &window)->findChildren<QWidget*>(name)) {
        if (widget->isVisible()) {
            return widget;
        }
    }
    return nullptr;
}

QWidget& WindowDriver::findWidget(const QString& name) const
{
    waitFor(
        [&] {
            auto* const more = qobject_cast<QToolButton*>(visibleWidget("more"));
            if (!visibleWidget(name) && more && !more->isChecked()
                && more->parentWidget()->findChild<QWidget*>(name)) {
                more->click();
            }
            return visibleWidget(name) != nullptr;
        },
        name);
    return *visibleWidget(name);
}

void WindowDriver::click(const QString& name)
{
    QWidget& widget = find(name);
    QApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest); // It may just have appeared.
    QTest::mouseClick(&widget, Qt::LeftButton, {}, {8, widget.height() / 2});
}

void WindowDriver::trigger(const QString& text) const
{
    const auto actions = window.findChildren<QAction*>();
    const auto found = std::ranges::find(
        actions, text, [](const QAction* action) { return action->text().remove('&'); });
    if (found == actions.end()) {
        throw std::runtime_error("There is no menu item " + text.toStdString());
    }
    (*found)->trigger();
}

void WindowDriver::type(const QString& name, const QString& text, bool thenEnter)
{
    QWidget& field = find(name);
    field.activateWindow();
    field.setFocus();
    waitFor([&] { return field.hasFocus(); }, "the focus");
    QTest::keyClick(&field, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClick(&field, Qt::Key_Delete);
    QTest::keyClicks(&field, text);
    if (thenEnter) {
        QTest::keyClick(&field, Qt::Key_Return);
    }
}

void WindowDriver::choose(const QString& name, const QString& item)
{
    auto& box = find<QComboBox>(name);
    const int wanted = box.findText(item, Qt::MatchStartsWith);
    for (int presses = 0; box.currentIndex() != wanted; ++presses) {
        if (presses > box.count()) {
            throw std::runtime_error("There is no item " + item.toStdString());
        }
        QTest::keyClick(&box, box.currentIndex() < wanted ? Qt::Key_Down : Qt::Key_Up);
    }
}

void WindowDriver::clickItem(const QString& list, const QString& item, bool onTick)
{
    const auto& widget = find<QListWidget>(list);
    const QRect place = widget.visualItemRect(widget.findItems(item, Qt::MatchExactly).at(0));
    QTest::mouseClick(widget.viewport(), Qt::LeftButton, {},
                      {place.left() + (onTick ? 10 : 50), place.center().y()});
}

void WindowDriver::drop(const std::string& path)
{
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(path.c_str())});
    QWidget* const target =
        QApplication::activeModalWidget() ? QApplication::activeModalWidget() : &window;
    QDragEnterEvent enter({300, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QDropEvent release({300, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(target, &enter);
    QApplication::sendEvent(target, &release);
}

void WindowDriver::drag(QWidget& widget, QPoint from, QPoint to, Qt::KeyboardModifiers keys)
{
    QTest::mousePress(&widget, Qt::LeftButton, keys, from);
    QTest::mouseMove(&widget, (from + to) / 2);
    QTest::mouseMove(&widget, to);
    QTest::mouseRelease(&widget, Qt::LeftButton, keys, to);
}

ReportPtr WindowDriver::show(const std::string& source, const std::string& page)
{
    window.showPage(page);
    window.open({QString::fromStdString(source)});
    return settle();
}

void WindowDriver::waitUntilIdle()
{
    waitFor([this] { return isIdle(); }, "the workers");
    QApplication::processEvents();
    window.repaint();
    waitFor([this] { return isIdle(); }, "the pictures");
}

ReportPtr WindowDriver::settle()
{
    waitUntilIdle();
    if (!window.currentPage() || !window.currentPage()->isUpToDate()) {
        for (const Banner* banner : window.findChildren<Banner*>()) {
            qWarning("%s", qUtf8Printable(banner->text()));
        }
        throw std::runtime_error("The page is idle but not up to date.");
    }
    return window.currentPage()->currentReport();
}

bool WindowDriver::isIdle()
{
    return !workspace.jobs().busy()
           && !(window.currentPage() != nullptr && window.currentPage()->isPausing());
}

} // namespace contactscope::test
