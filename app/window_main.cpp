#include "ui/appearance.h"
#include "ui/main_window.h"

#include <QApplication>
#include <QCommandLineParser>

int main(int argc, char** argv)
{
    const QApplication application(argc, argv);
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
    return QApplication::exec();
}
