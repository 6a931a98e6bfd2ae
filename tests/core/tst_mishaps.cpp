#include "core/files/files.h"
#include "tests/support/command_line.h"
#include "tests/support/process_memory.h"
#include "tests/support/support.h"

#include "core/base/allowance.h"
#include "tests/support/conversations.h"
#include <QDir>
#include <QProcess>
#include <csignal>
#include <unistd.h>

using namespace contactscope;
using namespace contactscope::test;

/// When the machine fails the command line, it says so and nothing is lost.
class TestMishaps : public QObject {
    Q_OBJECT

    ScratchFolder m_folder;

private slots:
    void aFullDiskLeavesTheOldFile()
    {
        const std::string path = m_folder.write("full/old.csv", "old");
        const Finished run =
            runProgram("prlimit", {"--fsize=100", commandLineProgram().toStdString(), "sweep",
                                   "sample", "--out", path});
        QCOMPARE(run.status, 1);
        VERIFY_CONTAINS(run.err, "Could not write");
        QCOMPARE(readFile(path), "old");
        QCOMPARE(QDir(m_folder.path("full").c_str()).entryList(QDir::Files).size(), 1);
    }

    void anInterruptLeavesNoFile()
    {
        const std::string folder = m_folder.path("stopped");
        makeFolder(folder);
        QProcess process;
        process.start(commandLineProgram(),
                      {"hcn", "--preset", "organisation", "--seeds", "10000", "--multilayer", "yes",
                       "--out", (folder + "/a.csv").c_str()});
        QVERIFY(!process.waitForFinished(2000));
        kill(static_cast<pid_t>(process.processId()), SIGINT);
        QVERIFY(process.waitForFinished());
        QCOMPARE(process.exitStatus(), QProcess::NormalExit);
        QCOMPARE(process.exitCode(), 130);
        QVERIFY(QDir(folder.c_str()).isEmpty());
    }

    void aReadOnlyFolderKeepsItsFiles()
    {
        const std::string old = m_folder.write("locked/old.csv", "old");
        const std::string folder = m_folder.path("locked");
        QVERIFY(QFile::setPermissions(folder.c_str(), QFile::ReadOwner | QFile::ExeOwner));
        const auto unlock = qScopeGuard([&] {
            QFile::setPermissions(folder.c_str(),
                                  QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
        });
        for (const std::string& out : {old, folder + "/new.png", folder, folder + "/more/"}) {
            std::vector<std::string> words{commandLineProgram().toStdString(), "paths", "sample",
                                           "--out", out};
            if (geteuid() == 0) { // Root may write anywhere, unless it gives that up.
                words.insert(words.begin(), {"setpriv", "--bounding-set=-dac_override"});
            }
            const Finished run = runProgram("env", words);
            QCOMPARE(run.status, 1);
            VERIFY_CONTAINS(run.err, "Permission denied");
        }
        QCOMPARE(readFile(old), "old");
        QCOMPARE(QDir(folder.c_str()).entryList(QDir::AllEntries | QDir::NoDotAndDotDot).size(), 1);
    }

    void runningOutOfMemoryLeavesTheOldFile()
    {
        SKIP_UNDER_SANITIZERS();
        const std::string path = m_folder.write("memory.csv", "old");
        const std::string input = m_folder.write("long.csv", endlessConversation(50'000'000));
        const Finished run =
            runProgram("prlimit", {"--data=300000000", commandLineProgram().toStdString(), "paths",
                                   input, "--threads", "2", "--out", path});
        QCOMPARE(run.status, 1);
        VERIFY_CONTAINS(run.err, "not enough memory");
        QCOMPARE(readFile(path), "old");
    }

    void memoryThatTheMachineLacksIsRefusedBeforeUse()
    {
        SKIP_UNDER_SANITIZERS();
        // Linux itself would grant this, since it is less than all the memory there is.
        const std::size_t left =
            kernelBytes("/proc/meminfo", "MemAvailable") + kernelBytes("/proc/meminfo", "SwapFree");
        std::string room;
        QVERIFY_THROWS_EXCEPTION(std::bad_alloc, room.reserve(left));
        QVERIFY_THROWS_NO_EXCEPTION(room.reserve(Allowance::ofThisProcess().bytesLeft() / 8));
    }
};

CONTACTSCOPE_TEST(TestMishaps);
#include "tst_mishaps.moc"
