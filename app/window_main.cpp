#include "app/memory_guard.h"
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "ui/appearance.h"
#include "ui/main_window.h"

#include <QApplication>
#include <QCommandLineParser>

int main(int argc, char** argv)
{
    // These flags answer in the terminal, with or without a display.
    if (argc == 2 && contactscope::isOneOf(argv[1], "-h --help --help-all -v --version")) {
        qputenv("QT_QPA_PLATFORM", "offscreen");
    }
    const QApplication application(argc, argv);
    contactscope::exemptThisThreadFromMemoryGuard();
    contactscope::limitThreadsToQuota();
    contactscope::setUpApplication();
    QCommandLineParser parser;
    parser.setApplicationDescription(
        "Explorer for face-to-face contact data. contactscope-cli does the same without a window.");
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addPositionalArgument(
        "INPUT", "Files, archives, folders or catalogue ids, or a project.", "[INPUT...]");
    parser.process(application);

    contactscope::Workspace workspace;
    contactscope::MainWindow window(workspace);
    window.open(parser.positionalArguments());
    window.show();
    window.startRecovery();
    return QApplication::exec();
}
