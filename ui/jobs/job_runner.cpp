#include "ui/jobs/job_runner.h"

#include "core/base/input_error.h"

#include <QCoreApplication>
#include <QThreadPool>
#include <malloc.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <mutex>

namespace contactscope {

namespace {

bool prepareForWorkers()
{
    // Left to itself, the C library lets each thread keep up to 64 MB that it has freed.
    constexpr int keptBytes = 2 << 20;
    mallopt(M_MMAP_THRESHOLD, keptBytes);
    mallopt(M_TRIM_THRESHOLD, keptBytes);
    // Qt waits for the pool too, but only after it has taken down what a worker draws with.
    qAddPostRoutine([] { QThreadPool::globalInstance()->waitForDone(); });
    return true;
}

/// Each runner needs a thread of its own, or a slider's job would queue behind a long one.
QThreadPool& workers()
{
    [[maybe_unused]] static const bool prepared = prepareForWorkers();
    QThreadPool& pool = *QThreadPool::globalInstance();
    pool.setMaxThreadCount(std::max(pool.maxThreadCount(), 64));
    return pool;
}

} // namespace

struct JobRunner::Job {
    using SteadyClock = std::chrono::steady_clock;
    static constexpr auto shortJob = std::chrono::milliseconds(200);

    Work work;
    OnFailure onFailure;
    SteadyClock::time_point started;
    std::atomic<bool> cancelled = false;
    std::atomic<bool> overtaken = false;
    std::atomic<bool> hasDelivered = false;
    std::atomic<double> fraction = 0;
    /// Guards `runner`, which becomes null when the runner is destroyed.
    std::mutex mutex;
    JobRunner* runner = nullptr;

    void post(const std::function<void()>& call)
    {
        const std::scoped_lock lock(mutex);
        if (runner) {
            QMetaObject::invokeMethod(runner, call, Qt::QueuedConnection);
        }
    }

    bool goOn(double done)
    {
        if (done > fraction.load(std::memory_order_relaxed)) {
            fraction.store(done, std::memory_order_relaxed);
        }
        return !cancelled
               && !(overtaken && (hasDelivered || SteadyClock::now() - started > shortJob));
    }
};

bool JobMonitor::busy() const
{
    return std::ranges::any_of(m_runners, &JobRunner::busy);
}

bool JobMonitor::writing() const
{
    return std::ranges::any_of(
        m_runners, [](const JobRunner* runner) { return runner->m_writes && runner->busy(); });
}

double JobMonitor::fraction() const
{
    double least = 1;
    for (const JobRunner* runner : m_runners) {
        least = runner->busy() ? std::min<double>(least, runner->m_running->fraction) : least;
    }
    return least;
}

void JobMonitor::cancelAll()
{
    for (JobRunner* runner : std::vector(m_runners)) {
        if (runner->busy()) {
            runner->cancel();
            Q_EMIT runner->cancelledByUser();
        }
    }
}

JobRunner::JobRunner(JobMonitor& monitor) : m_monitor(monitor)
{
    m_monitor.m_runners.push_back(this);
}

JobRunner::~JobRunner()
{
    std::erase(m_monitor.m_runners, this);
    cancel();
    if (m_running) {
        const std::scoped_lock lock(m_running->mutex);
        m_running->runner = nullptr;
    }
}

void JobRunner::startWork(Work work, OnFailure onFailure, Overtaken running)
{
    m_waiting = std::make_shared<Job>();
    m_waiting->work = std::move(work);
    m_waiting->onFailure = std::move(onFailure);
    if (m_running) {
        (running == Overtaken::Cancel ? m_running->cancelled : m_running->overtaken) = true;
    } else {
        launchWaiting();
    }
}

void JobRunner::cancel()
{
    m_waiting.reset();
    if (m_running) {
        m_running->cancelled = true;
    }
}

void JobRunner::launchWaiting()
{
    m_running = std::exchange(m_waiting, nullptr);
    if (const std::shared_ptr<Job> job = m_running) {
        job->runner = this;
        job->started = Job::SteadyClock::now();
        workers().start([job, this] {
            // Staleness is judged on the GUI thread, where cancel() is called.
            const Deliver deliver = [&job](std::function<void()> call) {
                job->hasDelivered = true;
                job->post([job, call = std::move(call)] {
                    if (!job->cancelled) {
                        call();
                    }
                });
            };
            try {
                std::exchange(job->work, {})(
                    Progress([&job](double done) { return job->goOn(done); }), deliver);
            } catch (const Cancelled&) { // NOLINT(bugprone-empty-catch): nobody waits for it.
            } catch (...) {
                deliver([job, failure = std::current_exception()] { job->onFailure(failure); });
            }
            job->post([this] { launchWaiting(); });
            // Gives back what lies free between live blocks. A quick job, or the one that has
            // overtaken this, will soon want it again.
            if (!job->overtaken
                && Job::SteadyClock::now() - job->started > std::chrono::milliseconds(30)) {
                malloc_trim(0);
            }
        });
    }
    Q_EMIT m_monitor.busyChanged();
}

void discardOffThread(std::shared_ptr<const void> garbage)
{
    workers().start([garbage = std::move(garbage)]() mutable { garbage.reset(); });
}

QString failureText(const std::exception_ptr& failure)
{
    try {
        std::rethrow_exception(failure);
    } catch (const std::exception&) {
        return QString::fromStdString(currentErrorText());
    }
}

} // namespace contactscope
