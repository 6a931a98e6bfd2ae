#include "tests/support/support.h"
#include "ui/jobs/job_runner.h"

#include <QSemaphore>
#include <QSignalSpy>
#include <QThread>
#include <QThreadPool>

using namespace contactscope;

class TestJobRunner : public QObject {
    Q_OBJECT

    JobMonitor m_monitor;
    std::vector<int> m_shown;
    QString m_error;

    void start(JobRunner& runner, std::function<int(const Progress&)> work,
               JobRunner::Overtaken running = JobRunner::Overtaken::Cancel)
    {
        runner.start(
            std::move(work), [this](int result) { m_shown.push_back(result); },
            [this](const std::exception_ptr& failure) { m_error = failureText(failure); }, running);
    }

    static int endless(const Progress& progress)
    {
        for (;;) {
            progress.checkpoint(1, 2);
            QThread::yieldCurrentThread();
        }
    }

private slots:
    void init() { m_shown.clear(); }

    void aBurstEndsWithTheLastResult()
    {
        JobRunner runner(m_monitor);
        for (int i = 1; i <= 200; ++i) {
            start(runner, [i](const Progress&) { return i; });
        }
        QTRY_VERIFY(!runner.busy());
        QCOMPARE(m_shown, std::vector{200});
    }

    void duringADragShortJobsShowAndLongOnesStop()
    {
        JobRunner runner(m_monitor);
        start(runner, [](const Progress&) { return 1; });
        start(runner, endless, JobRunner::Overtaken::FinishIfShort);
        QTRY_COMPARE(m_monitor.fraction(), 0.5);
        start(runner, [](const Progress&) { return 3; }, JobRunner::Overtaken::FinishIfShort);
        QTRY_VERIFY(!runner.busy());
        QCOMPARE(m_shown, (std::vector{1, 3}));
    }

    void aFinishedButUndeliveredResultIsDropped()
    {
        JobRunner runner(m_monitor);
        start(runner, [](const Progress&) { return 1; });
        QVERIFY(QThreadPool::globalInstance()->waitForDone(5000));
        runner.cancel();
        QTRY_VERIFY(!runner.busy());
        QVERIFY(m_shown.empty());
    }

    void workIsOffTheGuiThread()
    {
        JobRunner runner(m_monitor);
        start(runner, [gui = thread()](const Progress&) {
            return QThread::currentThread() == gui ? 0 : 1;
        });
        QTRY_COMPARE(m_shown, std::vector{1});
    }

    void failuresArriveInWords()
    {
        JobRunner runner(m_monitor);
        start(runner, [](const Progress&) -> int { throw InputError("ward.csv:17: <b>δ</b>"); });
        QTRY_COMPARE(m_error, "ward.csv:17: <b>δ</b>");
        start(runner, [](const Progress&) -> int { throw std::bad_alloc{}; });
        QTRY_VERIFY(m_error.contains("not enough memory"));
    }

    void cancelAllStopsTheWork()
    {
        JobRunner runner(m_monitor);
        const QSignalSpy told(&runner, &JobRunner::cancelledByUser);
        start(runner, endless);
        m_monitor.cancelAll();
        QTRY_VERIFY(!m_monitor.busy());
        QCOMPARE(told.size(), 1);
    }

    void destroyingTheOwnerStopsTheWork()
    {
        {
            JobRunner runner(m_monitor);
            start(runner, endless);
            QTRY_COMPARE(m_monitor.fraction(), 0.5);
        }
        QVERIFY(QThreadPool::globalInstance()->waitForDone(5000));
        QVERIFY(!m_monitor.busy());
    }
};

CONTACTSCOPE_TEST(TestJobRunner);
#include "tst_job_runner.moc"
