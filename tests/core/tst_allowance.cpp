#include "core/base/allowance.h"
#include "tests/support/support.h"

using namespace contactscope;
using namespace contactscope::test;

/// The limits of containers and batch jobs, on files that stand in for the system's.
class TestAllowance : public QObject {
    Q_OBJECT

    static Allowance allowanceWith(const ScratchFolder& root,
                                   const std::map<std::string, std::string>& files)
    {
        for (const auto& [name, text] : files) {

            (void)root.write(name, text);
        }
        return Allowance(root.path());
    }

    const std::string m_machine =
        "MemTotal: 9000 kB\nMemAvailable: 4000 kB\nHugePages_Total: 0\nSwapFree: 1000 kB\n";

private slots:
    void withNoGroupTheMachineDecides()
    {
        const ScratchFolder root;
        QCOMPARE(Allowance(root.path()).bytesLeft(), SIZE_MAX);
        const Allowance allowance =
            allowanceWith(root, {{"proc/meminfo", m_machine},
                                 {"proc/self/cgroup", "0::/\n"},
                                 {"sys/fs/cgroup/memory.max", "max\n"},
                                 {"sys/fs/cgroup/cpu.max", "max 100000\n"}});
        QCOMPARE(allowance.bytesLeft(), 5000U * 1024);
        QVERIFY(!allowance.cores());
    }

    void aJobsLimitsHoldForItsSteps()
    {
        const ScratchFolder root;
        const Allowance allowance = allowanceWith(
            root,
            {{"proc/meminfo", m_machine},
             {"proc/self/cgroup", "0::/job/step\n"},
             {"sys/fs/cgroup/job/memory.max", "1000\n"},
             {"sys/fs/cgroup/job/memory.current", "900\n"},
             {"sys/fs/cgroup/job/memory.stat", "anon 600\nactive_file 100\ninactive_file 200\n"},
             {"sys/fs/cgroup/job/cpu.max", "250000 100000\n"},
             {"sys/fs/cgroup/job/step/memory.max", "5000\n"},
             {"sys/fs/cgroup/job/step/cpu.max", "800000 100000\n"}});
        QCOMPARE(allowance.bytesLeft(), 400U);
        QCOMPARE(allowance.cores(), 3U);
        (void)root.write("sys/fs/cgroup/job/memory.current", "1400\n");
        QCOMPARE(allowance.bytesLeft(), 0U);
    }

    void aContainerOfVersion1SeesItsGroupAtTheTop()
    {
        const ScratchFolder root;
        const Allowance allowance = allowanceWith(
            root,
            {{"proc/meminfo", m_machine},
             {"proc/self/cgroup", "5:pids:/\n4:memory:/docker/a\n2:cpu,cpuacct:/docker/a\n"},
             {"sys/fs/cgroup/memory/memory.limit_in_bytes", "2000\n"},
             {"sys/fs/cgroup/memory/memory.usage_in_bytes", "500\n"},
             {"sys/fs/cgroup/memory/memory.stat", "inactive_file 7\ntotal_inactive_file 50\n"},
             {"sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "50000\n"},
             {"sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n"}});
        QCOMPARE(allowance.bytesLeft(), 1550U);
        QCOMPARE(allowance.cores(), 1U);
        (void)root.write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "-1\n");
        QVERIFY(!allowance.cores());
    }
};

CONTACTSCOPE_TEST(TestAllowance);
#include "tst_allowance.moc"
