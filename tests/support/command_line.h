#pragma once

#include <QCoreApplication>
#include <QProcess>

#include "tests/support/support.h"
#include <string>
#include <vector>

namespace contactscope::test {

struct Finished {
    int status;
    std::string out;
    std::string err;
};

inline QString commandLineProgram()
{
    return QCoreApplication::applicationDirPath() + "/contactscope-cli";
}

/// Runs a program with no display, and with `settings` such as "TZ=Asia/Tokyo" in its environment.
inline Finished runProgram(const QString& program, const std::vector<std::string>& arguments,
                           const QStringList& settings = {}, int patienceMilliseconds = 120'000)
{
    QStringList words{"-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", "-u", "QT_QPA_PLATFORM"};
    words << settings << program;
    for (const std::string& argument : arguments) {
        words << QString::fromStdString(argument);
    }
    QProcess process;
    process.start("env", words);
    const bool exited = process.waitForFinished(patienceMilliseconds)
                        && process.exitStatus() == QProcess::NormalExit;
    return {exited ? process.exitCode() : -1, process.readAllStandardOutput().toStdString(),
            process.readAllStandardError().toStdString()};
}

inline Finished shell(const ScratchFolder& folder, const std::string& script)
{
    return runProgram("bash", {"-ec", "umask 022; cd " + folder.path() + "\n" + script},
                      {"PATH=/usr/bin:/bin:" + QCoreApplication::applicationDirPath()});
}

inline Finished cli(const std::vector<std::string>& arguments, const QStringList& settings = {})
{
    return runProgram(commandLineProgram(), arguments, settings);
}

} // namespace contactscope::test
